"""A game file: start it, read it, add a line, take one back. Every other byte stays as it was."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from scorer import storage
from scorer.errors import FileError, HandError, SettingError
from scorer.game.events import GameError, is_event, parse_event, too_many_lines
from scorer.game.replay import Game, replay
from scorer.language import tr
from scorer.notation.characters import plain
from scorer.notation.files import LINE_END, Text, decode, read_bytes
from scorer.notation.parser import terminal


class LineRefused(GameError):
    """A fault in the line being added, where the file itself is sound."""


class GameFile:
    def __init__(self, path: str, encoding: str | None = None) -> None:
        self.path = path
        self._encoding = encoding
        self._folder = os.path.dirname(path)

    def _text(self, data: bytes) -> Text:
        if len(data) > storage.MAX_BYTES:
            raise too_many_lines()
        return decode(self.path, data, self._encoding)

    def read(self) -> Game:
        return replay(self._text(read_bytes(self.path, storage.MAX_BYTES)).text, self._folder)

    def create(self, players: Sequence[str], rules: str, options: Mapping[str, str]) -> Game:
        if rules.lower().endswith(".toml"):
            rules = os.path.relpath(rules, self._folder or ".").replace(os.sep, "/")
        for name in players:
            if not terminal("NAME").fullmatch(plain(name)):
                message = tr(
                    "`{name}` cannot be a name: it may hold no space and none of , : = @ # + [ ] ( )", name=name
                )
                raise SettingError("syntax", message)
        if not terminal("ITEM").fullmatch(rules) or plain(rules) != rules:
            raise SettingError(
                "syntax", tr("A game file cannot name `{path}`. Use a path with no spaces or brackets.", path=rules)
            )
        words = "".join(f" {name}:{value}" for name, value in options.items())
        text = f"game rules:{rules}{words}\nplayers {' '.join(players)}\n"
        try:
            game = replay(text, self._folder)
        except GameError as refusal:
            raise SettingError(refusal.fault.code, refusal.fault.message) from None
        storage.create(self.path, text.encode())
        return game

    def add(self, line: str) -> Game:
        """The line is on disk by the time this returns."""
        line = line.strip()

        def append(data: bytes) -> tuple[bytes, Game]:
            old = self._text(data)
            ends = LINE_END.findall(old.text) or ["\n"]
            # A last line with no line end keeps having none, so that `undo` can restore the file exactly.
            new = old.text + (line + ends[-1] if old.text.endswith(("\n", "\r")) else ends[-1] + line)
            number = len(ends) + 1 + (not old.text.endswith(("\n", "\r")))
            try:
                if LINE_END.search(line) or not is_event(line):
                    raise GameError(HandError("syntax", tr("Give one line, such as a win or `draw`.")), number, line)
                game = replay(new, self._folder)
                return old.encoded(new), game
            except GameError as refusal:
                replay(old.text, self._folder)  # raises if the fault was there before
                raise LineRefused(refusal.fault, refusal.line, refusal.text) from None
            except UnicodeError:
                message = tr("The line cannot be saved in this file's encoding, {encoding}.", encoding=old.encoding)
                raise LineRefused(HandError("syntax", message), number, line) from None

        return storage.update(self.path, append)

    def undo(self) -> str:
        """Takes out the last line that is not a comment, even a faulty one, and returns it."""

        def take_back(data: bytes) -> tuple[bytes, str]:
            old = self._text(data)
            parts = re.split(f"({LINE_END.pattern})", old.text)  # lines at even places, their ends between
            last = next((place for place in range(len(parts) - 1, -1, -2) if is_event(parts[place])), None)
            if last is None or _is_header(parts[last]):
                raise NothingToUndo(tr("There is nothing to undo in {path}.", path=self.path))
            line = parts[last]
            start = last if last + 1 < len(parts) else max(last - 1, 0)
            del parts[start : start + 2]
            return old.encoded("".join(parts)), line

        return storage.update(self.path, take_back)


class NothingToUndo(FileError):
    pass


def _is_header(line: str) -> bool:
    with suppress(GameError):
        return parse_event(0, line).kind in ("game", "players")
    return False
