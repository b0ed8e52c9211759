"""A game in a store: start it, read it, add a line, change one, take one back. Every other byte stays as it was."""

import os
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import accumulate, pairwise
from typing import NamedTuple, Self, TypeVar

from scorer.game.comeback import needs
from scorer.game.events import ALSO, WIN, numbered_lines, too_many_lines
from scorer.game.header import DATE, NumberedLine, is_a_game, no_game, opening_of, settings_in
from scorer.game.renaming import checked_name, renamed
from scorer.game.replay import Stopped, replay
from scorer.game.sheet import Replayed
from scorer.game.stores import FileStore, Store
from scorer.game.table import Game
from scorer.inputs.arguments import checked_text, wrong_type
from scorer.inputs.entries import PartlyHeard
from scorer.inputs.files.reading import LINE_END, Decoded
from scorer.inputs.files.saving import MAX_BYTES
from scorer.model.errors import FileError, GameChanged, GameError, HandError, SettingError
from scorer.model.phrases import later
from scorer.model.sheet import Comeback, Sheet
from scorer.notation.characters import plain
from scorer.notation.game_lines import first_field, is_event, is_name
from scorer.notation.parser import split_field
from scorer.rules.base import conflict
from scorer.text.display import tile_style
from scorer.text.language import language, speaking, tr

T = TypeVar("T")
Changes = Mapping[int, Sequence[str]]  # by a line's number, what takes its place; the number after the last adds

_LONGEST_REMEMBERED = 10_000  # characters


class NothingToUndo(FileError):
    pass


class LineRefused(GameError):
    """A fault in a change, and not in the game as it is stored."""

    @property
    def offer(self) -> str:
        """As much of a spoken line as was understood, to be mended; or nothing."""
        return self.fault.offer if isinstance(self.fault, PartlyHeard) else ""


class Snapshot(NamedTuple):
    """A store's content at one moment."""

    data: bytes
    content: Decoded

    @property
    def version(self) -> str:
        return sha256(self.data).hexdigest()[:16]

    @property
    def lines(self) -> list[str]:
        lines = LINE_END.split(self.content.text)
        return lines if lines[-1] else lines[:-1]

    def events(self) -> list[NumberedLine]:
        """Those below the `players` line."""
        lines = (each for each in enumerate(self.lines, 1) if is_event(each[1]))
        opening_of(lines)
        return list(lines)

    def spliced(self, changes: Changes) -> "Snapshot":
        """Raises `UnicodeError` if the encoding cannot hold a line."""
        old = self.content
        usual_end = (LINE_END.findall(old.text) or ["\n"])[-1]
        # A last line with no line end keeps having none, so that taking a change back restores the file exactly.
        lent = "" if old.text.endswith(("\n", "\r")) else usual_end
        whole = re.findall(f"[^\r\n]*(?:{LINE_END.pattern})", old.text + lent)
        # Cut the bytes themselves, since Big5 and Shift JIS have two codes for some characters.
        source = self.data + lent.encode(old.encoding)
        cuts = accumulate((len(line.encode(old.encoding)) for line in whole), initial=len(old.mark))
        parts = [(line, source[start:end]) for line, (start, end) in zip(whole, pairwise(cuts), strict=True)]
        parts.append(("", b""))
        for number, lines in changes.items():
            was, its_bytes = parts[number - 1]
            end = "".join(LINE_END.findall(was)) or usual_end
            ended = [line + end for line in lines]
            encoded = (its_bytes if line == was else line.encode(old.encoding) for line in ended)
            parts[number - 1] = "".join(ended), b"".join(encoded)
        text, body = "".join(text for text, _ in parts), b"".join(each for _, each in parts)
        if lent and text:
            last_end = LINE_END.findall(text)[-1]
            text, body = text.removesuffix(last_end), body.removesuffix(last_end.encode(old.encoding))
        data = old.mark + body if body.decode(old.encoding, "replace") == text else old.encoded(text)
        return Snapshot(data, old._replace(text=text))


@lru_cache(maxsize=128)
def _remembered(text: str, _language: str, _tile_style: str | None) -> Game:
    """Four phones ask for each version, and a save repeats its preview."""
    return replay(text)


