"""Enter, correct and take back a line. Each change names the version that its player saw."""

from collections.abc import Iterable
from contextlib import suppress

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorer.api import changes, controls, filling, forms
from scorer.api.changes import Change
from scorer.api.forms import RuleSet
from scorer.api.games import LineRefused, OpenGame, is_event, stop_of
from scorer.model.errors import FileError, GameChanged, GameError, HandError
from scorer.model.phrases import later
from scorer.model.sheet import Happening, Sheet
from scorer.report import breakdown, score_sheet
from scorer.report import game as telling
from scorer.report.document import Block, Text
from scorer.text.display import seated, shown_name
from scorer.text.language import tr
from scorer.text.safe import visible
from scorer.web.table import Opened, game_asked_for, opened, served, without_notation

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


def _line_at(file: OpenGame, number: int) -> str | None:
    """As a page shows it."""
    lines = file.snapshot().lines
    return visible(lines[number - 1]) if 0 < number <= len(lines) else None


def _in_words(sheet: Sheet | None, number: int) -> str:
    """Nothing for a line that was not played."""
    return score_sheet.in_words(row, number) if (row := changes.row_at(sheet, number)) else ""


@routes.get("/game/enter")
def form() -> str:
    at, action, number = opened(), _action(), request.args.get("number", 0, type=int)
    old = "" if action in ("add", "rename") else _line_at(at.file, number)
    if old is None:
        abort(404, tr("There is no such line now. Go back to the sheet."))
    kind, winner, said = (request.args.get(key, "") for key in ("kind", "name", "say"))
    if action == "remove":
        asking = forms.Asking(tr("Remove"), controls.Form([]))
    elif action == "rename":
        asking = forms.rename_form(at.file)
    else:
        asking = forms.entry_form(at.file, kind, number, old if action == "edit" else "", winner, said)
    was = _in_words(at.sheet, number) or old
    return render_template("enter.html", at=at, asking=asking, action=action, number=number, old=old, was=was)


def _change() -> Change:
    line = filling.line_of(request.form.to_dict(flat=False))
    return Change(_action(), line, request.form.get("number", 0, type=int))


def _checked(file: OpenGame, change: Change) -> Change:
    """The line that it is about must still say what its player saw. One that is not touched stays as it is spelt."""
    said = "" if "say" in request.form else request.form.get("said", "")
    if said and forms.says_the_same(file, change.number, change.line, said):
        change = change._replace(line=said)
    if change.action in ("add", "rename"):
        return change
    if _line_at(file, change.number) != request.form["old"]:
        raise FileError(tr("That line has changed or moved. Nothing was saved: find it on the sheet again."))
    if change.action == "edit" and "say" not in request.form and forms.says_the_same(file, change.number, change.line):
        return change._replace(line=file.snapshot().lines[change.number - 1])
    return change


def as_tapped(blocks: Iterable[Block], rules: RuleSet | None, line: str) -> list[Block]:
    """Whoever typed no notation is shown none."""
    return list(blocks) if "say" in request.form else without_notation(blocks, rules, line)


def _refused(file: OpenGame, change: Change, refusal: GameError) -> ResponseReturnValue:
    blocks: list[Block] = [
        Text([refusal.message], "bad"),
        *breakdown.refusal_details(stop_of(file.path, refusal).refusal),
    ]
    understood, _, lost = refusal.offer.partition(" ?") if isinstance(refusal, LineRefused) else ("", "", "")
    if not lost:
        return render_template("preview.html", blocks=as_tapped(blocks, forms.rules_of(file), change.line)), 422
    offer = url_for(".form", file=file.path, do=change.action, number=change.number, say=understood, without=lost)
    blocks = [Text([tr("“{text}” is not understood.", text=lost)], "bad")]
    return render_template("preview.html", blocks=blocks, offer=offer), 422


def _saved_already(at: Opened, change: Change) -> Happening | None:
    seen = request.form.get("lines", at.lines, type=int)
    if not (at.sheet and change.line):
        return None
    return changes.same_event(served().shelf.store(at.name), at.sheet, change, seen)


