"""The screens: the club's games and standings; one game's table, sheet and settlement; and a hand with no game."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

from flask import Blueprint, abort, current_app, redirect, render_template, request, send_file, url_for
from werkzeug.wrappers import Response

from scorer.api import changes, controls, filling, forms, games
from scorer.api.forms import Opened
from scorer.api.hands import DEFAULT
from scorer.model.amounts import Amount
from scorer.model.errors import FileError, GameChanged, HandError
from scorer.report import breakdown, score_sheet, waits
from scorer.report import game as telling
from scorer.report import season as tables
from scorer.report.document import Block, Pictured, Text
from scorer.text.display import WIND_NAMES
from scorer.text.language import local_name, tr, with_aside
from scorer.text.safe import visible

routes = Blueprint("pages", __name__)

_A_PAGE = 20  # of games


def served() -> games.Club:
    club: games.Club = current_app.extensions["club"]
    return club


def game_asked_for() -> games.OpenGame:
    return served().game(request.args["file"]) or abort(404, tr("There is no such game in this folder."))


def go_to(page: str, **given: Any) -> Response:
    return redirect(url_for(page, **given), 303)


def download(path: str, data: bytes) -> Response:
    name = visible(path.rpartition("/")[2])
    return send_file(BytesIO(data), "application/octet-stream", as_attachment=True, download_name=name)


def without_notation(blocks: Iterable[Block], rules: forms.RuleSet | None, line: str = "") -> list[Block]:
    def own(text: str) -> str:
        return text if rules is None or isinstance(text, Pictured) else controls.in_own_words(rules, text, line)

    return [each._replace(lines=list(map(own, each.lines))) if isinstance(each, Text) else each for each in blocks]


def as_tapped(blocks: Iterable[Block], rules: forms.RuleSet | None, line: str) -> list[Block]:
    """Whoever typed no notation is shown none."""
    return list(blocks) if "say" in request.form else without_notation(blocks, rules, line)


@routes.get("/")
def home() -> str:
    names, first = served().shelf.games(), max(request.args.get("from", 0, type=int), 0)
    cards = []
    for name, sheet, fault in served().sheets(names[first : first + _A_PAGE]):
        status = telling.status(sheet) if sheet and not fault else fault
        cards.append((name, sheet, sheet and telling.totals(sheet), telling.game_name(sheet) if sheet else "", status))
    older = first + _A_PAGE if names[first + _A_PAGE :] else None
    return render_template("home.html", games=cards, older=older, away=served().shelf.put_away_games())


@routes.post("/game/put-away")
def put_away() -> Response:
    if served().shelf.has_game(name := request.args["file"]):  # or else another phone was first
        served().shelf.put_away(name)
    return go_to("pages.home", away=1)


@routes.post("/game/bring-back")
def bring_back() -> Response:
    shelf, name = served().shelf, request.args["file"]
    if name in shelf.put_away_games():
        name = shelf.bring_back(name)
    return go_to("pages.table", file=name)


@routes.get("/new")
def new() -> str:
    club = served()
    latest = [sheet for _, sheet, _ in club.sheets(club.shelf.games()[:_A_PAGE]) if sheet]
    name = request.args.get("rules") or (latest[0].rules if latest else DEFAULT)
    rules = club.shelf.rules(name)
    return render_template(
        "new.html",
        name=name,
        choices=forms.rule_choices(club.shelf),
        form=forms.options_form(rules),
        sizes=rules.table_sizes,
        typed=request.args.getlist("player"),
        known=sorted({player for sheet in latest for player in sheet.players}),
        offered=club.free_name(),
    )


@routes.post("/new")
def start() -> Response:
    name, players = request.form["rules"], [each.strip() for each in request.form.getlist("player") if each.strip()]
    # The menu may have been changed before the page could draw those rules' options.
    filled = request.form.to_dict(flat=False) if request.form.get("drawn-for", name) == name else {}
    rules = served().shelf.rules(name)
    try:
        file = served().start(request.form["offered"], players, name, forms.changed_options(rules, filled))
    except HandError as fault:
        fault.reword(controls.in_own_words(rules, fault.message))
        raise
    return go_to("pages.table", file=file)


@routes.post("/game/next")
def start_next() -> Response:
    return go_to("pages.table", file=served().start_next(game_asked_for()))


def _day(name: str) -> str:
    with suppress(HandError):
        return games.day_in(request.args.get(name, ""))
    return ""


@routes.get("/standings")
def standings() -> str:
    since, until = _day("since"), _day("until")
    try:
        blocks = tables.standings(served().standings(since, until))
    except FileError as fault:  # such as copies that have drifted apart, which other dates may leave out
        blocks = [Text([str(fault)], "bad")]
    return render_template("standings.html", blocks=blocks, since=since, until=until)


@routes.get("/game")
def table() -> str:
    at = Opened(game_asked_for())
    if at.stop or not (at.game and at.sheet):
        return render_template("fault.html", at=at, fault=score_sheet.up_to_the_fault(at.stop) if at.stop else [])
    book = at.sheet.book
    last = [block for row in book.happenings[-1:] for block in (*telling.in_brief(row), telling.adding_up(row))]
    return render_template(
        "table.html",
        at=at,
        winds=list(map(local_name, WIND_NAMES)) if len(book.chairs) <= len(WIND_NAMES) else [],
        title=with_aside(telling.game_name(at.sheet), at.house_name()),
        offer=forms.offer(at.game),
        may_join=forms.may_join(at.game),
        last=without_notation(last, at.rules),
        standings=score_sheet.standings(at.sheet) if at.sheet.finished else [],
    )


@routes.get("/game/version")
def version() -> Response:
    return Response(game_asked_for().snapshot().version)


@routes.get("/game/sheet")
def sheet() -> str:
    at = Opened(game_asked_for())
    if at.stop or not at.sheet:
        return table()
    happenings = (row for row in at.sheet.book.happenings if not row.is_the_end)
    rows = [(row, score_sheet.short_round(row), score_sheet.worth(row.wins)) for row in happenings]
    below = [*score_sheet.plot(at.sheet), *score_sheet.standings(at.sheet)]
    return render_template("sheet.html", at=at, rows=rows, below=below, message=score_sheet.for_chat(at.name, at.sheet))


@routes.get("/game/file")
def own_file() -> Response:
    file = game_asked_for()
    return download(file.path, file.snapshot().data)


@routes.get("/game/needs")
def what_is_needed() -> str:
    at = Opened(game_asked_for())
    return table() if at.stop else render_template("needs.html", at=at, blocks=telling.needs(at.file.comeback()))


@routes.get("/game/line")
def line() -> str:
    at = Opened(game_asked_for())
    if (row := changes.row_at(at.sheet, request.args.get("number", 0, type=int))) is None:
        abort(404, tr("There is no such line now. Go back to the sheet."))
    blocks = without_notation(telling.in_full(row, is_new=False), at.rules)
    lines = [(each, score_sheet.in_words(row, each.number)) for each in row.lines]
    return render_template("line.html", at=at, lines=lines, blocks=blocks)


def _money(rate: str) -> Amount | None:
    return games.rate_in(filling.number_in(rate)) if rate else None


@routes.get("/game/settle")
def settle() -> str:
    """This game, and any of the latest that are ticked."""
    at = Opened(game_asked_for())
    rate = request.args.get("rate", "").strip() or str((at.game and at.game.rate) or "")
    others = [name for name in served().shelf.games()[:_A_PAGE] if name != at.name]
    ticked = [name for name in others if name in request.args.getlist("with")]
    page = partial(render_template, "settle.html", at=at, rate=rate, others=others, ticked=ticked)
    try:
        money = _money(rate)
    except ValueError:
        return page(blocks=[Text([tr("The rate is a number above 0, such as 0.5.")], "bad")])
    try:
        reckoning = served().settle([at.name, *ticked], money)
    except games.Unsettled as error:
        return page(blocks=telling.refused(games.stop_of(error.path, error)))
    debts = () if ticked else reckoning.transfers  # with a button each: of several games, no one file could record them
    message = score_sheet.settlement_for_chat([at.name, *ticked], tables.settling(reckoning))
    return page(blocks=tables.settling(reckoning, bool(ticked)), debts=debts, message=message)


@routes.post("/game/paid")
def paid() -> Response:
    file, told, line = game_asked_for(), "paid", f"paid {request.form['debt']}"
    try:
        file.change(lambda now: now.at_rate(_money(request.args.get("rate", ""))).added(line), request.form["version"])
    except GameChanged:  # a second tap, or another phone was first
        told = "changed"
    return go_to("pages.settle", file=file.path, rate=request.args.get("rate"), told=told)


@routes.get("/hand")
def calculator() -> str:
    name, shelf = request.args.get("rules", DEFAULT), served().shelf
    form = controls.hand_form(shelf.rules(name))
    return render_template("hand.html", name=name, choices=forms.rule_choices(shelf, for_hands=True), form=form)


@routes.post("/hand")
def calculate() -> str:
    line = filling.line_of(request.form.to_dict(flat=False))
    rules = served().shelf.rules(request.args.get("rules", DEFAULT))
    outcome, found = forms.calculated(rules, line)
    if outcome.ok:
        warnings = Text(forms.over_the_cap(rules, [outcome]), "strong")
        return render_template("preview.html", blocks=[warnings, *breakdown.breakdown(outcome)], line=line, asks=line)
    is_short = found and outcome.error.code == "tile-count"
    is_whole = outcome.attempt or outcome.error.code == "not-a-win"
    blocks: list[Block] = [] if is_short else [Text([outcome.error.message], "bad")]
    blocks += waits.blocks(found) if found else breakdown.refusal_details(outcome)
    return render_template("preview.html", blocks=as_tapped(blocks, rules, line), asks=line if is_whole else "")
