"""Enter, correct and take back a line. Each change names the version that its player saw."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorer.errors import FileError, GameChanged, GameError
from scorer.game.events import ALSO, BY_A_PLAYER, WIN
from scorer.game.open_game import GameFile
from scorer.game.sheet import game_of
from scorer.notation.game_lines import is_event
from scorer.report import breakdown
from scorer.report import game as sheets
from scorer.report.document import Block, Text
from scorer.text.language import tr
from scorer.text.safe import visible
from scorer.web.controls import keypad
from scorer.web.folder import served
from scorer.web.forms import Form, line_form, speech
from scorer.web.lines import line_of
from scorer.web.table import opened

routes = Blueprint("entering", __name__)


@routes.get("/game/enter")
def form() -> str:
    """With `number`, what is entered takes the place of that line."""
    at, keyword, number = opened(), request.args.get("kind", ""), request.args.get("number", type=int)
    lines = at.file.lines()[0]
    if number is not None and not 0 < number <= len(lines):
        abort(404, tr("There is no such line now. Go back to the sheet."))
    old = lines[number - 1] if number else ""
    kinds = (
        {each.keyword: each for each in (*[ALSO] * at.game.flow.SEVERAL_WINNERS, *at.game.flow.lines)}
        | {WIN.keyword: at.game.kinds[BY_A_PLAYER]}
        if at.game
        else {}
    )
    if at.game and (kind := kinds.get(keyword)):
        title = tr(kind.title) if kind.title else tr("Another winner") if kind is ALSO else tr("A win")
        fields, keyword = line_form(at.game, kind, request.args.get("name", "")), keyword * (keyword != WIN.keyword)
    elif keyword == "remove" and number:
        title, fields, keyword = tr("Remove"), Form([]), ""
    else:
        title, fields, keyword = (
            tr("Say it"),
            Form([speech(request.args.get("say", old), at.game.players if at.game else ())]),
            "",
        )
    return render_template(
        "enter.html",
        at=at,
        title=title,
        form=fields,
        keyword=keyword,
        number=number,
        old=old,
        keypad=keypad(at.game.rules) if at.game else {},
        rules=at.game and at.game.rules,
        feeders=at.game and [(each, each) for each in at.game.fields.seating],
    )


def _number(file: GameFile) -> int | None:
    """The line being corrected, which must still say what its player saw."""
    number = request.form.get("number", type=int)
    if number is not None and [visible(each) for each in file.lines()[0][max(number, 1) - 1 : number]] != [
        request.form.get("old")
    ]:
        raise FileError(tr("That line has changed or moved. Nothing was saved: find it on the sheet again."))
    return number


@routes.post("/game/preview")
def preview() -> ResponseReturnValue:
    file, line = served().game(request.args["file"]), line_of(request.form)
    number = _number(file)
    try:
        sheet = file.trial(line, number)
    except GameError as refusal:
        if line == request.form.get("keyword"):  # nothing has been entered yet
            return "", 422
        blocks: list[Block] = [Text([refusal.message], "bad"), *breakdown.refusal_details(refusal.fault)]
        return render_template("preview.html", blocks=blocks, line=line), 422
    game = game_of(sheet)
    changed = [each for each in game.history if number is None or number in (own.number for own in each.lines)][-1:]
    blocks = [block for each in changed if is_event(line) for block in sheets.in_brief(game, each, sheet.read_as)]
    if number or not (changed and changed[0].transfers):
        blocks.append(Text([sheets.scores_line(game)]))
    blocks += [Text([sheets.status(game)], "strong")] * game.state.finished
    return render_template("preview.html", blocks=blocks, line=sheet.read_as or line)


@routes.get("/game/news")
def news() -> str:
    """What a phone that is behind is told."""
    at = opened()
    last = sheets.in_brief(at.game, at.game.history[-1])[:2] if at.game and at.game.history else []
    return render_template("news.html", at=at, blocks=[*last, *([sheets.next_up(at.game)] if at.game else [])])


@routes.post("/game/save")
def save() -> ResponseReturnValue:
    name, line, version = request.args["file"], line_of(request.form), request.form["version"]
    file = served().game(name)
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
        line = served().game(name).undo(expect=request.form["version"])
    except GameChanged:
        return redirect(url_for("table.table", file=name, behind=1), 303)
    return redirect(url_for("table.table", file=name, back=line), 303)
