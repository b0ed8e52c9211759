"""Where a game's bytes are kept. Only the stores of files need a lock, a link or an owner."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count, islice
from typing import Protocol

from scorer.game.events import MAX_LINES
from scorer.game.header import is_a_game
from scorer.inputs.files import saving
from scorer.inputs.files.folders import files_in
from scorer.inputs.files.reading import Decoded, byte_blocks, decode, file_error, lines_in, patiently, read_bytes
from scorer.inputs.house import load_rules
from scorer.model.errors import FileError, SettingError
from scorer.notation.characters import plain
from scorer.notation.game_lines import is_event, is_name
from scorer.rules.ruleset import RuleSet
from scorer.text.language import language, speaking, tr

_TELLING_BLOCKS = 16  # of a file, in which its `game` line must lie
_BACKUPS = ("~", ".bak", ".tmp")
_NO_COUNT = re.compile("(?i)((?<![0-9])([0-9]{4}[-._])?[0-9]{2}[-._][0-9]{2}|(table|[桌卓台檯])[-_ ]?[0-9]+)$")
PUT_AWAY = "put-away"  # a folder whose games count only when it is named itself


class Store(Protocol):
    name: str  # as messages call it

    def read(self, to_change: bool = False) -> bytes: ...

    def decoded(self, data: bytes) -> Decoded: ...

    def replace(self, old: bytes, new: bytes) -> bool:
        """Only if it still holds `old`. The new bytes are safe by the time this returns."""

    def create(self, data: bytes) -> None:
        """Never overwrites."""

    def rules(self, name: str) -> RuleSet:
        """Those that the `game` line names."""


class Shelf(Protocol):
    """The games and house rules that a page may reach, by their names."""

    def games(self) -> list[str]:
        """The last one touched comes first."""

    def has_game(self, name: str) -> bool: ...

    def is_taken(self, name: str) -> bool:
        """Also by a game that is put away, whose link a phone may still have open."""

    def put_away(self, name: str) -> str:
        """Returns its name among `put_away_games`. Nothing is ever overwritten, so that may be a new one."""

    def put_away_games(self) -> list[str]: ...

    def bring_back(self, name: str) -> str:
        """Returns its name among `games`."""

    def store(self, name: str) -> Store:
        """Of a game that it has, or a name that is free."""

    def house_rules(self) -> list[str]: ...

    def rules(self, name: str) -> RuleSet: ...


@contextmanager
def _unnamed(folder: str) -> Iterator[None]:
    """Keeps where it lies out of any message."""
    try:
        yield
    except FileError as fault:
        raise FileError(str(fault).replace(os.path.join(folder, ""), "")) from None


class FileStore:
    def __init__(self, path: str, encoding: str | None = None) -> None:
        self.name = self._path = path
        self._encoding, self._lang = encoding, language.get()  # which tells an encoding, whoever reads the game
        self._hidden = ""

    def read(self, to_change: bool = False) -> bytes:
        with _unnamed(self._hidden):
            if to_change:
                saving.check_writable(self._path)
            return read_bytes(self._path, saving.MAX_BYTES)

    def decoded(self, data: bytes) -> Decoded:
        with speaking(self._lang):
            return decode(self.name, data, self._encoding)

    def replace(self, old: bytes, new: bytes) -> bool:
        with _unnamed(self._hidden):
            return saving.replace(self._path, old, new)

    def create(self, data: bytes) -> None:
        with _unnamed(self._hidden):
            saving.create(self._path, data)

    def rules(self, name: str) -> RuleSet:
        """House rules lie beside the file itself. Failing that, beside a link to it."""
        if not name.lower().endswith(".toml"):
            return load_rules(name)
        own, links = os.path.dirname(without_link(self._path)), os.path.dirname(self._path)
        is_beside_link = not os.path.exists(os.path.join(own, name)) and os.path.exists(os.path.join(links, name))
        return load_rules(name, links if is_beside_link else own)


class ConfinedStore(FileStore):
    """A file of a `Folder`, whose messages do not say where that lies."""

    def __init__(self, path: str, folder: "Folder") -> None:
        super().__init__(path)
        self.name, self._folder, self._lang, self._hidden = folder.name_of(path), folder, folder.lang, folder.root

    def rules(self, name: str) -> RuleSet:
        return self._folder.rules(name, os.path.dirname(self._path))


def without_link(path: str) -> str:
    return os.path.realpath(path) if os.path.islink(path) else path


def is_nameable(rules: str) -> bool:
    return is_name(re.sub("[@+]", "-", rules)) and plain(rules) == rules and rules.isprintable()


def cannot_name(rules: str) -> SettingError:
    message = tr("A game file cannot name `{path}`. Use a path with no spaces or brackets.", path=rules)
    return SettingError("syntax", message)


def path_on_the_game_line(house_rules: str, folder: str | None) -> str | None:
    """From the game's folder, or from anywhere if that is not known. None if a game file can hold neither path."""
    parent, name = os.path.split(house_rules)
    paths = [os.path.join(os.path.realpath(parent), name)]
    with suppress(ValueError):  # on another drive
        paths.insert(1 if folder is None else 0, os.path.relpath(paths[0], os.path.realpath(folder or "")))
    return next(filter(is_nameable, (each.replace(os.sep, "/") for each in paths)), None)


