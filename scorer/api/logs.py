"""Import game logs as game files."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from scorer.game.imported import Imported, games_in
from scorer.game.stores import cannot_name, path_on_the_game_line
from scorer.inputs.files import saving
from scorer.inputs.files.reading import STDIN, byte_blocks, decode, display_name, file_error, read_bytes
from scorer.inputs.house import load_rules
from scorer.inputs.logs.finding import peeked, with_logs_in_folders
from scorer.model.errors import FileError
from scorer.regions.registry import DEFAULT
from scorer.scoring.reader import read_options
from scorer.text.language import tr

_LARGEST_GAME = 1 << 20


class GameText(NamedTuple):
    source: str  # as a message names it
    text: str
    saved: str | None
    notes: list[str]
    is_damaged: bool


def import_logs(
    paths: Iterable[str], into: str | None, encoding: str | None, rules: str | None, options: Mapping[str, str]
) -> Iterator[tuple[str, GameText | FileError]]:
    """Each game or fault, after its name. With no `rules`, each log has its own."""
    read_options(load_rules(rules or DEFAULT), options)
    if rules and rules.lower().endswith(".toml") and not path_on_the_game_line(rules, into):
        raise cannot_name(rules)
    folder = None if into is None else _GameFolder(into)
    for path in with_logs_in_folders(paths, encoding):
        try:
            for name, game in games_in(path, peeked(byte_blocks(path), encoding), encoding, rules, options, into):
                if isinstance(game, FileError):
                    yield name, game
                    continue
                saved, notes = folder.save(name, game) if folder else (None, [])
                notes = [*game.game.notes, *notes]
                yield name, GameText(display_name(name), game.text, saved, notes, bool(game.game.damage))
        except FileError as fault:
            yield path, fault


def _content(text: str) -> list[str]:
    """What makes a game: its lines from `players` on, less comments. The user may have mended the `game` line."""
    lines = (" ".join(line.partition("#")[0].split()) for line in text[text.find("\nplayers ") :].splitlines())
    return list(filter(None, lines))


class _GameFolder:
    """Holds each game once, whatever its log was called."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._games: dict[tuple[str, ...], dict[str, list[str]]] = defaultdict(dict)  # by their first two lines
        for file in sorted(filter(Path.is_file, [*Path(path).glob("*.txt"), *Path(path).glob("*.md")])):
            with suppress(FileError):  # such a file is no game, and only its name is taken
                lines = _content(decode(str(file), read_bytes(str(file), _LARGEST_GAME)).text)
                self._games[tuple(lines[:2])][os.path.join(path, file.name)] = lines

    def save(self, log: str, game: Imported) -> tuple[str, list[str]]:
        """Where the game is, and any notes."""
        lines = _content(game.text)
        alike, has_tiles = self._games[tuple(lines[:2])], any(played.wins for played in game.game.history)
        for path, kept in alike.items():
            if kept == lines or (has_tiles and kept[: len(lines)] == lines):  # the user may have added a correction
                return path, [tr("This game is already in {path}, which is left as it is.", path=path)]
        shorter = [path for path, kept in alike.items() if lines[: len(kept)] == kept]
        # `a.xml.gz` gives `a.txt`, and then `a-2.txt`.
        stem = re.sub(r"(?i)(\.[a-z]{1,6})??(\.gz)?(#[0-9]+)?$", "", os.path.basename(log), count=1)
        stem = os.path.join(self._path, "game" if stem in ("", STDIN) else stem)
        numbered = (f"{stem}-{number}.txt" if number > 1 else f"{stem}.txt" for number in count(1))
        try:
            os.makedirs(self._path or os.curdir, exist_ok=True)
        except OSError as fault:
            raise file_error(self._path, fault) from None
        saving.create(path := next(each for each in numbered if not os.path.lexists(each)), game.text.encode())
        alike[path] = lines
        return path, [tr("{path} holds only the start of this game. Delete it.", path=each) for each in shorter]
