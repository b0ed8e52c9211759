"""Everything that a command, the page or a program can do with games."""

import os
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from datetime import date
from functools import cache, partial
from itertools import chain, count, islice, product
from string import ascii_lowercase
from typing import NamedTuple

from scorer.game import hints, stores, totals
from scorer.game.editing import LineRefused, NoSuchPlayer, NothingToUndo, Snapshot
from scorer.game.header import read_date
from scorer.game.open_game import OpenGame, game_words, start
from scorer.game.replay import Stopped
from scorer.game.sheet import sheet_of
from scorer.game.stores import FileStore, Folder, Shelf, free_name, next_names
from scorer.game.table import Game
from scorer.game.totals import Digest, Unsettled, Unsound
from scorer.inputs.arguments import wrong_value
from scorer.inputs.files.folders import files_in
from scorer.inputs.files.reading import LINE_END, STDIN, byte_blocks, display_name, joined, lines_in
from scorer.inputs.files.saving import MAX_BYTES
from scorer.inputs.house import load_rules
from scorer.inputs.logs.finding import log_format, peeked
from scorer.model.amounts import Amount
from scorer.model.errors import FileError, GameError, SettingError
from scorer.model.sheet import Reckoning, Season, Sheet, Standing, Stop
from scorer.notation.characters import plain
from scorer.notation.game_lines import is_event
from scorer.notation.values import fold, player_key, positive_amount, stored_name
from scorer.notation.vocabulary import nearest
from scorer.regions.registry import NAMES
from scorer.scoring.outcomes import refusal_of
from scorer.scoring.reader import read_options
from scorer.text.language import is_chinese, language, local_name, sentences, tr

# Beside what is defined here, a caller may use these.
__all__ = [
    "LINE_END",
    "Folder",
    "LineRefused",
    "NothingToUndo",
    "OpenGame",
    "Shelf",
    "Snapshot",
    "Unsettled",
    "fold",
    "is_event",
    "plain",
    "player_key",
]

Found = tuple[str, Game | GameError | FileError]
_Note = Callable[[str], None]

_FILES_A_TASK = 25


def rules_in_words(name: str) -> str:
    """What a reader would type for a rule set: in Chinese, its Chinese name."""
    return local_name(load_rules(name).preset.names) if is_chinese() and name in NAMES else name


def table_size(rules: str, options: Mapping[str, str]) -> str:
    """Such as 4 or 2-8. Refuses wrong rules or options."""
    loaded = load_rules(rules)
    return loaded.variant(read_options(loaded, options)).table_size_text


def new_game(path: str, players: Sequence[str], rules: str, options: Mapping[str, str], day: str = "") -> Sheet:
    table_size(rules, options)
    is_house = rules.lower().endswith(".toml")
    if not (name := stores.path_on_the_game_line(rules, os.path.dirname(path)) if is_house else load_rules(rules).name):
        raise stores.cannot_name(rules)
    return start(FileStore(path), game_words(name, options), players, day)


def next_game(last: OpenGame, day: str = "") -> tuple[str, Sheet]:
    """A new file beside this one, where its house rules are."""
    path = free_name(stores.without_link(last.path), os.path.lexists)
    return path, start(FileStore(path), *last.setup(), day)


def stop_of(path: str, error: GameError) -> Stop:
    path = error.path if isinstance(error, Unsettled) else path
    sheet = sheet_of(error.game) if isinstance(error, Stopped) else None
    return Stop(path, refusal_of(error.fault, error.text, error.line), isinstance(error, LineRefused), sheet)


def day_in(text: str, name: str = "date") -> str:
    """Empty stays empty. A refusal calls it by that `name`, as one of `rate_in` does."""
    with suppress(ValueError):
        return text and read_date(plain(text))
    raise wrong_value(name, tr("a date, such as {example}", example="2026-03-01"))


def rate_in(text: str, name: str = "rate") -> Amount:
    with suppress(ValueError):
        return positive_amount(plain(text))
    raise wrong_value(name, tr("a number above 0 with at most four decimals, such as 0.5"))


def examples(file: OpenGame) -> tuple[list[list[str]], list[str]]:
    return hints.help_on(file.snapshot().game())


def completions(file: OpenGame, before: str) -> Iterable[str]:
    """What the word after this text may be."""
    return hints.completions(file.snapshot().game(), before)


def piped_lines() -> Iterator[str]:
    return lines_in(STDIN, byte_blocks(STDIN))


