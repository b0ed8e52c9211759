"""The pages of one game: its table, its sheet, and a line in full."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

from flask import Blueprint, abort, current_app, redirect, render_template, request, send_file, url_for
from werkzeug.wrappers import Response

from scorer.api import changes, controls, forms
from scorer.api.forms import Opened
from scorer.api.games import Club, OpenGame
from scorer.report import chat, score_sheet
from scorer.report import game as telling
from scorer.report.document import Block, Pictured, Text
from scorer.text.display import WIND_NAMES
from scorer.text.language import local_name, tr, with_aside
from scorer.text.safe import visible

routes = Blueprint("table", __name__)


def served() -> Club:
    club: Club = current_app.extensions["club"]
    return club


def game_asked_for() -> OpenGame:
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


@routes.app_template_filter()
def reworded(message: str, at: Opened) -> str:
    return controls.in_own_words(at.rules, message) if at.rules else message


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
    return render_template("sheet.html", at=at, rows=rows, below=below, message=chat.sheet(at.name, at.sheet))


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
