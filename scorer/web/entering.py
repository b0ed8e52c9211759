"""Enter, correct and take back a line. Each change names the version that its player saw."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorer.game.events import ALSO, BY_A_PLAYER, WIN
from scorer.game.open_game import GameFile
from scorer.game.sheet import game_of
from scorer.game.table import Game
from scorer.model.errors import FileError, GameChanged, GameError
from scorer.notation.game_lines import is_event
from scorer.report import breakdown
from scorer.report import game as telling
from scorer.report.document import Block, Text
from scorer.scoring.outcomes import refusal_of
from scorer.text.language import tr
from scorer.text.safe import visible
from scorer.web.controls import keypad, people
from scorer.web.folder import served
from scorer.web.forms import line_form
from scorer.web.hand_forms import Form, speech
from scorer.web.lines import line_of
from scorer.web.refill import refilled
from scorer.web.table import opened

routes = Blueprint("entering", __name__)


def _asked(game: Game | None, keyword: str, old: str) -> tuple[str, Form, str]:
    """The title, the controls, and the word that the line starts with."""
    if game:
        if keyword == WIN.keyword:
            return tr("A win"), line_form(game, game.kinds[BY_A_PLAYER], request.args.get("name", "")), ""
        for kind in (*[ALSO] * game.flow.SEVERAL_WINNERS, *game.flow.lines):
            if kind.keyword == keyword:
                return tr("Another winner") if kind is ALSO else tr(kind.title), line_form(game, kind), keyword
    if keyword == "remove" and old:
        return tr("Remove"), Form([]), ""
    return tr("Say it"), Form([speech(request.args.get("say", old), game.players if game else ())]), ""


def _before(game: Game, number: int | None) -> Game:
    """A line is corrected among those who were playing then."""
    return next((game.before(each) for each in game.history if number in [own.number for own in each.lines]), game)


@routes.get("/game/enter")
def form() -> str:
    """With `number`, what is entered takes the place of that line."""
    at, number = opened(), request.args.get("number", type=int)
    old = "" if number is None else _line_at(at.file, number)
    if old is None:
        abort(404, tr("There is no such line now. Go back to the sheet."))
    title, fields, keyword = _asked(at.game and _before(at.game, number), request.args.get("kind", ""), old)
    if old and request.args.get("kind", "remove") != "remove":
        fields = refilled(fields, old)
    tiles = at.game and keypad(at.game.rules, people(at.game.fields.seating))
    return render_template(
        "enter.html", at=at, title=title, form=fields, keyword=keyword, number=number, old=old, keypad=tiles
    )


def _line_at(file: GameFile, number: int) -> str | None:
    """As a page shows it."""
    lines, _ = file.lines()
    return visible(lines[number - 1]) if 0 < number <= len(lines) else None


def _number(file: GameFile) -> int | None:
    """The line being corrected, which must still say what its player saw."""
    number = request.form.get("number", type=int)
    if number is not None and _line_at(file, number) != request.form["old"]:
        raise FileError(tr("That line has changed or moved. Nothing was saved: find it on the sheet again."))
    return number


@routes.post("/game/preview")
def preview() -> ResponseReturnValue:
    file, line = served().game(request.args["file"]), line_of(request.form)
    number = _number(file)
    try:
        sheet = file.trial(line, number)
    except GameError as refusal:
        if number is None and line == request.form.get("keyword"):  # nothing has been entered yet
            return "", 422
        blocks: list[Block] = [Text([refusal.message], "bad"), *breakdown.refusal_details(refusal_of(refusal.fault))]
        return render_template("preview.html", blocks=blocks, line=line), 422
    game = game_of(sheet)
    changed = [each for each in game.history if number is None or number in (own.number for own in each.lines)][-1:]
    blocks = [block for each in changed if is_event(line) for block in telling.in_brief(game, each, sheet.read_as)]
    if number or not (changed and changed[0].transfers):
        blocks.append(Text([telling.scores_line(game)]))
    blocks += [Text([telling.status(game)], "strong")] * game.state.finished
    return render_template("preview.html", blocks=blocks, line=sheet.read_as or line)


@routes.get("/game/news")
def news() -> str:
    """What a phone that is behind is told."""
    at = opened()
    last = telling.in_brief(at.game, at.game.history[-1])[:2] if at.game and at.game.history else []
    return render_template("news.html", at=at, blocks=[*last, *([telling.next_up(at.game)] if at.game else [])])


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