def rename_in(paths: Sequence[str], old: str, new: str, encoding: str | None) -> list[tuple[str, Sheet]]:
    """In each of these games, or folders of them, that has the player. If one refuses, none is changed."""
    ready: dict[str, tuple[OpenGame, Snapshot]] = {}
    absent = []
    for path in GameFiles(paths, encoding, takes_logs=False).files():
        file = OpenGame.existing(path, encoding)
        try:
            (before := file.to_change()).renamed(old, new)
            ready.setdefault(os.path.realpath(path), (file, before))
        except GameError as error:
            if not isinstance(error.fault, NoSuchPlayer):
                raise Unsettled(path, error) from None
            absent.append(Unsettled(path, error))
    if not ready:
        raise absent[0]
    done = []
    with ExitStack() as undoing:
        for file, before in ready.values():
            done.append((file.path, sheet := file.rename(old, new, before.version)))
            undoing.callback(file.restore, before.content.text, sheet.version)
        undoing.pop_all()
    return done


def standing_of(name: str, season: Season) -> Standing:
    for each in season.standings:
        if player_key(each.player) == player_key(name):
            return each
    hint = nearest(name, (each.player for each in season.standings))
    raise SettingError("unknown-word", sentences(tr("{name} has no game that counts here.", name=name), hint))


def _opened(
    encoding: str | None, rules: str | None, options: Mapping[str, str], path: str, note: _Note
) -> Iterator[Found]:
    try:
        file = peeked(byte_blocks(path), encoding)
        if not file.format:
            if rules or options:
                note(tr("{path} names its own rules, so --rules and -o are not used for it.", path=path))
            now = Snapshot(FileStore(path, encoding), joined(file.blocks, MAX_BYTES))
            yield path, now.game(once=True)
            return
        from scorer.game.imported import games_in  # only a log needs its readers

        for name, log in games_in(path, file, encoding, rules, options):
            if isinstance(log, FileError):
                yield name, log
                continue
            for remark in log.game.notes:
                note(f"{display_name(name)}: {remark}")
            yield name, log.game
    except (GameError, FileError) as fault:
        yield path, fault


def _digested(
    opened: Callable[[str, _Note], Iterator[Found]], paths: list[str]
) -> tuple[list[str], list[Digest | Unsound]]:
    notes: list[str] = []
    return notes, [totals.digest_of(*found) for path in paths for found in opened(path, notes.append)]


class GameFiles:
    """Game files, logs and folders of them, opened one at a time. `rules` and `options` are for the logs."""

    def __init__(
        self,
        paths: Sequence[str],
        encoding: str | None = None,
        rules: str | None = None,
        options: Mapping[str, str] = {},
        note: _Note = lambda _: None,
        takes_logs: bool = True,
    ) -> None:
        self._paths, self._encoding, self._note, self._takes_logs = paths, encoding, note, takes_logs
        self._opened = partial(_opened, encoding, rules, dict(options))
        self.has_faults = self.has_unreadable = False  # of those opened so far

    def sheets(self) -> Iterator[tuple[str, Sheet | Stop | FileError]]:
        for path, each in (found for file in self.files() for found in self._opened(file, self._note)):
            self.has_unreadable |= isinstance(each, FileError)
            self.has_faults |= not isinstance(each, Game) or bool(each.damage or each.faults)
            if isinstance(each, GameError):
                yield path, stop_of(path, each)
            else:
                yield path, sheet_of(each) if isinstance(each, Game) else each

    def standings(
        self, since: str = "", until: str = "", by_table_points: bool = False, spreads: bool = False
    ) -> Season:
        """It `spreads` a long season over processes only if asked, since a program must be written to allow them."""
        return totals.season(self._digests(spreads), since, until, by_table_points)

    def settle(self, rate: Amount | None = None, since: str = "", until: str = "") -> Reckoning:
        """Raises `Unsettled` or `FileError`."""
        return totals.reckoning(self._digests(False), rate, since, until)

    def _digests(self, spreads: bool) -> Iterator[Digest | Unsound]:
        from scorer.inputs.chunks import spread  # which one game never waits for

        files = self.files()
        first, rest = list(islice(files, _FILES_A_TASK)), iter(lambda: list(islice(files, _FILES_A_TASK)), [])
        has_no_pipe = all(os.path.isdir(path) or os.path.isfile(path) for path in self._paths)
        jobs = None if spreads and has_no_pipe and len(first) == _FILES_A_TASK else 1
        # The first task loads the rules before any worker starts, so it has only one file.
        tasks = chain([first[:1], first[1:]], rest)
        for notes, digests in spread(partial(_digested, self._opened), tasks, len, 1, jobs):
            for remark in notes:
                self._note(remark)
            for each in digests:
                self.has_unreadable |= isinstance(each, Unsound) and isinstance(each.fault, FileError)
                self.has_faults |= isinstance(each, Unsound) or bool(each.damage)
                yield each

    def files(self) -> Iterator[str]:
        for path in self._paths:
            if not os.path.isdir(path):
                yield path
                continue
            games = (each for each in files_in(path) if not stores.is_put_away(each, path) and self._is_a_game(each))
            if not (first := next(games, None)):
                message = tr("{path}: this is a folder with no game files. `scorer game new` starts one.", path=path)
                raise FileError(message)
            yield from chain([first], games)

    def _is_a_game(self, path: str) -> bool:
        if stores.starts_as_a_game(path):
            return True
        if format := log_format(path, self._encoding):
            return self._takes_logs and format != "botzone"
        return os.path.isfile(path) and stores.is_a_game_file(path, self._encoding)