_sheet_of = lru_cache(maxsize=4)(Replayed.sheet)  # one page may ask for it twice


class OpenGame:
    """Keeps nothing but its store, so the prompt, an editor and other programs may have the game open too.

    A change is safe by the time it returns. Its `expect` is the version of a sheet that must still be true.
    """

    def __init__(self, store: Store) -> None:
        self._store, self._lang = store, language.get()
        self.path = store.name

    @classmethod
    def existing(cls, path: str, encoding: str | None = None) -> Self:
        if not os.path.lexists(path):
            raise FileError(tr("{path}: there is no such file. Start it with `scorer game new`.", path=path))
        return cls(FileStore(path, encoding))

    def sheet(self) -> Sheet:
        with speaking(self._lang):
            return _sheet_of(self.replayed())

    def add(self, line: str, *, expect: str | None = None) -> Sheet:
        return self.put_back([line], expect)

    def edit(self, number: int, line: str | None = None, *, expect: str | None = None) -> Sheet:
        """Replaces that line, but for its comment, or with no `line` removes it. Every later line must still hold."""
        return self.swap(number, line, expect)[0]

    def insert(self, number: int, line: str, expect: str | None = None) -> Sheet:
        """Puts the line before the one with that number. Every later line must still hold."""
        return self._change(lambda old: self._inserted(old, number, line), expect)

    def rename(self, old: str, new: str, expect: str | None = None) -> Sheet:
        """Wherever the file means that player. Comments stay as they are."""
        return self._change(lambda now: self._renamed(now, old, new), expect)

    def text(self) -> str:
        with speaking(self._lang):
            return self.snapshot().content.text

    def restore(self, text: str, expect: str | None) -> Sheet:
        """Puts back a whole earlier `text()`, with any fault that it had, and so undoes any changes since."""

        def change(old: Snapshot) -> tuple[Snapshot, Sheet]:
            content = old.content._replace(text=checked_text(text, "text"))
            try:
                new = Snapshot(content.encoded(text), content)
            except UnicodeError:
                raise _not_encoded(old, 1, "") from None
            game, _, stop = self._outcome(new)
            if game is None or not is_a_game(new.lines):
                raise stop or no_game(1)
            return new, self._sheet_after(old, Replayed(game, new.version, (), stop))

        return self._change(change, expect)

    def undo(self, *, expect: str | None = None) -> str:
        """Takes out the last line that is not a comment, even a faulty one, and returns it."""
        return self.take_back(1, expect)[0][0]

    # The rest is for the prompt and the page, and no part of the library's promise.

    def snapshot(self, to_change: bool = False) -> Snapshot:
        data = self._store.read(to_change)
        if len(data) > MAX_BYTES:
            raise too_many_lines()
        return Snapshot(data, self._store.decoded(data))

    def replayed(self, once: Snapshot | None = None) -> Replayed:
        """One of a season's games is replayed `once`, and so is not worth remembering."""
        now = once or self.snapshot()
        try:
            return Replayed(replay(now.content.text, self._store.rules) if once else self._replay(now), now.version)
        except GameError as error:
            if error.code == "too-large" or is_a_game(now.lines):
                raise
            raise no_game(error.line) from None  # which quotes nothing

    def is_over(self) -> bool:
        """As far as the game can be played."""
        game = self._outcome(self.snapshot())[0]
        return game is not None and game.state.finished

    def comeback(self) -> Comeback:
        replayed = self.replayed()
        return Comeback(_sheet_of(replayed), tuple(needs(replayed.game)))

    def trial(self, line: str, number: int | None = None, inserts: bool = False) -> Sheet:
        """The sheet that adding the line, or putting it at or before that number, would give. Nothing is saved."""
        old, put = self._checked(None), self._inserted if inserts else self._edited
        return (self._added(old, [line]) if number is None else put(old, number, line))[1]

    def trial_rename(self, old: str, new: str) -> Sheet:
        return self._renamed(self._checked(None), old, new)[1]

    def swap(self, number: int, line: str | None, expect: str | None = None) -> tuple[Sheet, str]:
        """As `edit`, with the line that was there."""

        def change(old: Snapshot) -> tuple[Snapshot, tuple[Sheet, str]]:
            new, sheet = self._edited(old, number, line)
            return new, (sheet, old.lines[number - 1])

        return self._change(change, expect)

    def take_back(self, count: int, expect: str | None = None) -> tuple[list[str], str]:
        """The lines, and the version without them."""

        def change(old: Snapshot) -> tuple[Snapshot, tuple[list[str], str]]:
            if not (events := old.events()):
                raise NothingToUndo(tr("There is nothing to undo in {path}.", path=self.path))
            if count > len(events):
                message = later("`undo` counts back from the end, and there are only {count}. `edit N` changes line N.")
                raise NothingToUndo(tr(message, count=len(events)))
            new = old.spliced({number: () for number, _ in events[-count:]})
            with suppress(GameError):
                new = self._in_notation(new, self._replay(new))
            return new, ([text for _, text in events[-count:]], new.version)

        return self._change(change, expect)

    def put_back(self, lines: Sequence[str], expect: str | None = None) -> Sheet:
        return self._change(lambda old: self._added(old, lines), expect)

    def start_next(self, store: Store, day: str = "") -> Sheet:
        """A new game there, with these rules and those who sit at this table now."""
        return _created(store, *self.setup(), day)

    def setup(self, at_start: bool = False) -> tuple[list[str], list[str]]:
        """The words of the `game` line but its date, and those at the table."""
        game, opening = self.replayed().game, opening_of(numbered_lines(self.snapshot().content.text))
        written = settings_in(*opening.game)
        fields = sorted([*written.rules, *written.each_word()], key=lambda field: field[1])
        words = [text for text, _ in fields if split_field(text)[0].lower() not in (DATE.name, *DATE.aliases)]
        chairs = range(game.flow.players) if at_start or game.flow.length() else game.state.chairs
        return words, [game.players[player] for player in chairs]

    def _replay(self, snapshot: Snapshot) -> Game:
        text = snapshot.content.text
        if len(text) > _LONGEST_REMEMBERED or ".toml" in plain(text).lower():  # house rules may change meanwhile
            return replay(text, self._store.rules)
        return _remembered(text, language.get(), tile_style.get())

    def _checked(self, expect: str | None) -> Snapshot:
        old = self.snapshot(to_change=True)
        if expect is not None and checked_text(expect, "expect") != old.version:
            raise GameChanged(tr("{path} has changed, so nothing was saved. Read its sheet again.", path=self.path))
        if not is_a_game(old.lines):
            self.replayed()  # any other text is left alone
        return old

    def _change(self, change: Callable[[Snapshot], tuple[Snapshot, T]], expect: str | None) -> T:
        with speaking(self._lang):
            while True:
                old = self._checked(expect)
                new, result = change(old)
                if self._store.replace(old.data, new.data):
                    return result

    def _added(self, old: Snapshot, lines: Sequence[str]) -> tuple[Snapshot, Sheet]:
        number, lines = len(old.lines) + 1, [checked_text(line, "line").strip() for line in lines]
        for line in lines:
            if not is_event(line):
                raise _not_one_line(number, line)
        return self._with_lines(old, number, lines)

    def _edited(self, old: Snapshot, number: int, line: str | None) -> tuple[Snapshot, Sheet]:
        line, lines = "" if line is None else checked_text(line, "line").strip(), old.lines
        _check_number(number, line, len(lines), len(lines))
        if plain(line) in ("", "-"):
            return self._with_lines(old, number, [], self._next_winner_first(old, number))
        comment_at = plain(lines[number - 1]).find("#")
        if "#" not in plain(line) and comment_at >= 0:
            with_comment = self._with_lines(old, number, [f"{line}  {lines[number - 1][comment_at:]}"])
            if not (with_comment[1].read_as and self._was_spoken(old, number, comment_at)):
                return with_comment
        elif is_event(line) and plain(line).find("#") == len(line) - 1:  # an empty comment takes the old one away
            line = line[:-1].rstrip()
        return self._with_lines(old, number, [line])

    def _was_spoken(self, old: Snapshot, number: int, comment_at: int) -> bool:
        """Whether the line's comment is only what was said, which new words make false."""
        text = old.lines[number - 1]
        game = self._outcome(old.spliced({number: [text[comment_at + 1 :]]}))[0]
        return game is not None and game.read_as.get(number) == (text[:comment_at].strip(),)

    def _next_winner_first(self, old: Snapshot, number: int) -> Changes:
        """Without the first winner of a discard, the next one's `also` would join the hand before."""
        game, lines = self._outcome(old)[0], old.lines
        below = next((at for at in range(number + 1, len(lines) + 1) if is_event(lines[at - 1])), None)
        if game is None or below is None or not is_event(lines[number - 1]):
            return {}
        (gone, *_), (second, *rest) = (_notation_of(game, at, lines[at - 1]) for at in (number, below))
        if game.kinds.get(first_field(gone), WIN) is not WIN or game.kinds.get(first_field(second)) is not ALSO:
            return {}
        return {below: [re.sub(r"^[\s,，、]*[^\s,，、]+[\s,，、]*", "", second), *rest]}

    def _inserted(self, old: Snapshot, number: int, line: str) -> tuple[Snapshot, Sheet]:
        line, lines = checked_text(line, "line").strip(), old.lines
        _check_number(number, line, len(lines) + 1, len(lines))
        if not is_event(line):
            raise _not_one_line(number, line)
        if number <= (roster := opening_of(numbered_lines(old.content.text)).players[0]):
            message = tr("The hands come after the `players` line, which is line {line}.", line=roster)
            raise LineRefused(conflict(message), number, line)
        game = self._outcome(old)[0]
        for first, *others in (played.lines for played in game.history) if game else ():
            is_within = others and first.number < number <= others[-1].number
            if game and is_within and game.kinds.get(first_field(line)) is not ALSO:
                message = later("Lines {first} to {last} are the winners of one discard. Insert before or after them.")
                raise LineRefused(conflict(tr(message, first=first.number, last=others[-1].number)), number, line)
        return self._with_lines(old, number, [line], keeps=True)

    def _renamed(self, now: Snapshot, old: str, new: str) -> tuple[Snapshot, Sheet]:
        now = self._in_notation(now, self._replay(now))
        game, roster = self._replay(now), opening_of(numbered_lines(now.content.text)).players
        try:
            now = self._spliced(now, renamed(game, roster, checked_text(old, "old"), checked_text(new, "new")))
        except HandError as fault:
            raise LineRefused(fault.fault if isinstance(fault, GameError) else fault, *roster) from None
        after, faults, stop = self._outcome(now)
        if after is None or stop or after.read_as or len(faults) > len(game.faults) or _course(after) != _course(game):
            message = tr("`{name}` has a meaning of its own in a game file. Choose another name.", name=new)
            raise LineRefused(conflict(message), *roster)
        return now, Replayed(after, now.version).sheet()

    def _sheet_after(self, old: Snapshot, new: Replayed) -> Sheet:
        sheet, before = new.sheet(), self._outcome(old)[0]
        if before is None or before.state.finished == sheet.finished:
            return sheet
        return replace(sheet, ending="ended" if sheet.finished else "reopened")

    def _with_lines(
        self, old: Snapshot, number: int, lines: Sequence[str], below: Changes | None = None, keeps: bool = False
    ) -> tuple[Snapshot, Sheet]:
        """With these in the place of that line, or before it if it `keeps` it."""
        for line in filter(LINE_END.search, lines):
            raise _not_one_line(number, line)
        new = self._spliced(
            old, {number: [*lines, *old.lines[number - 1 : number]] if keeps else lines, **(below or {})}
        )
        game, faults, stop = self._outcome(new)
        if faults or stop:
            self._refuse_new_faults(old, range(number, number + len(lines)), keeps, faults, stop)
        if game is None:
            raise stop or no_game(number)
        spoken = game.read_as.get(number, ()) if lines else ()
        if game.read_as and not stop:
            new = self._in_notation(new, game)
            game = self._replay(new)
        return new, self._sheet_after(old, Replayed(game, new.version, spoken, stop))

    def _spliced(self, old: Snapshot, changes: Changes) -> Snapshot:
        with suppress(UnicodeError, FileError):
            new = old.spliced(changes)
            if not any(changes.values()) or self._store.decoded(new.data).text == new.content.text:
                return new
        raise _not_encoded(old, min(changes), "".join(changes[min(changes)][:1]))

    def _in_notation(self, old: Snapshot, game: Game) -> Snapshot:
        lines = old.lines
        return self._spliced(old, {number: _notation_of(game, number, lines[number - 1]) for number in game.read_as})

    def _outcome(self, snapshot: Snapshot) -> tuple[Game | None, list[GameError], GameError | None]:
        """The game as far as it goes, its marked lines, and the line that stops it."""
        try:
            return (game := self._replay(snapshot)), game.faults, None
        except Stopped as stop:
            return stop.game, stop.game.faults, stop
        except GameError as stop:
            return None, [], stop

    def _refuse_new_faults(
        self, old: Snapshot, new: range, keeps: bool, faults: list[GameError], stop: GameError | None
    ) -> None:
        """A fault that was there may stay, and so may one that lay hidden below the line which this change mends."""
        _, known, old_stop = self._outcome(old)
        left, grown = Counter(each.message for each in known), len(new) if keeps else len(new) - 1
        for fault in [*faults, stop] if stop else faults:
            if fault.line in new:
                raise LineRefused(fault.fault, fault.line, fault.text)
            line = fault.line if fault.line < new.start else fault.line - grown  # as the file numbers it now
            left[fault.message] -= 1
            if (old_stop and line > old_stop.line) or (fault is not stop and left[fault.message] >= 0):
                continue
            if old_stop and line == old_stop.line:
                raise old_stop
            if line < new.start:
                raise LineRefused(fault.fault, line, fault.text)
            message = tr("Line {line} would then fail: {why}", line=line, why=fault.message)
            raise LineRefused(HandError(fault.code, message, fault.column), line, fault.text)


