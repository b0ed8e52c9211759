"""Enter, correct and take back a line. Each change names the version that its player saw."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorer.api import forms
from scorer.api.games import OpenGame, is_event, stop_of
from scorer.model.errors import FileError, GameChanged, GameError
from scorer.report import breakdown
from scorer.report import game as telling
from scorer.report.document import Block, Text
from scorer.text.language import tr
from scorer.text.safe import visible
from scorer.web.table import game_asked_for, opened

routes = Blueprint("entering", __name__)


@routes.get("/game/enter")
def form() -> str:
    """With `number`, what is entered takes the place of that line."""
    at, number = opened(), request.args.get("number", type=int)
    old = "" if number is None else _line_at(at.file, number)
    if old is None:
        abort(404, tr("There is no such line now. Go back to the sheet."))
    kind, winner, said = (request.args.get(key, "") for key in ("kind", "name", "say"))
    title, fields = forms.entry_form(at.file, kind, number, old, winner, said)
    return render_template("enter.html", at=at, title=title, form=fields, number=number, old=old)


def _line_sent() -> str:
    return forms.line_of(request.form.to_dict(flat=False))


def _line_at(file: OpenGame, number: int) -> str | None:
    """As a page shows it."""
    lines = file.snapshot().lines
    return visible(lines[number - 1]) if 0 < number <= len(lines) else None


def _number(file: OpenGame) -> int | None:
    """The line being corrected, which must still say what its player saw."""
    number = request.form.get("number", type=int)
    if number is not None and _line_at(file, number) != request.form["old"]:
        raise FileError(tr("That line has changed or moved. Nothing was saved: find it on the sheet again."))
    return number


@routes.post("/game/preview")
def preview() -> ResponseReturnValue:
    file, line = game_asked_for(), _line_sent()
    number = _number(file)
    try:
        sheet = file.trial(line, number)
    except GameError as refusal:
        if number is None and line == request.form.get("keyword"):  # nothing has been entered yet
            return "", 422
        details = breakdown.refusal_details(stop_of(file.path, refusal).refusal)
        blocks: list[Block] = [Text([refusal.message], "bad"), *details]
        return render_template("preview.html", blocks=blocks, line=line), 422
    changed = [row for row in sheet.book.happenings if number is None or number in (own.number for own in row.lines)]
    blocks = telling.in_brief(changed[-1], sheet.read_as) if changed and is_event(line) else []
    if number or not (changed and changed[-1].transfers):
        blocks.append(Text([telling.scores_line(sheet)]))
    if sheet.finished:
        blocks.append(Text([telling.status(sheet)], "strong"))
    return render_template("preview.html", blocks=blocks, line=sheet.read_as or line)


@routes.get("/game/news")
def news() -> str:
    """What a phone that is behind is told."""
    at = opened()
    last = at.sheet.book.happenings[-1:] if at.sheet else ()
    blocks = [block for row in last for block in telling.in_brief(row)[:2]]
    return render_template("news.html", at=at, blocks=[*blocks, telling.next_up(at.sheet)] if at.sheet else [])


@routes.post("/game/save")
def save() -> ResponseReturnValue:
    name, line, version = request.args["file"], _line_sent(), request.form["version"]
    file = game_asked_for()
    try:
        if (number := _number(file)) is not None:
            _, old = file.swap(number, line, version)
            return redirect(url_for("table.sheet", file=name, was=old), 303)
        file.add(line, expect=version)
    except GameChanged:
        if "number" in request.form or not file.was_added(line, version):
            return news(), 409
    return redirect(url_for("table.table", file=name), 303)


@routes.post("/game/undo")
def undo() -> ResponseReturnValue:
    name = request.args["file"]
    try:
        line = game_asked_for().undo(expect=request.form["version"])
    except GameChanged:
        return redirect(url_for("table.table", file=name, behind=1), 303)
    return redirect(url_for("table.table", file=name, back=line), 303)
