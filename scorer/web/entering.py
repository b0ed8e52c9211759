"""Enter, correct and take back a line. Each change names the version that its player saw."""

from contextlib import suppress

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorer.api import changes, controls, filling, forms
from scorer.api.changes import Change
from scorer.api.forms import Opened
from scorer.api.games import LineRefused, is_event, stop_of
from scorer.model.errors import FileError, GameChanged, GameError, HandError
from scorer.model.phrases import later
from scorer.model.sheet import Happening, Sheet
from scorer.report import breakdown, score_sheet
from scorer.report import game as telling
from scorer.report.document import Block, Text
from scorer.text.display import seated, shown_name
from scorer.text.language import tr
from scorer.web.pages import as_tapped, game_asked_for, go_to, without_notation

routes = Blueprint("entering", __name__)

_UNDOES = {  # a line that is added is named by the table itself
    "edit": later("the correction of “{what}”"),
    "insert": later("putting in “{what}”"),
    "remove": later("the removal of “{what}”"),
    "rename": later("the new name of {what}"),
}


def _action() -> str:
    action = request.values.get("do") or ("edit" if "number" in request.values else "add")
    return action if action in changes.ACTIONS else abort(400)


def _in_words(at: Opened, number: int) -> str:
    """Nothing for a line that was not played."""
    return score_sheet.in_words(row, number) if (row := changes.row_at(at.sheet, number)) else ""


@routes.get("/game/enter")
def form() -> str:
    at, action, number = Opened(game_asked_for()), _action(), request.args.get("number", 0, type=int)
    old = "" if action in ("add", "rename") else at.line(number)
    if old is None:
        abort(404, tr("There is no such line now. Go back to the sheet."))
    kind, winner, said = (request.args.get(key, "") for key in ("kind", "name", "say"))
    if action == "remove":
        form = controls.Form([], title=tr("Remove"))
    elif action == "rename":
        form = forms.rename_form(at.file)
    else:
        form = forms.entry_form(at, kind, number, old if action == "edit" else "", winner, said)
    was = _in_words(at, number) or old
    return render_template("enter.html", at=at, form=form, action=action, number=number, old=old, was=was)


def _change() -> Change:
    return Change(_action(), filling.line_of(request.form.to_dict(flat=False)), request.form.get("number", 0, type=int))


def _checked(at: Opened, change: Change) -> Change:
    """The line that it is about must still say what its player saw. One that is not touched stays as it is spelt."""
    is_tapped, said = "say" not in request.form, request.form.get("said", "")
    if change.action not in ("add", "rename") and at.line(change.number) != request.form["old"]:
        raise FileError(tr("That line has changed or moved. Nothing was saved: find it on the sheet again."))
    if is_tapped and change.action == "edit" and forms.says_the_same(at, change.number, change.line):
        return change._replace(line=at.lines[change.number - 1])
    if is_tapped and said and forms.says_the_same(at, change.number, change.line, said):
        return change._replace(line=said)
    return change


def _refused(at: Opened, change: Change, refusal: GameError) -> ResponseReturnValue:
    understood, _, lost = refusal.offer.partition(" ?") if isinstance(refusal, LineRefused) else ("", "", "")
    if lost:
        offer = url_for(".form", file=at.name, do=change.action, number=change.number, say=understood, without=lost)
        unheard = Text([tr("“{text}” is not understood.", text=lost)], "bad")
        return render_template("preview.html", blocks=[unheard], offer=offer), 422
    blocks = [Text([refusal.message], "bad"), *breakdown.refusal_details(stop_of(at.name, refusal).refusal)]
    return render_template("preview.html", blocks=as_tapped(blocks, at.rules, change.line)), 422


def _saved_already(at: Opened, change: Change) -> Happening | None:
    seen = request.form.get("lines", len(at.lines), type=int)
    return changes.same_event(at.file, at.sheet, change, seen) if at.sheet and change.line else None


