"""The games and house rules on one phone: a shelf in memory, whose changes the browser commits, and its copies."""

import io
import posixpath
import re
import time
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from scorer.api.rules import house_rules
from scorer.game.copies import Likeness, drifted, likeness_of
from scorer.game.header import is_a_game
from scorer.game.replay import replay
from scorer.game.stores import PUT_AWAY, Store, free_name
from scorer.inputs.files.reading import LINE_END, Decoded, decode
from scorer.inputs.files.saving import already_exists
from scorer.inputs.house import load_rules
from scorer.model.errors import FileError, GameError, SettingError
from scorer.model.phrases import later
from scorer.notation.characters import plain
from scorer.rules.ruleset import RuleSet
from scorer.scoring.reader import Reader
from scorer.text.language import tr

MAX_IMPORT_BYTES = 20 << 20
_AWAY = f"{PUT_AWAY}/"
_DRIFTED = later(
    "{name} seems to be {other} with other lines. It is put away, so that the game counts once. "
    "If it is the right one, bring it back and put the other away."
)


class Kept(NamedTuple):
    text: str
    touched: int  # milliseconds since 1970


def _is_rules(name: str) -> bool:
    return name.lower().endswith(".toml")


@lru_cache(maxsize=32)
def _rules_in(name: str, text: str) -> RuleSet:
    return load_rules(name, data=text.encode())


class PhoneStore:
    def __init__(self, name: str, shelf: "PhoneShelf") -> None:
        self.name, self._shelf = name, shelf

    def read(self, to_change: bool = False) -> bytes:
        return self._shelf.files[self.name].text.encode()

    def decoded(self, data: bytes) -> Decoded:
        return Decoded(data.decode(), "utf-8", b"")

    def replace(self, old: bytes, new: bytes) -> bool:
        if is_current := self.read() == old:
            self._shelf.write(self.name, new.decode())
        return is_current

    def create(self, data: bytes) -> None:
        if self.name in self._shelf.files:
            raise already_exists(self.name)
        self._shelf.write(self.name, data.decode())

    def rules(self, name: str) -> RuleSet:
        return self._shelf.rules(name, posixpath.dirname(self.name))


