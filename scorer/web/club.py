"""The pages of the whole club: its games, a new one, the standings, settling up, and a hand with no game."""

from contextlib import suppress
from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorer.api import controls, filling, forms, games
from scorer.model.errors import FileError, GameChanged, HandError
from scorer.report import breakdown, chat, waits
from scorer.report import game as telling
from scorer.report import season as tables
from scorer.report.document import Block, Text
from scorer.text.language import tr
from scorer.web.entering import as_tapped
from scorer.web.table import game_asked_for, go_to, served

routes = Blueprint("club", __name__)

_A_PAGE = 20  # of games


@routes.get("/")
def home() -> str:
    names, first = served().shelf.games(), max(request.args.get("from", 0, type=int), 0)
    cards = []
    for name, sheet, fault in served().sheets(names[first : first + _A_PAGE]):
        status = (sheet.faults[0].message if sheet.faults else telling.status(sheet)) if sheet else fault
        cards.append((name, sheet, sheet and telling.totals(sheet), telling.game_name(sheet) if sheet else "", status))
    older = first + _A_PAGE if names[first + _A_PAGE :] else None
    return render_template("home.html", games=cards, older=older, away=served().shelf.put_away_games())


@routes.post("/game/put-away")
def put_away() -> ResponseReturnValue:
    if served().shelf.has_game(name := request.args["file"]):  # or else another phone was first
        served().shelf.put_away(name)
    return go_to("club.home", away=1)


@routes.post("/game/bring-back")
def bring_back() -> ResponseReturnValue:
    shelf, name = served().shelf, request.args["file"]
    if name in shelf.put_away_games():
        name = shelf.bring_back(name)
    return go_to("table.table", file=name)


@routes.get("/new")
def new() -> str:
    club = served()
    latest = [sheet for _, sheet, _ in club.sheets(club.shelf.games()[:_A_PAGE]) if sheet]
    name = request.args.get("rules") or (latest[0].rules if latest else games.DEFAULT)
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
def start() -> ResponseReturnValue:
    name, players = request.form["rules"], [each.strip() for each in request.form.getlist("player") if each.strip()]
    # The menu may have been changed before the page could draw those rules' options.
    filled = request.form.to_dict(flat=False) if request.form.get("drawn-for", name) == name else {}
    rules = served().shelf.rules(name)
    try:
        file = served().start(request.form["offered"], players, name, forms.changed_options(rules, filled))
    except HandError as fault:
        fault.reword(controls.in_own_words(rules, fault.message))
        raise
    return go_to("table.table", file=file)


@routes.post("/game/next")
def start_next() -> ResponseReturnValue:
    return go_to("table.table", file=served().start_next(game_asked_for()))


def _day(name: str) -> str:
    with suppress(ValueError):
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


@routes.get("/game/settle")
def settle() -> str:
    """This game, and any of the latest that are ticked."""
    at, rate = forms.Opened(game_asked_for()), request.args.get("rate", "").strip()
    others = [name for name in served().shelf.games()[:_A_PAGE] if name != at.name]
    ticked = [name for name in others if name in request.args.getlist("with")]
    page = partial(render_template, "settle.html", at=at, rate=rate, others=others, ticked=ticked)
    try:
        money = games.rate_in(filling.number_in(rate)) if rate else None
    except ValueError:
        return page(blocks=[Text([tr("The rate is a number above 0, such as 0.5.")], "bad")])
    try:
        reckoning = served().settle([at.name, *ticked], money)
    except games.Unsettled as error:
        return page(blocks=telling.refused(games.stop_of(error.path, error)))
    debts = () if ticked else reckoning.transfers  # with a button each: of several games, no one file could record them
    message = chat.settlement([at.name, *ticked], tables.settling(reckoning))
    return page(blocks=tables.settling(reckoning, bool(ticked)), debts=debts, message=message)


@routes.post("/game/paid")
def paid() -> ResponseReturnValue:
    file, told = game_asked_for(), "paid"
    try:
        file.add(f"paid {request.form['debt']}", expect=request.form["version"])
    except GameChanged:  # a second tap, or another phone was first
        told = "changed"
    return go_to("club.settle", file=file.path, rate=request.args.get("rate"), told=told)


@routes.get("/hand")
def calculator() -> str:
    name, shelf = request.args.get("rules", games.DEFAULT), served().shelf
    form = controls.hand_form(shelf.rules(name))
    return render_template("hand.html", name=name, choices=forms.rule_choices(shelf, for_hands=True), form=form)


@routes.post("/hand")
def calculate() -> str:
    line = filling.line_of(request.form.to_dict(flat=False))
    rules = served().shelf.rules(request.args.get("rules", games.DEFAULT))
    outcome, found = forms.calculated(rules, line)
    if outcome.ok:
        warnings = Text(forms.over_the_cap(rules, [outcome]), "strong")
        return render_template("preview.html", blocks=[warnings, *breakdown.breakdown(outcome)], line=line, asks=line)
    is_short = found and outcome.error.code == "tile-count"
    is_whole = outcome.attempt or outcome.error.code == "not-a-win"
    blocks: list[Block] = [] if is_short else [Text([outcome.error.message], "bad")]
    blocks += waits.blocks(found) if found else breakdown.refusal_details(outcome)
    return render_template("preview.html", blocks=as_tapped(blocks, rules, line), asks=line if is_whole else "")
