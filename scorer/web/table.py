"""The pages of one game: its table, its sheet, and a line in full."""

from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

from flask import Blueprint, Response, abort, current_app, render_template, request, send_file

from scorer.api import changes, controls, forms
from scorer.api.forms import RuleSet
from scorer.api.games import Club, OpenGame, stop_of
from scorer.model.errors import GameError
from scorer.model.sheet import Sheet, Stop
from scorer.report import chat, score_sheet
from scorer.report import game as telling
from scorer.report.document import Block, Pictured, Text
from scorer.text.display import WIND_NAMES
from scorer.text.language import local_name, tr
from scorer.text.safe import visible

routes = Blueprint("table", __name__)


class Opened(NamedTuple):
    name: str
    file: OpenGame
    version: str
    lines: int
    sheet: Sheet | None  # as far as any stop
    stop: Stop | None


def served() -> Club:
    club: Club = current_app.extensions["club"]
    return club


def game_asked_for() -> OpenGame:
    return served().game(request.args["file"]) or abort(404, tr("There is no such game in this folder."))


def opened() -> Opened:
    file = game_asked_for()
    now = file.snapshot()  # first, so that a page is never older than its version says
    try:
        return Opened(file.path, file, now.version, len(now.lines), file.sheet(), None)
    except GameError as error:
        stop = stop_of(file.path, error)
        return Opened(file.path, file, now.version, len(now.lines), stop.sheet, stop)


def without_notation(blocks: Iterable[Block], rules: RuleSet | None, line: str = "") -> list[Block]:
    def own(text: str) -> str:
        return text if rules is None or isinstance(text, Pictured) else controls.in_own_words(rules, text, line)

    return [each._replace(lines=list(map(own, each.lines))) if isinstance(each, Text) else each for each in blocks]


@routes.app_template_filter()
def reworded(message: str, at: Opened) -> str:
    return controls.in_own_words(rules, message) if (rules := forms.rules_of(at.file)) else message


@routes.get("/game")
def table() -> str:
    at = opened()
    if at.stop or not at.sheet:
        return render_template("fault.html", at=at, fault=score_sheet.up_to_the_fault(at.stop) if at.stop else [])
    book = at.sheet.book
    last = [block for row in book.happenings[-1:] for block in (*telling.in_brief(row), telling.adding_up(row))]
    return render_template(
        "table.html",
        at=at,
        winds=list(map(local_name, WIND_NAMES)) if len(book.chairs) <= len(WIND_NAMES) else [],
        title=telling.game_name(at.sheet),
        offer=forms.offer(at.file),
        last=without_notation(last, forms.rules_of(at.file)),
        standings=score_sheet.standings(at.sheet),
    )


@routes.get("/game/version")
def version() -> tuple[str, dict[str, str]]:
    return game_asked_for().snapshot().version, {"Content-Type": "text/plain"}


@routes.get("/game/sheet")
def sheet() -> str:
    at = opened()
    if at.stop or not at.sheet:
        return table()
    happenings = (row for row in at.sheet.book.happenings if not row.is_the_end)
    rows = [(row, score_sheet.short_round(row), score_sheet.worth(row.wins)) for row in happenings]
    below = [*score_sheet.plot(at.sheet), *score_sheet.standings(at.sheet)]
    return render_template("sheet.html", at=at, rows=rows, below=below, message=chat.sheet(at.name, at.sheet))


@routes.get("/game/file")
def download() -> Response:
    file = game_asked_for()
    name = visible(file.path.rpartition("/")[2])
    return send_file(BytesIO(file.snapshot().data), "application/octet-stream", as_attachment=True, download_name=name)


@routes.get("/game/needs")
def what_is_needed() -> str:
    at = opened()
    if at.stop:
        return table()
    return render_template("needs.html", at=at, blocks=telling.needs(at.file.comeback()))


@routes.get("/game/line")
def line() -> str:
    at = opened()
    if (row := changes.row_at(at.sheet, request.args.get("number", 0, type=int))) is None:
        abort(404, tr("There is no such line now. Go back to the sheet."))
    blocks = without_notation(telling.in_full(row, is_new=False), forms.rules_of(at.file))
    lines = [(each, score_sheet.in_words(row, each.number)) for each in row.lines]
    return render_template("line.html", at=at, lines=lines, blocks=blocks)