def _outcome(at: Opened, change: Change, sheet: Sheet) -> list[Block]:
    rows, rules = sheet.book.happenings, forms.rules_of(at.file)
    row = rows[-1] if rows and change.action == "add" else changes.row_at(sheet, change.number)
    blocks: list[Block] = []
    if sheet.ending == "reopened":
        blocks.append(Text([tr("This reopens the game: it will no longer be over.")], "bad"))
    if change.action == "remove":
        what = _in_words(at.sheet, change.number) or request.form["old"]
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
    at = opened()
    change = _checked(at.file, _change())
    if change.action != "remove" and not change.line.partition("#")[0].strip():
        return "", 422
    if _saved_already(at, change):
        return news(), 409
    try:
        sheet, patch = changes.tried(served().shelf.store(at.name), change)
    except GameError as refusal:
        is_blank = change.line == request.form.get("keyword") and refusal.code == "syntax"
        return ("", 422) if is_blank else _refused(at.file, change, refusal)
    row = changes.row_at(sheet if change.action == "insert" else at.sheet, change.number)
    what = (
        shown_name(change.line.partition(" ")[0]) if change.action == "rename" else row.outcome if row else change.line
    )
    return render_template(
        "preview.html",
        blocks=_outcome(at, change, sheet),
        line="" if change.action == "rename" else sheet.read_as or change.line,
        gives=sheet.version,
        undoes=tr(_UNDOES[change.action], what=what)
        if change.action in _UNDOES and sheet.version != at.version
        else "",
        patch=patch,
    )


@routes.post("/game/news")
def news() -> str:
    """What a phone that is behind is told. A removal never goes on: the twin of its line may be what was removed."""
    at, change = opened(), Change(_action())
    with suppress(HandError):  # it may be half typed
        change = _change()
    same = _saved_already(at, change)
    rows = [same] if same else at.sheet.book.happenings[-1:] if at.sheet and change.action == "add" else ()
    blocks = [block for row in rows for block in telling.in_brief(row)[:2]]
    if at.sheet:
        blocks.append(telling.next_up(at.sheet) if rows else Text([telling.scores_line(at.sheet)]))
    has_moved = change.number and _line_at(at.file, change.number) != request.form.get("old")
    return render_template(
        "news.html", at=at, blocks=blocks, same=same, is_stuck=change.action == "remove" or has_moved
    )


@routes.post("/game/save")
def save() -> ResponseReturnValue:
    """`again` marks a request that got no answer before, and names the version that it would have given."""
    file, change, version = game_asked_for(), _change(), request.form["version"]
    told = ""
    try:
        if file.snapshot().version != version:
            raise GameChanged
        if change.action != "remove" and not change.line:
            abort(400)
        if _checked(file, change).made(file, version).ending == "reopened":
            told = "reopened"
    except GameChanged:
        if not changes.has_passed(file, version, request.form.get("again", "")):
            return news(), 409
        told = "found"
    except GameError as refusal:
        return _refused(file, change, refusal)
    if request.form.get("then"):
        return redirect(url_for("entering.form", file=file.path, kind=request.form["then"]), 303)
    page = "table.table" if change.action in ("add", "rename") else "table.sheet"
    return redirect(url_for(page, file=file.path, told=told or None), 303)


@routes.post("/game/undo")
def undo() -> ResponseReturnValue:
    """The last line, or with a `patch` from a preview that change."""
    file, version = game_asked_for(), request.form["version"]
    try:
        if patch := request.form.get("patch"):
            changes.undo(file, patch, version)
            return redirect(url_for("table.table", file=file.path, undone=request.form.get("what")), 303)
        at = opened()
        rows = at.sheet.book.happenings if at.sheet and not at.stop else ()
        line = file.undo(expect=version)
        what = _in_words(at.sheet, rows[-1].lines[-1].number) if rows else line
        return redirect(url_for("table.table", file=file.path, undone=what, back=line), 303)
    except GameChanged:
        return redirect(
            url_for("table.table", file=file.path, told="unsure" if "again" in request.form else "behind"), 303
        )
