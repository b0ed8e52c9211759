"""A change that a phone asks for: what it would do, how to undo it, and whether somebody has made it already."""

import json
from contextlib import suppress
from typing import NamedTuple

from scorer.game.editing import Snapshot
from scorer.game.open_game import OpenGame
from scorer.model.errors import GameError, HandError
from scorer.model.sheet import Happening, Sheet
from scorer.text.language import tr

ACTIONS = ("add", "edit", "insert", "remove", "rename")
_MOST_MISSED = 16  # lines that other phones may add while one waits for its answer


class Change(NamedTuple):
    action: str
    line: str = ""  # for `rename`, the two names
    number: int = 0

    def applied(self, old: Snapshot) -> Snapshot:
        if self.action == "remove":
            return old.edited(self.number, None)
        if self.action == "rename":
            name, _, new = self.line.partition(" ")
            return old.renamed(name, new)
        if self.action == "insert":
            return old.inserted(self.number, self.line)
        if self.action == "edit" and [self.line] == old.lines[self.number - 1 : self.number]:
            old.game()  # which reports a fault that is still there
            return old
        return old.edited(self.number, self.line) if self.action == "edit" else old.added(self.line)


def _alike(one: str, other: str) -> int:
    """For how many characters."""
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def tried(file: OpenGame, change: Change) -> tuple[Sheet, str]:
    """The sheet that it would give, and a patch for `undo`. Nothing is saved."""
    after = change.applied(before := file.to_change())
    old, new = before.content.text, after.content.text
    start = _alike(old, new)
    tail = _alike(old[start:][::-1], new[start:][::-1])
    patch = [start, len(new) - tail, old[start : len(old) - tail]]
    return after.sheet_after(before), json.dumps(patch, ensure_ascii=False)


def undo(file: OpenGame, patch: str, expect: str) -> Sheet:
    text = file.text()
    try:
        start, end, was = json.loads(patch)
        text = text[:start] + was + text[end:]
    except (ValueError, TypeError, RecursionError):
        raise HandError("syntax", tr("The request is incomplete. Load the page again.")) from None
    return file.restore(text, expect)


def has_passed(file: OpenGame, before: str, after: str) -> bool:
    """Whether the game went from the one version to the other, with at most some lines added since."""
    now = file.snapshot()
    end = now.end()
    for cut in range(end, max(end - _MOST_MISSED, 1), -1):
        if (version := now.spliced(dict.fromkeys(range(cut, end), ())).version) in (before, after):
            return version == after
    return False


def row_at(sheet: Sheet | None, number: int) -> Happening | None:
    rows = sheet.book.happenings if sheet else ()
    return next((row for row in rows if number in (line.number for line in row.lines)), None)


def _gist(row: Happening) -> object:
    """Two phones may value one win differently, or only one of them tick a riichi."""
    return {(win.account.winner, win.account.discarder) for win in row.wins} or (row.kind, row.changes, row.outcome)


def same_event(file: OpenGame, sheet: Sheet, change: Change, lines_seen: int) -> Happening | None:
    """What another phone has saved, since the file had so many lines, that this change would save again."""
    numbers = [line.number for row in sheet.book.happenings for line in row.lines]
    if change.action == "add":
        numbers = [number for number in numbers if number > lines_seen]
    else:
        numbers = [change.number] if change.action == "insert" and numbers and numbers[-1] > lines_seen else []
    for number in numbers[-_MOST_MISSED:]:
        with suppress(GameError):
            mine = row_at(tried(file, Change("edit", change.line, number))[0], number)
            if mine and (theirs := row_at(sheet, number)) and _gist(mine) == _gist(theirs):
                return theirs
    return None