def next_names(path: str) -> Iterator[str]:
    """After friday.txt come friday-2.txt and friday-3.txt. 2026-03-01.txt and table1.txt hold no count."""
    folder, name = os.path.split(path)
    stem, extension = os.path.splitext(name)
    counted = re.fullmatch("(.*?)(?<![0-9])([0-9]{1,3})", stem)
    if counted and not _NO_COUNT.search(stem):
        start, last, digits = counted[1], int(counted[2]), len(counted[2])
    else:
        start, last, digits = f"{stem}-", 1, 1
    return (os.path.join(folder, f"{start}{number:0{digits}}{extension}") for number in count(last + 1))


def free_name(name: str, is_taken: Callable[[str], bool]) -> str:
    return next(each for each in chain([name], next_names(name)) if not is_taken(each))


def is_put_away(path: str, folder: str) -> bool:
    return PUT_AWAY in path and PUT_AWAY in os.path.relpath(path, folder).split(os.sep)[:-1]


def starts_as_a_game(path: str) -> bool:
    """As a file that `game new` wrote does. It spares a season's files two slower looks."""
    if path.endswith(".txt") and os.path.isfile(path):
        with suppress(OSError), open(path, "rb", buffering=0) as file:
            return bool(re.match(rb"game rules:\w", file.read(16)))
    return False


def is_a_game_file(path: str, encoding: str | None = None) -> bool:
    """By its content. An editor's backup is passed over while the game that it was made of lies beside it."""
    for ending in (each for each in _BACKUPS if path.lower().endswith(each)):
        stem = path[: -len(ending)]
        if any(os.path.isfile(each) and is_a_game_file(each, encoding) for each in (stem, f"{stem}.txt")):
            return False
    try:
        lines = lines_in(path, islice(byte_blocks(path), _TELLING_BLOCKS), encoding)
        events = filter(is_event, islice(lines, MAX_LINES))
        first = list(islice(events, 1))
        return is_a_game(first) or is_a_game([*first, *events])  # `game rules:` tells at once
    except FileError:
        return False  # such as a picture