def _outcome(at: Opened, change: Change, sheet: Sheet) -> list[Block]:
    rows, rules = sheet.book.happenings, at.rules
    row = rows[-1] if rows and change.action == "add" else changes.row_at(sheet, change.number)
    blocks: list[Block] = []
    if sheet.ending == "reopened":
        blocks.append(Text([tr("This reopens the game: it will no longer be over.")], "bad"))
    if change.action == "remove":
        what = _in_words(at, change.number) or request.form["old"]
        blocks.append(Text([tr("The totals without “{what}”:", what=what)], "strong"))
    elif row and is_event(change.line):
        blocks.append(Text(forms.over_the_cap(rules, row.wins) if rules else [], "bad"))
        blocks += [*telling.in_brief(row, sheet.read_as), telling.adding_up(row)]
        with seated(row.before.seating):  # such as what the dealer pays on top
            blocks.append(Text([str(step) for win in row.wins for step in win.account.working], "quiet"))
    if change.action != "add" or not (row and row.transfers):
        blocks.append(Text([telling.scores_line(sheet)]))
    if sheet.finished:
        blocks.append(Text([telling.status(sheet)], "strong"))
    return without_notation(blocks, rules)


@routes.post("/game/preview")
def preview() -> ResponseReturnValue:
    """It also tells the phone which version the change gives, and how to undo it."""
    at = Opened(game_asked_for())
    change = _checked(at, _change())
    if change.action != "remove" and not change.line.partition("#")[0].strip():
        return "", 422
    if _saved_already(at, change):
        return news(), 409
    try:
        sheet, patch = changes.tried(at.file, change)
    except GameError as refusal:
        is_blank = change.line == request.form.get("keyword") and refusal.code == "syntax"
        return ("", 422) if is_blank else _refused(at, change, refusal)
    row = changes.row_at(sheet if change.action == "insert" else at.sheet, change.number)
    line, what = sheet.read_as or change.line, row.outcome if row else change.line
    if change.action == "rename":
        line, what = "", shown_name(change.line.partition(" ")[0])
    undoes = tr(_UNDOES[change.action], what=what) if change.action in _UNDOES and sheet.version != at.version else ""
    blocks = _outcome(at, change, sheet)
    return render_template("preview.html", blocks=blocks, line=line, gives=sheet.version, undoes=undoes, patch=patch)


@routes.post("/game/news")
def news() -> str:
    """What a phone that is behind is told. A removal never goes on: the twin of its line may be what was removed."""
    at, change = Opened(game_asked_for()), Change(_action())
    with suppress(HandError):  # it may be half typed
        change = _change()
    same = _saved_already(at, change)
    rows = [same] if same else at.sheet.book.happenings[-1:] if at.sheet and change.action == "add" else ()
    blocks = [block for row in rows for block in telling.in_brief(row)[:2]]
    if at.sheet:
        blocks.append(telling.next_up(at.sheet) if rows else Text([telling.scores_line(at.sheet)]))
    is_stuck = change.action == "remove" or (change.number and at.line(change.number) != request.form.get("old"))
    return render_template("news.html", at=at, blocks=blocks, same=same, is_stuck=is_stuck)


@routes.post("/game/save")
def save() -> ResponseReturnValue:
    """`again` marks a request that got no answer before, and names the version that it would have given."""
    at, change, version = Opened(game_asked_for()), _change(), request.form["version"]
    try:
        if at.version != version:
            raise GameChanged
        if change.action != "remove" and not change.line:
            abort(400)
        told = "reopened" if at.file.change(_checked(at, change).applied, version).ending == "reopened" else None
    except GameChanged:
        if not changes.has_passed(at.file, version, request.form.get("again", "")):
            return news(), 409
        told = "found"
    except GameError as refusal:
        return _refused(at, change, refusal)
    if then := request.form.get("then"):  # a kind of line, or back to settling up
        return go_to("pages.settle", file=at.name) if then == "settle" else go_to(".form", file=at.name, kind=then)
    return go_to("pages.table" if change.action in ("add", "rename") else "pages.sheet", file=at.name, told=told)


@routes.post("/game/undo")
def undo() -> ResponseReturnValue:
    """The last line, or with a `patch` from a preview that change."""
    at, version = Opened(game_asked_for()), request.form["version"]
    try:
        if patch := request.form.get("patch"):
            changes.undo(at.file, patch, version)
            return go_to("pages.table", file=at.name, undone=request.form.get("what"))
        line = at.file.undo(expect=version)
    except GameChanged:
        return go_to("pages.table", file=at.name, told="unsure" if "again" in request.form else "behind")
    rows = at.sheet.book.happenings if at.sheet and not at.stop else ()
    what = _in_words(at, rows[-1].lines[-1].number) if rows else line
    return go_to("pages.table", file=at.name, undone=what, back=line)
