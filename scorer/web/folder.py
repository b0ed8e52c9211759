"""The folder that is served. Nothing outside it is read or written, whatever a name or a link says."""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from itertools import chain

from flask import abort, current_app

from scorer.game.folder import is_a_game_file
from scorer.game.open_game import GameFile
from scorer.game.replay import replay
from scorer.game.starting import create_game, next_game, next_names
from scorer.game.table import Game
from scorer.inputs.files.folders import files_in
from scorer.inputs.house import load_rules
from scorer.model.errors import FileError, GameError, SettingError
from scorer.regions.registry import rules_named
from scorer.rules.ruleset import RuleSet
from scorer.text.language import language, tr

_LONGEST_REMEMBERED = 10_000  # characters


@lru_cache(maxsize=128)
def _remembered(text: str, new: range, _language: str) -> Game:
    return replay(text, rules_named, new)


class _Confined(GameFile):
    def __init__(self, path: str, folder: "Folder") -> None:
        super().__init__(path)
        self._folder = folder

    def _load_rules(self, name: str) -> RuleSet:
        return self._folder.rules(name, os.path.dirname(self.path))

    def _replay(self, text: str, new: range = range(0)) -> Game:
        """Four phones ask for each version, and a save repeats its preview. House rules may change meanwhile."""
        if ".toml" in text.lower() or len(text) > _LONGEST_REMEMBERED:
            return super()._replay(text, new)
        return _remembered(text, new, language.get())


class Folder:
    def __init__(self, path: str) -> None:
        self.root = os.path.realpath(path)
        self._starting = threading.Lock()

    def _inside(self, name: str, beside: str = "") -> str | None:
        """The real path of an ordinary file that is within the folder, and not hidden."""
        if "\0" in name or os.path.isabs(name) or os.path.splitdrive(name)[0]:  # a network path is not even looked at
            return None
        with suppress(ValueError, OSError):
            real = os.path.realpath(os.path.join(beside or self.root, name))
            if not any(part.startswith(".") for part in self._parts(real)) and os.path.isfile(real):
                return real
        return None

    def _parts(self, path: str) -> list[str]:
        return os.path.relpath(path, self.root).split(os.sep)

    def name_of(self, path: str) -> str:
        return "/".join(self._parts(path))

    def without_root(self, message: str) -> str:
        return message.replace(os.path.join(self.root, ""), "")

    def _files(self) -> Iterator[str]:
        """Each once, less any whose name is not text."""
        paths = (self._inside(self.name_of(path)) for path in files_in(self.root))
        return (path for path in dict.fromkeys(filter(None, paths)) if path.encode(errors="ignore").decode() == path)

    def games(self) -> list[GameFile]:
        """The last one touched comes first."""
        paths = sorted(filter(is_a_game_file, self._files()), key=os.path.getmtime, reverse=True)
        return [_Confined(path, self) for path in paths]

    def house_rules(self) -> list[str]:
        return [self.name_of(path) for path in self._files() if path.lower().endswith(".toml")]

    def game(self, name: str) -> GameFile:
        path = None if ".." in name.replace("\\", "/").split("/") else self._inside(name)
        if path is None or not is_a_game_file(path):
            abort(404, tr("There is no such game in this folder."))
        return _Confined(path, self)

    def rules(self, name: str, beside: str = "") -> RuleSet:
        return load_rules(self.rules_path(name, beside))

    def rules_path(self, name: str, beside: str = "") -> str:
        """A rule set's name as it is, or the real path of a house-rules file."""
        if not name.lower().endswith(".toml"):
            return name
        path = self._inside(name, beside)
        if path is None or not path.lower().endswith(".toml"):
            message = tr("The house rules `{name}` are not in the served folder. Put them there.", name=name)
            raise SettingError("missing", message)
        return path

    def _has(self, path: str, players: Sequence[str]) -> bool:
        with suppress(GameError, FileError):
            real = self._inside(self.name_of(path))
            return real is not None and {*_Confined(real, self).sheet().players} >= {*players}
        return False

    def free_name(self) -> str:
        first = os.path.join(self.root, f"{date.today()}.txt")
        return self.name_of(next(each for each in chain([first], next_names(first)) if not os.path.lexists(each)))

    def start(self, offered: str, players: Sequence[str], rules: str, options: Mapping[str, str]) -> str:
        """`offered` was the free name when the form was shown. If these players have taken it, this is a second tap."""
        rules = self.rules_path(rules)
        with self._starting:
            if players and (path := self._inside(offered)) and self._has(path, players):
                return self.name_of(path)
            name = self.free_name()
            create_game(os.path.join(self.root, name), players, rules, options)
        return name

    def start_next(self, file: GameFile, players: Sequence[str]) -> str:
        """Whoever taps second joins the game that the first one started."""
        with self._starting:
            for path in next_names(file.path):
                if not os.path.lexists(path):
                    break
                if self._has(path, players):
                    return self.name_of(path)
            return self.name_of(next_game(file)[0])


def served() -> Folder:
    folder: Folder = current_app.extensions["folder"]
    return folder
