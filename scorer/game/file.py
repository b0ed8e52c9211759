"""A game file: start it, read it, add a line, take one back. Every other byte stays as it was."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from scorer.errors import FileError, HandError, SettingError
from scorer.files import saving
from scorer.files.reading import LINE_END, Text, decode, read_bytes
from scorer.game.events import GameError, first_field, is_event, is_name, no_header, too_many_lines
from scorer.game.replay import Game, replay
from scorer.notation.characters import plain
from scorer.text.language import tr

_HEADER = ("game", "players")


class NothingToUndo(FileError):
    pass


class LineRefused(GameError):
    """A fault in the line being added, where the file itself is sound."""


class GameFile:
    def __init__(self, path: str, encoding: str | None = None) -> None:
        self.path = path
        self._encoding = encoding
        self._folder = os.path.dirname(path)

    def _text(self, data: bytes) -> Text:
        if len(data) > saving.MAX_BYTES:
            raise too_many_lines()
        return decode(self.path, data, self._encoding)

    def read(self) -> Game:
        return replay(self._text(read_bytes(self.path, saving.MAX_BYTES)).text, self._folder)

    def create(self, players: Sequence[str], rules: str, options: Mapping[str, str]) -> Game:
        if rules.lower().endswith(".toml"):
            folder, name = os.path.split(rules)
            with suppress(ValueError):  # on another drive
                rules = os.path.relpath(os.path.join(os.path.realpath(folder), name), os.path.realpath(self._folder))
            rules = rules.replace(os.sep, "/")
        for name in players:
            if not is_name(name):
                message = tr(
                    "`{name}` cannot be a name: it may hold no space and none of , : = @ # + [ ] ( )", name=name
                )
                raise SettingError("syntax", message)
        if not is_name(re.sub("[@+]", "-", rules)) or plain(rules) != rules or not rules.isprintable():
            raise SettingError(
                "syntax", tr("A game file cannot name `{path}`. Use a path with no spaces or brackets.", path=rules)
            )
        words = "".join(f" {name}:{value}" for name, value in options.items())
        text = f"game rules:{rules}{words}\nplayers {' '.join(players)}\n"
        try:
            game = replay(text, self._folder)
        except GameError as refusal:
            raise SettingError(refusal.fault.code, refusal.fault.message) from None
        saving.create(self.path, text.encode())
        return game

    def add(self, line: str) -> Game:
        """The line is on disk by the time this returns."""
        line = line.strip()

        def append(data: bytes) -> tuple[bytes, Game]:
            old = self._text(data)
            _check_header(LINE_END.split(old.text))
            ends = LINE_END.findall(old.text)
            # A last line with no line end keeps having none, so that `undo` can restore the file exactly.
            is_ended = old.text.endswith(("\n", "\r"))
            more = line + ends[-1] if is_ended else ends[-1] + line
            number = len(ends) + 1 + (not is_ended)
            try:
                if LINE_END.search(line) or not is_event(line):
                    raise GameError(HandError("syntax", tr("Give one line, such as a win or `draw`.")), number, line)
                game = replay(old.text + more, self._folder)
            except GameError as refusal:
                replay(old.text, self._folder)  # raises if the fault was there before
                raise LineRefused(refusal.fault, refusal.line, refusal.text) from None
            with suppress(UnicodeError, FileError):
                new = data + more.encode(old.encoding)
                if self._text(new).text == old.text + more:
                    return new, game
            message = tr(
                "This file's encoding, {encoding}, cannot hold the line. Spell it another way.", encoding=old.encoding
            )
            raise LineRefused(HandError("syntax", message), number, line)

        return saving.update(self.path, append)

    def undo(self) -> str:
        """Takes out the last line that is not a comment, even a faulty one, and returns it."""

        def take_back(data: bytes) -> tuple[bytes, str]:
            old = self._text(data)
            parts = re.split(f"({LINE_END.pattern})", old.text)  # lines at even places, their ends between
            _check_header(parts[::2])
            places = [place for place in range(0, len(parts), 2) if is_event(parts[place])]
            if len(places) == len(_HEADER):
                raise NothingToUndo(tr("There is nothing to undo in {path}.", path=self.path))
            start = min(places[-1], len(parts) - 2)  # with no end of its own, a line takes the one before it
            kept = "".join(parts[:start]), "".join(parts[start + 2 :])
            # Cut the bytes themselves, since Big5 and Shift JIS have two codes for some characters.
            cut = data[: len(old.encoded(kept[0]))] + data[len(old.encoded("".join(parts[: start + 2]))) :]
            is_sound = cut[len(old.mark) :].decode(old.encoding, "replace") == "".join(kept)
            return cut if is_sound else old.encoded("".join(kept)), parts[places[-1]]

        return saving.update(self.path, take_back)


def _check_header(lines: Sequence[str]) -> None:
    """Any other text file is left alone."""
    found = ((number, line) for number, line in enumerate(lines, 1) if is_event(line))
    for keyword in _HEADER:
        number, line = next(found, (1, ""))
        if first_field(line) != keyword:
            raise no_header(number, line)
