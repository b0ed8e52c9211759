"""The pages of the whole folder: its games, a new one, the standings and settling up."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorer.game.header import read_date
from scorer.game.open_game import GameFile
from scorer.game.season import Season
from scorer.game.table import Game
from scorer.model.errors import FileError, GameError, SettingError
from scorer.notation.characters import plain
from scorer.notation.values import positive_amount
from scorer.regions.registry import DEFAULT, all_rules
from scorer.report import game as telling
from scorer.report import season as tables
from scorer.report.document import Text
from scorer.report.rule_sheet import option_text
from scorer.report.settlement import Totals
from scorer.scoring.settings import read_options
from scorer.text.language import local_name, tr, with_detail
from scorer.web.controls import Choice
from scorer.web.folder import served
from scorer.web.forms import options_form
from scorer.web.lines import keyed
from scorer.web.table import opened

routes = Blueprint("club", __name__)

_A_PAGE = 20  # of games


def _replayed(files: Iterable[GameFile]) -> Iterator[tuple[str, Game | None, str]]:
    """Each one's name, and the game or its fault."""
    for file in files:
        name = served().name_of(file.path)
        try:
            yield name, file.game(), ""
        except (GameError, FileError) as fault:
            yield name, None, served().without_root(str(fault))


@routes.get("/")
def home() -> str:
    files, first = served().games(), max(request.args.get("from", 0, type=int), 0)
    games = [
        (name, game, local_name(game.rules.preset.names) if game else "", telling.status(game) if game else fault)
        for name, game, fault in _replayed(files[first : first + _A_PAGE])
    ]
    return render_template("home.html", games=games, older=first + _A_PAGE if files[first + _A_PAGE :] else None)


def rule_choices(for_hands: bool = False) -> list[Choice]:
    known = (each for each in all_rules() if each.scoring.SCORES_HANDS or not for_hands)
    return [
        *(Choice(each.name, local_name(each.preset.names)) for each in known),
        *(Choice(each, each) for each in served().house_rules()),
    ]


@routes.get("/new")
def new() -> str:
    last = next((game for _, game, _ in _replayed(served().games()[:1]) if game), None)
    name = request.args.get("rules") or (last.rules.name if last else DEFAULT)
    rules = served().rules(name)
    known = {player for _, game, _ in _replayed(served().games()[:_A_PAGE]) if game for player in game.players}
    return render_template(
        "new.html",
        name=name,
        choices=rule_choices(),
        form=options_form(rules),
        sizes=rules.table_sizes,
        typed=request.args.getlist("player"),
        known=sorted(known),
        offered=served().free_name(),
    )


@routes.post("/new")
def start() -> ResponseReturnValue:
    name = request.form["rules"]
    rules, players = served().rules(name), [each.strip() for each in request.form.getlist("player") if each.strip()]
    # The menu may have been changed before the page could draw those rules' options.
    chosen = keyed(request.form) if request.form.get("drawn-for", name) == name else {}
    changed = {key: value for key, value in chosen.items() if key in rules.options and value != option_text(rules, key)}
    read_options(rules, changed)  # each is one value, so none can add a line or a word
    return redirect(url_for("table.table", file=served().start(request.form["offered"], players, name, changed)), 303)


@routes.post("/game/next")
def start_next() -> ResponseReturnValue:
    file = served().game(request.args["file"])
    return redirect(url_for("table.table", file=served().start_next(file, file.game().fields.seating)), 303)


def _day(name: str) -> str:
    with suppress(ValueError):
        return read_date(request.args.get(name, ""))
    return ""


@routes.get("/standings")
def standings() -> str:
    season, faults = Season(_day("since"), _day("until")), []
    for name, game, fault in _replayed(served().games()):
        if game:
            season.add(name, game)
        else:
            faults.append(tr("Not counted: {fault}", fault=with_detail(name, fault)))
    table = season.standings()
    blocks = [*tables.blocks(table, season.most_players), Text(season.notes(table), "quiet"), Text(faults, "bad")]
    return render_template("standings.html", blocks=blocks, since=_day("since"), until=_day("until"))


@routes.get("/game/settle")
def settle() -> str:
    """This game, and any of the latest that are ticked."""
    at, rate = opened(), request.args.get("rate", "").strip()
    try:
        money = positive_amount(plain(rate)) if rate else None
    except ValueError:
        raise SettingError("syntax", tr("The rate is a number above 0, such as 0.5.")) from None
    others = [served().name_of(each.path) for each in served().games()[:_A_PAGE] if each.path != at.file.path]
    ticked = [name for name in others if name in request.args.getlist("with")]
    games = [(name, served().game(name).game()) for name in (at.name, *ticked)]
    return render_template(
        "settle.html", at=at, blocks=Totals(games, money).blocks(), rate=rate, others=others, ticked=ticked
    )
