"""A game file: start it, read it, add a line, take one back. Every other byte stays as it was."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Self, TypeVar

from scorer.arguments import checked_text
from scorer.errors import FileError, GameChanged, GameError, HandError, SettingError
from scorer.files import saving
from scorer.files.reading import LINE_END, Text, decode, read_bytes
from scorer.game.events import too_many_lines
from scorer.game.header import header_lines
from scorer.game.replay import replay
from scorer.game.sheet import Sheet, sheet_of
from scorer.game.table import Game
from scorer.notation.characters import plain
from scorer.notation.game_lines import is_event, is_name
from scorer.text.language import language, speaking, tr

T = TypeVar("T")


class NothingToUndo(FileError):
    pass


class LineRefused(GameError):
    """A fault in the line being added, where the file itself is sound."""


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
            data = read_bytes(self.path, saving.MAX_BYTES)
            return sheet_of(self._replay(self._text(data).text), _version(data))

    def add(self, line: str, *, expect: str | None = None) -> Sheet:
        """The line is on disk by the time this returns. `expect` is the version of a sheet that must still be true."""
        return self._change(lambda data, old: self._with_line(data, old, checked_text(line, "line").strip()), expect)

    def undo(self, *, expect: str | None = None) -> str:
        """Takes out the last line that is not a comment, even a faulty one, and returns it."""
        return self._change(self._without_last_line, expect)

    def _text(self, data: bytes) -> Text:
        if len(data) > saving.MAX_BYTES:
            raise too_many_lines()
        return decode(self.path, data, self._encoding)

    def _replay(self, text: str, first_new: int | None = None) -> Game:
        # House rules lie beside the file itself. Failing that, beside a link to it.
        folders = [os.path.dirname(os.path.realpath(self.path))] * os.path.islink(self.path)
        return replay(text, [*folders, os.path.dirname(self.path)], first_new)

    def _change(self, change: Callable[[bytes, Text], tuple[bytes, T]], expect: str | None) -> T:
        def checked(data: bytes) -> tuple[bytes, T]:
            if expect is not None and checked_text(expect, "expect") != _version(data):
                raise GameChanged(tr("{path} has changed, so nothing was saved. Read its sheet again.", path=self.path))
            old = self._text(data)
            _after_header(old.text)  # any other text file is left alone
            return change(data, old)

        with speaking(self._lang):
            return saving.update(self.path, checked)

    def _with_line(self, data: bytes, old: Text, line: str) -> tuple[bytes, Sheet]:
        ends = LINE_END.findall(old.text)
        # A last line with no line end keeps having none, so that `undo` can restore the file exactly.
        is_ended = old.text.endswith(("\n", "\r"))
        more = line + ends[-1] if is_ended else ends[-1] + line
        number = len(ends) + 1 + (not is_ended)
        try:
            if LINE_END.search(line) or not is_event(line):
                raise GameError(HandError("syntax", tr("Give one line, such as a win or `draw`.")), number, line)
            game = self._replay(old.text + more, number)
            if spoken := game.read_as.get(number):  # the file keeps the notation, whose meaning never changes
                more = more.replace(line, ends[-1].join([f"{spoken[0]}  # {line}", *spoken[1:]]), 1)
                game = self._replay(old.text + more, number)
                game.read_as[number] = spoken
        except GameError as refusal:
            self._replay(old.text)  # raises if the fault was there before
            raise LineRefused(refusal.fault, refusal.line, refusal.text) from None
        with suppress(UnicodeError, FileError):
            new = data + more.encode(old.encoding)
            if self._text(new).text == old.text + more:
                return new, sheet_of(game, _version(new), spoken)
        message = tr(
            "This file's encoding, {encoding}, cannot hold the line. Spell it another way.", encoding=old.encoding
        )
        raise LineRefused(HandError("syntax", message), number, line)

    def _without_last_line(self, data: bytes, old: Text) -> tuple[bytes, str]:
        parts = re.split(f"({LINE_END.pattern})", old.text)  # lines at even places, their ends between
        places = [2 * (number - 1) for number, _ in _after_header(old.text)]
        if not places:
            raise NothingToUndo(tr("There is nothing to undo in {path}.", path=self.path))
        start = min(places[-1], len(parts) - 2)  # with no end of its own, a line takes the one before it
        kept = "".join(parts[:start]), "".join(parts[start + 2 :])
        # Cut the bytes themselves, since Big5 and Shift JIS have two codes for some characters.
        cut = data[: len(old.encoded(kept[0]))] + data[len(old.encoded("".join(parts[: start + 2]))) :]
        is_sound = cut[len(old.mark) :].decode(old.encoding, "replace") == "".join(kept)
        return cut if is_sound else old.encoded("".join(kept)), parts[places[-1]]


def _after_header(text: str) -> Iterator[tuple[int, str]]:
    lines = (each for each in enumerate(LINE_END.split(text), 1) if is_event(each[1]))
    header_lines(lines)
    return lines


def _version(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def create_game(path: str, players: Sequence[str], rules: str, options: Mapping[str, str]) -> Sheet:
    beside = os.path.dirname(path)
    if rules.lower().endswith(".toml"):
        folder, name = os.path.split(rules)
        with suppress(ValueError):  # on another drive
            rules = os.path.relpath(os.path.join(os.path.realpath(folder), name), os.path.realpath(beside))
        rules = rules.replace(os.sep, "/")
    for name in players:
        if not is_name(name):
            message = tr("`{name}` cannot be a name: it may hold no space and none of , : = @ # + [ ] ( )", name=name)
            raise SettingError("syntax", message)
    if not is_name(re.sub("[@+]", "-", rules)) or plain(rules) != rules or not rules.isprintable():
        raise SettingError(
            "syntax", tr("A game file cannot name `{path}`. Use a path with no spaces or brackets.", path=rules)
        )
    words = "".join(f" {name}:{value}" for name, value in options.items())
    text = f"game rules:{rules}{words}\nplayers {' '.join(players)}\n"
    try:
        game = replay(text, [beside], first_new=1)
    except GameError as refusal:
        raise SettingError(refusal.code, refusal.message) from None
    saving.create(path, text.encode())
    return sheet_of(game, _version(text.encode()))