def _notation_of(game: Game, number: int, text: str) -> list[str]:
    """Speech becomes a comment on its notation, whose meaning never changes."""
    if number not in game.read_as:
        return [text]
    first, *rest = game.read_as[number]
    return [f"{first}  # {text.strip()}", *rest]


def _course(game: Game) -> list[object]:
    """What happened, whatever the players are called."""
    return [(row.kind, row.after.scores, row.parties, [paid.amount for paid in row.transfers]) for row in game.history]


def _check_number(number: int, line: str, highest: int, count: int) -> None:
    if type(number) is not int:
        raise wrong_type("number", "int", number)
    if not 0 < number <= highest:
        message = tr("The file has lines 1 to {count}. The sheet shows each hand's number.", count=count)
        raise LineRefused(HandError("missing", message), number, line)


def _not_encoded(old: Snapshot, number: int, line: str) -> LineRefused:
    message = later("This file's encoding, {encoding}, cannot hold the line. Spell it another way.")
    return LineRefused(HandError("syntax", tr(message, encoding=old.content.encoding)), number, line)


def _not_one_line(number: int, line: str) -> LineRefused:
    return LineRefused(HandError("syntax", tr("Give one line, such as a win or `draw`.")), number, line)


def start(store: Store, players: Sequence[str], rules: str, options: Mapping[str, str], day: str = "") -> Sheet:
    """It is dated today, unless `day` says otherwise."""
    try:
        players = list(map(checked_name, players))
    except HandError as fault:
        raise SettingError(fault.code, fault.message) from None
    if not is_name(re.sub("[@+]", "-", rules)) or plain(rules) != rules or not rules.isprintable():
        message = tr("A game file cannot name `{path}`. Use a path with no spaces or brackets.", path=rules)
        raise SettingError("syntax", message)
    return _created(store, game_words(rules, options), players, day)


def game_words(rules: str, options: Mapping[str, str]) -> list[str]:
    return [f"rules:{rules}", *(f"{name}:{value}" for name, value in options.items())]


def _created(store: Store, words: Sequence[str], players: Sequence[str], day: str) -> Sheet:
    text = " ".join(["game", *words, f"date:{day or date.today()}"]) + f"\nplayers {' '.join(players)}\n"
    try:
        game = replay(text, store.rules)
        if game.faults:
            raise game.faults[0]
    except GameError as refusal:
        raise SettingError(refusal.code, refusal.message) from None
    store.create(text.encode())
    return Replayed(game, Snapshot(text.encode(), Decoded(text, "utf-8", b"")).version).sheet()