class PhoneShelf:
    """Its names are those of the files in a served folder. While it has a `fault`, every change is refused with it."""

    def __init__(self) -> None:
        self.files: dict[str, Kept] = {}
        self.fault = ""

    def write(self, name: str, text: str) -> None:
        if self.fault:
            raise FileError(tr(self.fault))
        latest = max((each.touched for each in self.files.values()), default=0)
        self.files[name] = Kept(text, max(int(time.time() * 1000), latest + 1))

    def _games(self) -> list[str]:
        return sorted((name for name in self.files if not _is_rules(name)), key=lambda name: -self.files[name].touched)

    def games(self) -> list[str]:
        return list(filter(self.has_game, self._games()))

    def put_away_games(self) -> list[str]:
        return [name.removeprefix(_AWAY) for name in self._games() if name.startswith(_AWAY)]

    def has_game(self, name: str) -> bool:
        return name in self.files and not _is_rules(name) and not name.startswith(_AWAY)

    def is_taken(self, name: str) -> bool:
        return name in self.files or _AWAY + name in self.files

    def put_away(self, name: str) -> str:
        return self._moved(name, _AWAY + name).removeprefix(_AWAY)

    def bring_back(self, name: str) -> str:
        return self._moved(_AWAY + name, name)

    def _moved(self, name: str, wanted: str) -> str:
        self.write(target := free_name(wanted, self.files.__contains__), self.files[name].text)
        del self.files[name]
        return target

    def store(self, name: str) -> Store:
        return PhoneStore(name, self)

    def house_rules(self) -> list[str]:
        """Only sound ones are ever written."""
        return sorted(filter(_is_rules, self.files))

    def rules(self, name: str, beside: str = "") -> RuleSet:
        """Files that were picked one by one have lost their folders, so `../club.toml` may lie beside its game."""
        if not _is_rules(name):
            return load_rules(name)
        for path in (name, posixpath.basename(name)):
            if kept := self.files.get(posixpath.normpath(posixpath.join(beside, path))):
                return _rules_in(posixpath.basename(name), kept.text)
        raise SettingError("missing", tr("The house rules `{name}` are not on this phone. Import them.", name=name))

    def make_rules(self, title: str, base: str, options: Mapping[str, str]) -> str:
        """Returns their file's name. Rules are never changed, since that would change the games played by them."""
        stem = re.sub(r"[\W_]+", "-", plain(title).removesuffix(".toml")).strip("-")[:40]
        if not stem:
            raise SettingError("syntax", tr("Give the house rules a name, such as Friday."))
        name, text = f"{stem}.toml", house_rules(Reader(self.rules(base), options).rules)
        _rules_in(name, text)
        if name not in self.files or self.files[name].text != text:  # or else this is a second tap
            self.store(name).create(text.encode())
        return name

    def archive(self) -> bytes:
        """Unpacked, it is a folder that the command line reads."""
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for name, kept in sorted(self.files.items(), key=lambda each: each[1].touched):
                entry = zipfile.ZipInfo(name, time.localtime(kept.touched / 1000)[:6])
                archive.writestr(entry, kept.text, zipfile.ZIP_DEFLATED)
        return data.getvalue()

    def take_in(self, picked: Iterable[tuple[str, bytes]]) -> list[tuple[bool, str]]:
        """Imports games, house rules and zip files of them. For each, whether all is well, and what became of it."""
        told: list[tuple[bool, str]] = []
        texts = list(_texts(picked, told))
        rules = [(name, text) for name, text in texts if _is_rules(name)]

        def clashes(folder: str) -> bool:
            return any(folder + name in self.files and not self._holds(folder + name, text) for name, text in rules)

        # Other rules of the same name would change the scores, so these games and theirs get a folder of their own.
        folder = free_name("imported", lambda each: clashes(f"{each}/")) + "/" if clashes("") else ""
        told += [self._take_rules(folder + name, text) for name, text in rules]
        known = {name: self._likeness(name, self.files[name].text) for name in self._games() if texts}
        return told + [self._take_game(folder, name, text, known) for name, text in texts if not _is_rules(name)]

    def _holds(self, name: str, text: str) -> bool:
        return name in self.files and _bare(self.files[name].text) == _bare(text)

    def _take_rules(self, name: str, text: str) -> tuple[bool, str]:
        if self._holds(name, text):
            return True, tr("{name} is here already.", name=name)
        try:
            _rules_in(posixpath.basename(name), text)
        except SettingError as fault:
            return False, fault.message
        self.write(name := free_name(name, self.is_taken), text)
        return True, tr("Imported {name}.", name=name)

    def _likeness(self, name: str, text: str) -> Likeness | None:
        with suppress(GameError):  # as when its house rules are yet to come
            return likeness_of(replay(text, self.store(name.removeprefix(_AWAY)).rules))
        return None

    def _have_drifted(self, old: Likeness, new: Likeness, name: str, text: str) -> bool:
        """One of them may have had a player renamed. Any two files may be copies here, so they go by such names."""
        changed = [(own, other) for own, other in zip(new.table, old.table, strict=False) if own != other]
        if len(changed) == 1 and new.table[0] == old.table[0]:
            own, other = changed[0]
            new = self._likeness(name, other.join(re.split(rf"(?i)\b{re.escape(own)}\b", text))) or new
        return new.table == old.table and (new == old or any(drifted({old: "game", new: "game (1)"}, ())))

    def _take_game(self, folder: str, path: str, text: str, known: dict[str, Likeness | None]) -> tuple[bool, str]:
        name, is_away = free_name(folder + path.removeprefix(_AWAY), self.is_taken), path.startswith(_AWAY)
        new, other = self._likeness(name, text), None
        for each, old in known.items():
            if (new and new == old) or self._holds(each, text):
                return True, tr("{name} is here already.", name=each)
            if old and new and not is_away and self.has_game(each) and self._have_drifted(old, new, name, text):
                other = each
        place = _AWAY + name if is_away or other else name
        self.write(place, text)
        known[place] = new
        if other:
            return False, tr(_DRIFTED, name=name, other=other)
        return True, tr("Imported {name}.", name=place)


@lru_cache(maxsize=4096)
def _bare(text: str) -> list[str]:
    """Whatever the comments, spaces and line ends."""
    return [line for each in LINE_END.split(text) if (line := "".join(each.partition("#")[0].split()))]


def _unpacked(name: str, data: bytes) -> list[tuple[str, bytes]]:
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:  # each kind of damage has its own error
        entries = [each for each in archive.infolist() if not re.search(r"(^|/)(\.[^./]|__MACOSX/|$)", each.filename)]
        if sum(each.file_size for each in entries) <= MAX_IMPORT_BYTES:
            return [(each.filename, archive.read(each)) for each in entries if each.filename[-4:].lower() != ".zip"]
    raise FileError(tr("{name} is damaged or too large. Unpack it, and import the games in it.", name=name))


def _texts(picked: Iterable[tuple[str, bytes]], told: list[tuple[bool, str]]) -> Iterator[tuple[str, str]]:
    """The games and house rules among these files. Why each other one is left out is added to `told`."""
    for path, data in picked:
        name = "/".join(part for part in re.split(r"[/\\]", path) if part.strip(".")) or "game.txt"
        try:
            if name.lower().endswith(".zip"):
                if not (inside := _unpacked(name, data)):
                    raise FileError(tr("{name} holds no game.", name=name))
                yield from _texts(inside, told)
                continue
            text = decode(name, data).text
            if not (_is_rules(name) or is_a_game(LINE_END.split(text))):
                raise FileError(tr("{name} is neither a game nor house rules, so it was left out.", name=name))
            yield name, text
        except FileError as fault:
            told.append((False, str(fault)))