class _Summary(NamedTuple):
    source: Hashable  # what it was made from
    digest: Digest | Unsound
    sheet: Sheet | None  # with no rows


class Club:
    """The games on a shelf, as the page offers them."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self._starting = shelf, threading.Lock()
        self._known: dict[str, _Summary] = {}  # by name

    def game(self, name: str) -> OpenGame | None:
        return OpenGame(self.shelf.store(name)) if self.shelf.has_game(name) else None

    def sheets(self, names: Iterable[str]) -> Iterator[tuple[str, Sheet | None, str]]:
        """Of games on the shelf: each one's name, its sheet less the rows, and any fault."""
        for _, digest, sheet in self._summaries(names):
            yield digest.path, sheet, str(digest.fault) if isinstance(digest, Unsound) else ""

    def standings(self, since: str = "", until: str = "") -> Season:
        return totals.season((each.digest for each in self._summaries(self.shelf.games())), since, until)

    def settle(self, names: Iterable[str], rate: Amount | None = None) -> Reckoning:
        return totals.reckoning((each.digest for each in self._summaries(names)), rate)

    def _summaries(self, names: Iterable[str]) -> Iterator[_Summary]:
        """A game is replayed again only if it, any house rules or the reader's language has changed."""
        houses = cache(self._houses)
        for name in names:
            source: Hashable = None
            try:
                now = OpenGame(self.shelf.store(name)).snapshot()
                source = now.version, language.get(), now.may_have_house_rules and houses()
                if name not in self._known or self._known[name].source != source:
                    game = now.game(once=True)
                    self._known[name] = _Summary(source, totals.digest_of(name, game), sheet_of(game, has_rows=False))
            except (GameError, FileError) as fault:
                self._known[name] = _Summary(source, totals.digest_of(name, fault), None)
            yield self._known[name]

    def _houses(self) -> str:
        houses = {name: self.shelf.rules(name) for name in self.shelf.house_rules()}
        return repr([(name, its.name, its.options, its.house_values) for name, its in houses.items()])

    def free_name(self) -> str:
        """Each table of a day has a letter, from the second on, and counts its own games after that."""
        letters = ("".join(each) for size in count() for each in product(ascii_lowercase[1:], repeat=size))
        return next(name for each in letters if not self.shelf.is_taken(name := f"{date.today()}{each}.txt"))

    def _starts_as(self, name: str, words: Sequence[str], players: Sequence[str]) -> bool:
        with suppress(GameError, FileError):
            if file := self.game(name):
                return file.setup(at_start=True) == ([*words], list(map(stored_name, players)))
        return False

    def start(self, offered: str, players: Sequence[str], rules: str, options: Mapping[str, str]) -> str:
        """`offered` was the free name when the form was shown. If it holds this very game, this is a second tap."""
        read_options(self.shelf.rules(rules), options)  # each is one value, so none can add a line or a word
        words = game_words(rules, options)
        with self._starting:
            if self._starts_as(offered, words, players):
                return offered
            name = self.free_name()
            start(self.shelf.store(name), words, players)
        return name

    def start_next(self, last: OpenGame) -> str:
        """Whoever taps second joins the game that the first one started."""
        setup = last.setup()
        with self._starting:
            names = next_names(last.path)
            name = next(each for each in names if not self.shelf.is_taken(each) or self._starts_as(each, *setup))
            if not self.shelf.is_taken(name):
                start(self.shelf.store(name), *setup)
        return name