class Folder:
    """A `Shelf` on disk. Nothing outside it is read or written, whatever a name or a link says."""

    def __init__(self, path: str) -> None:
        self.root, self.lang = os.path.realpath(path), language.get()

    def _inside(self, name: str, beside: str = "") -> str | None:
        """The real path of an ordinary file that is within the folder, and not hidden."""
        if "\0" in name or os.path.isabs(name) or os.path.splitdrive(name)[0]:  # a network path is not even looked at
            return None
        with suppress(ValueError, OSError):
            real = os.path.realpath(os.path.join(beside or self.root, name))
            if not any(part.startswith(".") for part in self.name_of(real).split("/")) and os.path.isfile(real):
                return real
        return None

    def name_of(self, path: str) -> str:
        return os.path.relpath(path, self.root).replace(os.sep, "/")

    def _files(self) -> list[str]:
        """Each once, less any whose name is not text."""
        with _unnamed(self.root):
            paths = dict.fromkeys(self._inside(self.name_of(path)) for path in files_in(self.root))
        return [path for path in paths if path and path.encode(errors="ignore").decode() == path]

    def _is_a_game(self, path: str) -> bool:
        with speaking(self.lang):
            return starts_as_a_game(path) or is_a_game_file(path)

    def _games(self, paths: Iterator[str]) -> list[str]:
        return list(map(self.name_of, sorted(filter(self._is_a_game, paths), key=os.path.getmtime, reverse=True)))

    def games(self) -> list[str]:
        return self._games(path for path in self._files() if not is_put_away(path, self.root))

    def has_game(self, name: str) -> bool:
        path = None if ".." in name.replace("\\", "/").split("/") else self._inside(name)
        return path is not None and not is_put_away(path, self.root) and self._is_a_game(path)

    def is_taken(self, name: str) -> bool:
        return any(os.path.lexists(os.path.join(self.root, folder, name)) for folder in ("", PUT_AWAY))

    def put_away(self, name: str) -> str:
        if not (self.has_game(name) and (path := self._inside(name))):
            raise FileError(tr("There is no such game in this folder."))
        return self._moved(path, f"{PUT_AWAY}/{self.name_of(path)}").removeprefix(f"{PUT_AWAY}/")

    def put_away_games(self) -> list[str]:
        names = self._games(path for path in self._files() if self.name_of(path).startswith(f"{PUT_AWAY}/"))
        return [name.removeprefix(f"{PUT_AWAY}/") for name in names]

    def bring_back(self, name: str) -> str:
        if name not in self.put_away_games():
            raise FileError(tr("There is no such game in this folder."))
        return self._moved(os.path.join(self.root, PUT_AWAY, name), name)

    def _moved(self, path: str, name: str) -> str:
        target = free_name(os.path.normpath(os.path.join(self.root, name)), os.path.lexists)
        if os.path.realpath(target) != target:  # by way of a link, which may lead outside
            raise FileError(tr("{path} is not an ordinary file, so nothing was changed.", path=name))
        with _unnamed(self.root):
            try:
                os.makedirs(os.path.dirname(target), exist_ok=True)
                saving.create(target, b"")  # claims the name, since a rename overwrites
                try:
                    patiently(lambda: os.replace(path, target))
                except OSError:
                    os.unlink(target)
                    raise
            except OSError as fault:
                raise file_error(path, fault) from None
        return self.name_of(target)

    def store(self, name: str) -> Store:
        return ConfinedStore(self._inside(name) or os.path.join(self.root, name), self)

    def house_rules(self) -> list[str]:
        found = []
        for name in (self.name_of(path) for path in self._files() if path.lower().endswith(".toml")):
            with suppress(SettingError):
                self.rules(name)
                found.append(name)
        return found

    def rules(self, name: str, beside: str = "") -> RuleSet:
        """Why a file is no house rules would quote it, so the page is told only that it is none."""
        if not name.lower().endswith(".toml"):
            return load_rules(name)
        path = self._inside(name, beside)
        if path and path.lower().endswith(".toml"):
            with suppress(SettingError), speaking(self.lang):
                return load_rules(path)
        message = tr(
            "The house rules `{name}` are not in the served folder, or have a fault. `scorer rules {name}` says which.",
            name=name,
        )
        raise SettingError("missing", message)
