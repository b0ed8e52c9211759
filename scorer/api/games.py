"""Everything that a command, the page or a program can do with games."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from itertools import chain, count, product
from string import ascii_lowercase

from scorer.game import hints, totals
from scorer.game.header import read_date
from scorer.game.open_game import LineRefused, NothingToUndo, OpenGame, game_words, start
from scorer.game.replay import Stopped
from scorer.game.sheet import Replayed, sheet_of
from scorer.game.stores import (
    FileStore,
    Folder,
    MemoryStore,
    Shelf,
    is_a_game_file,
    is_put_away,
    next_names,
    without_link,
)
from scorer.inputs.arguments import checked_encoding, checked_language, checked_path
from scorer.inputs.files.folders import files_in
from scorer.inputs.files.reading import LINE_END, STDIN, byte_blocks, display_name, joined, stream_lines
from scorer.inputs.files.saving import MAX_BYTES
from scorer.inputs.house import load_rules
from scorer.inputs.logs.finding import log_format, peeked
from scorer.model.amounts import Amount
from scorer.model.errors import FileError, GameError, LogError, SettingError
from scorer.model.sheet import Reckoning, Season, Sheet, Standing, Stop
from scorer.notation.characters import plain
from scorer.notation.game_lines import is_event
from scorer.notation.values import fold, player_key, positive_amount
from scorer.notation.vocabulary import nearest
from scorer.regions.registry import DEFAULT, NAMES
from scorer.scoring.outcomes import refusal_of
from scorer.scoring.settings import read_options
from scorer.text.language import sentences, speaking, tr

# Beside what is defined here, a caller may use these.
__all__ = [
    "DEFAULT",
    "LINE_END",
    "NAMES",
    "STDIN",
    "Folder",
    "LineRefused",
    "NothingToUndo",
    "OpenGame",
    "Shelf",
    "fold",
    "is_event",
    "plain",
    "player_key",
]

Found = tuple[str, Replayed | GameError | FileError]


class Unsettled(GameError):
    """The fault of one game among several, which keeps them all from being settled."""

    def __init__(self, path: str, error: GameError) -> None:
        super().__init__(error.fault, error.line, error.text)
        self.path = path


def open_game(path: str | os.PathLike[str], *, lang: str = "en", encoding: str | None = None) -> OpenGame:
    """A game file that `scorer game new` started. It is read afresh at every call."""
    with speaking(checked_language(lang)):
        return OpenGame.existing(os.path.abspath(checked_path("path", path)), checked_encoding(encoding))


def table_size(rules: str, options: Mapping[str, str]) -> str:
    """Such as 4 or 2-8. Refuses wrong rules or options."""
    loaded = load_rules(rules)
    return loaded.variant(read_options(loaded, options)).table_size_text


def new_game(path: str, players: Sequence[str], rules: str, options: Mapping[str, str], day: str = "") -> Sheet:
    table_size(rules, options)
    if rules.lower().endswith(".toml"):  # as the game's own folder sees it
        folder, name = os.path.split(rules)
        with suppress(ValueError):  # on another drive
            beside = os.path.realpath(os.path.dirname(path))
            rules = os.path.relpath(os.path.join(os.path.realpath(folder), name), beside).replace(os.sep, "/")
    return start(FileStore(path), players, rules, options, day)


def next_game(last: OpenGame, day: str = "") -> tuple[str, Sheet]:
    """A new file beside this one, where its house rules are."""
    path = next(each for each in next_names(without_link(last.path)) if not os.path.lexists(each))
    return path, last.start_next(FileStore(path), day)


def stop_of(path: str, error: GameError) -> Stop:
    sheet = sheet_of(error.game) if isinstance(error, Stopped) else None
    return Stop(path, refusal_of(error.fault, error.text, error.line), isinstance(error, LineRefused), sheet)


def day_in(text: str) -> str:
    """Raises `ValueError`, as `rate_in` does."""
    return read_date(plain(text))


def rate_in(text: str) -> Amount:
    return positive_amount(plain(text))


def examples(file: OpenGame) -> tuple[list[list[str]], list[str]]:
    """Lines that this game takes, each beside its meaning; and advice on the rest."""
    game = file.replayed().game
    rows = [
        [hints.example_line(game.rules, line).format(*game.players), tr(help)] for line, help in hints.examples(game)
    ]
    return rows, hints.advice(game)


def completions(file: OpenGame, before: str) -> Iterable[str]:
    """What the word after this text may be."""
    return hints.completions(file.replayed().game, before)


def piped_lines() -> Iterator[str]:
    return (line for lines, _ in stream_lines(STDIN) for line in lines)


def _season(found: Iterable[Found], since: str, until: str, by_table_points: bool = False) -> Season:
    digests, faults = [], []
    for path, each in found:
        fault = next(iter(each.game.faults), None) if isinstance(each, Replayed) else each
        if fault:
            place = f"{path}:{fault.line}: " if isinstance(fault, GameError) else ""
            faults.append(tr("Not counted: {fault}", fault=place + str(fault)))
        elif isinstance(each, Replayed):
            digests.append(totals.digest_of(path, each.game))
    return totals.season(digests, since, until, by_table_points)._replace(faults=tuple(faults))


def _sound(found: Iterable[Found]) -> Iterator[totals.Digest]:
    """No money moves while any game has a fault."""
    for path, each in found:
        if isinstance(each, FileError):
            raise each
        if isinstance(each, GameError) or each.game.faults:
            raise Unsettled(path, each if isinstance(each, GameError) else each.game.faults[0])
        yield totals.digest_of(path, each.game)


def standing_of(name: str, season: Season) -> Standing:
    for each in season.standings:
        if player_key(each.player) == player_key(name):
            return each
    hint = nearest(name, (each.player for each in season.standings))
    raise SettingError("unknown-word", sentences(tr("{name} has no game that counts here.", name=name), hint))


class GameFiles:
    """Game files, logs and folders of them, opened one at a time. `rules` and `options` are for the logs."""

    def __init__(
        self,
        paths: Sequence[str],
        encoding: str | None = None,
        rules: str | None = None,
        options: Mapping[str, str] = {},
        note: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._paths, self._encoding, self._rules, self._options, self._note = paths, encoding, rules, options, note
        self.has_faults = self.has_unreadable = False  # of those opened so far

    def sheets(self) -> Iterator[tuple[str, Sheet | Stop | FileError]]:
        for path, each in self._found():
            if isinstance(each, GameError):
                yield path, stop_of(path, each)
            else:
                yield path, each.sheet() if isinstance(each, Replayed) else each

    def standings(self, since: str = "", until: str = "", by_table_points: bool = False) -> Season:
        return _season(self._found(), since, until, by_table_points)

    def settle(self, rate: Amount | None = None) -> Reckoning:
        """Raises `Unsettled`. A log that gives no game at all is left out, with a note."""

        def games() -> Iterator[Found]:
            for path, each in self._found():
                if isinstance(each, LogError):
                    self._note(tr("Not counted: {fault}", fault=each))
                else:
                    yield path, each

        return totals.reckoning(_sound(games()), rate)

    def _found(self) -> Iterator[Found]:
        for path, each in chain.from_iterable(map(self._opened, self._files())):
            if isinstance(each, Replayed):
                for remark in each.notes or ():
                    self._note(f"{display_name(path)}: {remark}")
            self.has_unreadable |= isinstance(each, FileError)
            self.has_faults |= not isinstance(each, Replayed) or bool(each.damage or each.game.faults)
            yield path, each

    def _files(self) -> Iterator[str]:
        for path in self._paths:
            if not os.path.isdir(path):
                yield path
            elif games := [each for each in files_in(path) if not is_put_away(each, path) and self._is_a_game(each)]:
                yield from games
            else:
                message = tr("{path}: this is a folder with no game files. `scorer game new` starts one.", path=path)
                raise FileError(message)

    def _is_a_game(self, path: str) -> bool:
        format = log_format(path, self._encoding)
        return format != "botzone" if format else os.path.isfile(path) and is_a_game_file(path, self._encoding)

    def _opened(self, path: str) -> Iterator[Found]:
        try:
            file = peeked(byte_blocks(path), self._encoding)
            if not file.format:
                if self._rules or self._options:
                    self._note(tr("{path} names its own rules, so --rules and -o are not used for it.", path=path))
                yield path, OpenGame(MemoryStore(path, joined(file.blocks, MAX_BYTES), self._encoding)).replayed()
                return
            from scorer.game.imported import games_in  # only a log needs its readers

            for name, log in games_in(path, file, self._encoding, self._rules, dict(self._options)):
                yield (
                    name,
                    log if isinstance(log, FileError) else Replayed(log.game, notes=log.notes, damage=log.damage),
                )
        except (GameError, FileError) as fault:
            yield path, fault


class Club:
    """The games on a shelf, as the page offers them."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self._starting = shelf, threading.Lock()

    def game(self, name: str) -> OpenGame | None:
        return OpenGame(self.shelf.store(name)) if self.shelf.has_game(name) else None

    def _found(self, names: Iterable[str]) -> Iterator[Found]:
        for name in names:
            try:
                yield name, OpenGame(self.shelf.store(name)).replayed()
            except (GameError, FileError) as fault:
                yield name, fault

    def sheets(self, names: Iterable[str]) -> Iterator[tuple[str, Sheet | None, str]]:
        """Of games on the shelf: each one's name, and its sheet or why it has none."""
        for name, each in self._found(names):
            yield (name, each.sheet(), "") if isinstance(each, Replayed) else (name, None, str(each))

    def standings(self, since: str = "", until: str = "") -> Season:
        return _season(self._found(self.shelf.games()), since, until)

    def settle(self, names: Iterable[str], rate: Amount | None = None) -> Reckoning:
        return totals.reckoning(_sound(self._found(names)), rate)

    def free_name(self) -> str:
        """Each table of a day has a letter, from the second on, and counts its own games after that."""
        letters = ("".join(each) for size in count() for each in product(ascii_lowercase[1:], repeat=size))
        return next(name for each in letters if not self.shelf.is_taken(name := f"{date.today()}{each}.txt"))

    def _starts_as(self, name: str, words: Sequence[str], players: Sequence[str]) -> bool:
        with suppress(GameError, FileError):
            if file := self.game(name):
                return file.setup(at_start=True) == ([*words], ["_".join(each.split()) for each in players])
        return False

    def start(self, offered: str, players: Sequence[str], rules: str, options: Mapping[str, str]) -> str:
        """`offered` was the free name when the form was shown. If it holds this very game, this is a second tap."""
        read_options(self.shelf.rules(rules), options)  # each is one value, so none can add a line or a word
        with self._starting:
            if self._starts_as(offered, game_words(rules, options), players):
                return offered
            name = self.free_name()
            start(self.shelf.store(name), players, rules, options)
        return name

    def start_next(self, last: OpenGame) -> str:
        """Whoever taps second joins the game that the first one started."""
        setup = last.setup()
        with self._starting:
            names = next_names(last.path)
            name = next(each for each in names if not self.shelf.is_taken(each) or self._starts_as(each, *setup))
            if not self.shelf.is_taken(name):
                last.start_next(self.shelf.store(name))
        return name
