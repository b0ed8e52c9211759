"""A game file: read it, add a line, change one, take one back. Every other byte stays as it was."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Self, TypeVar

from scorer.game.events import too_many_lines
from scorer.game.header import header_lines
from scorer.game.replay import replay
from scorer.game.sheet import Sheet, sheet_of
from scorer.game.table import Game
from scorer.inputs.arguments import checked_text, wrong_type
from scorer.inputs.files import saving
from scorer.inputs.files.reading import LINE_END, Text, decode, read_bytes
from scorer.inputs.files.splicing import lines_of, spliced
from scorer.inputs.house import load_rules
from scorer.model.errors import FileError, GameChanged, GameError, HandError
from scorer.model.phrases import later
from scorer.notation.characters import plain
from scorer.notation.game_lines import is_event
from scorer.rules.ruleset import RuleSet
from scorer.text.language import language, speaking, tr

T = TypeVar("T")

_REMOVE = "-"
_LATEST_ALIKE = 8  # of the lines that a retry may have added


class NothingToUndo(FileError):
    pass


class LineRefused(GameError):
    """A fault in a change, where the file itself is sound."""


class OpenGame:
    """Keeps nothing but the path, so the prompt, an editor and other programs may have the file open too."""

    def __init__(self, path: str, encoding: str | None = None) -> None:
        self.path = path
        self._encoding = encoding
        self._lang = language.get()

    @classmethod
    def existing(cls, path: str, encoding: str | None = None) -> Self:
        if not os.path.lexists(path):
            raise FileError(tr("{path}: there is no such file. Start it with `scorer game new`.", path=path))
        return cls(path, encoding)

    def sheet(self) -> Sheet:
        with speaking(self._lang):
            data = self._read()
            return sheet_of(self._replay(self._text(data).text), version_of(data))

    def add(self, line: str, *, expect: str | None = None) -> Sheet:
        """The line is on disk by the time this returns. `expect` is the version of a sheet that must still be true."""
        return self._change(lambda data, old: self._with_line(data, old, line), expect)

    def edit(self, number: int, line: str | None = None, *, expect: str | None = None) -> Sheet:
        """Replaces that line of the file, or with no `line` removes it. Every later line must still hold."""
        return self._change(lambda data, old: self._edited(data, old, number, line), expect)

    def undo(self, *, expect: str | None = None) -> str:
        """Takes out the last line that is not a comment, even a faulty one, and returns it."""
        return self._change(lambda data, old: self._without_last(data, old, 1), expect)[0]

    def _read(self) -> bytes:
        return read_bytes(self.path, saving.MAX_BYTES)

    def _text(self, data: bytes) -> Text:
        if len(data) > saving.MAX_BYTES:
            raise too_many_lines()
        return decode(self.path, data, self._encoding)

    def _load_rules(self, name: str) -> RuleSet:
        """House rules lie beside the file itself. Failing that, beside a link to it."""
        folders = [os.path.dirname(os.path.realpath(self.path))] * os.path.islink(self.path)
        folders.append(os.path.dirname(self.path))
        return load_rules(
            name, next((each for each in folders if os.path.exists(os.path.join(each, name))), folders[0])
        )

    def _replay(self, text: str, new: range = range(0)) -> Game:
        return replay(text, self._load_rules, new)

    def _checked(self, data: bytes, expect: str | None) -> Text:
        if expect is not None and checked_text(expect, "expect") != version_of(data):
            raise GameChanged(tr("{path} has changed, so nothing was saved. Read its sheet again.", path=self.path))
        old = self._text(data)
        _after_header(old.text)  # any other text file is left alone
        return old

    def _change(self, change: Callable[[bytes, Text], tuple[bytes, T]], expect: str | None) -> T:
        with speaking(self._lang):
            return saving.update(self.path, lambda data: change(data, self._checked(data, expect)))

    def _with_line(self, data: bytes, old: Text, line: str) -> tuple[bytes, Sheet]:
        number, line = len(lines_of(old.text)) + 1, checked_text(line, "line").strip()
        if not is_event(line):
            raise _not_one_line(number, line)
        return self._with_lines(data, old, number, [line])

    def _edited(self, data: bytes, old: Text, number: int, line: str | None) -> tuple[bytes, Sheet]:
        if type(number) is not int:
            raise wrong_type("number", "int", number)
        line = "" if line is None else checked_text(line, "line").strip()
        count = len(lines_of(old.text))
        if not 0 < number <= count:
            message = tr("The file has lines 1 to {count}. The sheet shows each hand's number.", count=count)
            raise LineRefused(HandError("missing", message), number, line)
        return self._with_lines(data, old, number, [line] * bool(line))

    def _with_lines(
        self, data: bytes, old: Text, number: int, lines: Sequence[str], are_new: bool = True
    ) -> tuple[bytes, Sheet]:
        """With these in the place of that line."""
        for line in filter(LINE_END.search, lines):
            raise _not_one_line(number, line)
        new = range(number, number + len(lines) * are_new)
        try:
            changed, game = self._tried(data, old, number, lines, new)
            if spoken := new and game.read_as.get(number):  # the file keeps the notation, whose meaning never changes
                lines = [f"{spoken[0]}  # {lines[0]}", *spoken[1:]]
                changed, game = self._tried(data, old, number, lines, range(number, number + len(lines)))
        except GameError as refusal:
            raise self._whose_fault(refusal, old, number, len(lines)) from None
        return changed, sheet_of(game, version_of(changed), spoken or None)

    def _tried(self, data: bytes, old: Text, number: int, lines: Sequence[str], new: range) -> tuple[bytes, Game]:
        with suppress(UnicodeError, FileError):
            changed, text = spliced(data, old, {number: lines})
            if not lines or self._text(changed).text == text:
                return changed, self._replay(text, new)
        message = tr(
            "This file's encoding, {encoding}, cannot hold the line. Spell it another way.", encoding=old.encoding
        )
        raise GameError(HandError("syntax", message), number, "".join(lines[:1]))

    def _whose_fault(self, refusal: GameError, old: Text, number: int, count: int) -> GameError:
        if refusal.line < number:
            self._replay(old.text)  # raises if the fault was there before
        if refusal.line < number + count:
            return LineRefused(refusal.fault, refusal.line, refusal.text)
        line = refusal.line - count + 1  # as the file numbers it now
        message = tr("Line {line} would then fail: {why}", line=line, why=refusal.message)
        return LineRefused(HandError(refusal.code, message, refusal.column), line, refusal.text)

    def _without_last(self, data: bytes, old: Text, count: int) -> tuple[bytes, list[str]]:
        events = list(_after_header(old.text))
        if not events:
            raise NothingToUndo(tr("There is nothing to undo in {path}.", path=self.path))
        if count > len(events):
            message = later("`undo` counts back from the end, and there are only {count}. `edit N` changes line N.")
            raise NothingToUndo(tr(message, count=len(events)))
        return spliced(data, old, {number: () for number, _ in events[-count:]})[0], [
            text for _, text in events[-count:]
        ]


class GameFile(OpenGame):
    """What the prompt and the page need beyond the library's promise."""

    def game(self) -> Game:
        """The game as it stands, where no sheet is wanted."""
        with speaking(self._lang):
            return self._replay(self._text(self._read()).text)

    def lines(self) -> tuple[list[str], str]:
        """Every line, even of a file with a fault, and their version."""
        data = self._read()
        return lines_of(self._text(data).text), version_of(data)

    def version(self) -> str:
        return version_of(self._read())

    def trial(self, line: str, number: int | None = None) -> Sheet:
        """The sheet that adding the line, or putting it at that number, would give. Nothing is saved."""
        data = self._read()
        old = self._checked(data, None)
        return (self._with_line(data, old, line) if number is None else self._edited(data, old, number, line))[1]

    def was_added(self, line: str, version: str) -> bool:
        """Whether this line is what came next after that version, so that adding it again would be a repeat."""
        data, line = self._read(), line.strip()
        old = self._text(data)
        lines = lines_of(old.text)
        places = [number for number, text in enumerate(lines, 1) if text == line or text.endswith(f"  # {line}")]
        cuts = (dict.fromkeys(range(number, len(lines) + 1), ()) for number in places[-_LATEST_ALIKE:])
        return any(version_of(spliced(data, old, cut)[0]) == version for cut in cuts)

    def take_back(self, count: int, expect: str | None = None) -> list[str]:
        return self._change(lambda data, old: self._without_last(data, old, count), expect)

    def put_back(self, lines: Sequence[str], expect: str | None = None) -> Sheet:
        """Lines that were taken back. They were stored once, so no newer check refuses them."""
        return self._change(
            lambda data, old: self._with_lines(data, old, len(lines_of(old.text)) + 1, lines, are_new=False), expect
        )

    def swap(self, number: int, line: str, expect: str | None = None) -> tuple[Sheet, str]:
        """As `edit`, with the line that was there. A dash removes it too."""
        line = "" if plain(line).strip() == _REMOVE else line

        def change(data: bytes, old: Text) -> tuple[bytes, tuple[Sheet, str]]:
            changed, sheet = self._edited(data, old, number, line)
            return changed, (sheet, lines_of(old.text)[number - 1])

        return self._change(change, expect)


def _not_one_line(number: int, line: str) -> LineRefused:
    return LineRefused(HandError("syntax", tr("Give one line, such as a win or `draw`.")), number, line)


def _after_header(text: str) -> Iterator[tuple[int, str]]:
    lines = (each for each in enumerate(LINE_END.split(text), 1) if is_event(each[1]))
    header_lines(lines)
    return lines


def version_of(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]
