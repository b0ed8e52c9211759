"""The pages of one game: its table, its sheet, and a line in full."""

from typing import NamedTuple

from flask import Blueprint, abort, render_template, request

from scorer.game.comeback import needs
from scorer.game.events import WIN
from scorer.game.open_game import GameFile
from scorer.game.replay import Stopped
from scorer.game.table import Game
from scorer.model.amounts import Amount
from scorer.model.errors import GameError
from scorer.report import comeback as climbing
from scorer.report import game as telling
from scorer.report import score_sheet
from scorer.rules.lines import ADJUST, PENALTY, REPLACE, LineKind
from scorer.text.display import WIND_NAMES, seated
from scorer.text.language import local_name, tr
from scorer.web.folder import served

routes = Blueprint("table", __name__)


class Opened(NamedTuple):
    name: str
    file: GameFile
    version: str
    game: Game | None  # as far as any fault
    fault: GameError | None


class Chair(NamedTuple):
    name: str
    wind: str
    is_dealer: bool
    score: Amount
    place: int
    gap: Amount  # to the player above, as on the sheet; the leader's is to the next
    is_out: bool


def opened() -> Opened:
    name = request.args["file"]
    file = served().game(name)
    version = file.version()  # first, so that a page is never older than its version says
    try:
        return Opened(name, file, version, file.game(), None)
    except GameError as fault:
        return Opened(name, file, version, fault.game if isinstance(fault, Stopped) else None, fault)


def _chairs(game: Game) -> list[Chair]:
    state, places = game.state, game.flow.places(game.state)
    chairs = []
    for chair, player in enumerate(state.chairs):
        seat, score = (chair - state.dealer) % len(state.chairs), state.scores[player]
        others = [other for each, other in enumerate(state.scores) if each != player]
        gap = score - min((other for other in others if other > score), default=max(others))
        is_out = not state.finished and seat in game.flow.out(state)
        wind = local_name(WIND_NAMES[seat]) if len(state.chairs) <= len(WIND_NAMES) and not state.finished else ""
        chairs.append(
            Chair(game.players[player], wind, seat == 0 and not state.finished, score, places[player] + 1, gap, is_out)
        )
    return chairs


def _lines_on_offer(game: Game) -> list[LineKind]:
    if game.state.finished:
        return [ADJUST, PENALTY]
    flow = game.flow
    kinds = [each for each in flow.lines if flow.allows(each.keyword) and game.kinds.get(each.keyword) is each]
    return [each for each in kinds if each is not REPLACE or not flow.length()]


def may_join(game: Game) -> bool:
    """Whether the last line is a win on a discard, which another player may share."""
    last = game.history[-1:]
    return game.flow.SEVERAL_WINNERS and any(each.line.kind is WIN and each.parties.discarders for each in last)


@routes.get("/game")
def table() -> str:
    at = opened()
    if at.fault or not at.game:
        return render_template(
            "fault.html", at=at, fault=score_sheet.up_to_the_fault(at.name, at.fault) if at.fault else []
        )
    game = at.game
    with seated(game.fields.seating):
        status = game.flow.status(game.state)
    return render_template(
        "table.html",
        at=at,
        chairs=_chairs(game),
        round=tr("The game is over.") if game.state.finished else telling.round_name(game, game.state),
        status=[] if game.state.finished else status,
        title=local_name(game.rules.preset.names),
        kinds=_lines_on_offer(game),
        may_join=may_join(game),
        last=telling.in_brief(game, game.history[-1]) if game.history else [],
        standings=score_sheet.standings(game) if game.state.finished else [],
    )


@routes.get("/game/version")
def version() -> tuple[str, dict[str, str]]:
    return served().game(request.args["file"]).version(), {"Content-Type": "text/plain"}


@routes.get("/game/sheet")
def sheet() -> str:
    at = opened()
    if at.fault or not at.game:
        return table()
    game = at.game
    rows = [
        (
            played.line.number,
            name,
            telling.outcome(game, played),
            score_sheet.worth(played),
            zip(game.changes(played), game.scores(played.after), strict=True),
        )
        for played, name in score_sheet.sheet_rows(game)
    ]
    return render_template(
        "sheet.html", at=at, rows=rows, below=[*score_sheet.plot(game), *score_sheet.standings(game)]
    )


@routes.get("/game/needs")
def what_is_needed() -> str:
    at = opened()
    if at.fault or not at.game:
        return table()
    return render_template("needs.html", at=at, blocks=climbing.blocks(at.game, needs(at.game)))


@routes.get("/game/line")
def line() -> str:
    at, number = opened(), request.args.get("number", type=int)
    history = at.game.history if at.game else []
    played = next((each for each in history if each.line.number == number), None)
    if not (played and at.game):
        abort(404, tr("There is no such line now. Go back to the sheet."))
    return render_template(
        "line.html", at=at, lines=played.lines, blocks=telling.in_full(at.game, played, is_new=False)
    )
