"""A game's text at one moment, and what each change makes of it. Every other byte stays as it was."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import accumulate, pairwise

from scorer.game.events import ALSO, GAME, HEADER, WIN, Line, fences_in, numbered_lines, parse_line, too_many_lines
from scorer.game.header import RATE, Opening, check_name, checked_name, is_a_game, no_game, opening_of, settings_but
from scorer.game.replay import Stopped, replay
from scorer.game.sheet import sheet_of
from scorer.game.stores import Store
from scorer.game.table import Game
from scorer.inputs.arguments import checked_text, wrong_type
from scorer.inputs.entries import PartlyHeard
from scorer.inputs.files.reading import LINE_END, Decoded
from scorer.inputs.files.saving import MAX_BYTES
from scorer.model.amounts import Amount
from scorer.model.errors import FileError, GameError, HandError
from scorer.model.phrases import later
from scorer.model.rows import Numbered
from scorer.model.sheet import Sheet
from scorer.notation.characters import column_in, plain
from scorer.notation.game_lines import first_field, is_event, is_name
from scorer.notation.parser import terminal
from scorer.notation.values import fold, player_key, stored_name
from scorer.notation.vocabulary import DEALS_IN, nearest
from scorer.rules.base import conflict
from scorer.rules.lines import REPLACE
from scorer.text.display import shown_name, tile_style
from scorer.text.language import language, listed, sentences, tr

Changes = Mapping[int, Sequence[str]]  # by a line's number, what takes its place; the number after the last adds

_LONGEST_REMEMBERED = 10_000  # characters


class NothingToUndo(FileError):
    pass


class NoSuchPlayer(HandError):
    pass


class LineRefused(GameError):
    """A fault in a change, and not in the game as it is stored."""

    @property
    def offer(self) -> str:
        """As much of a spoken line as was understood, to be mended; or nothing."""
        return self.fault.offer if isinstance(self.fault, PartlyHeard) else ""


@lru_cache(maxsize=128)
def _remembered(text: str, _language: str, _tile_style: str | None) -> Game:
    """Four phones ask for each version, and a save repeats its preview."""
    return replay(text)


class Snapshot:
    """Each change gives another snapshot, and saves nothing."""

    def __init__(self, store: Store, data: bytes, content: Decoded | None = None) -> None:
        if len(data) > MAX_BYTES:
            raise too_many_lines()
        self._store, self.data, self.content = store, data, content or store.decoded(data)
        self.version = sha256(data).hexdigest()[:16]
        self.read_as: Sequence[str] = ()  # the notation of the line just entered, if that was speech

    @cached_property
    def lines(self) -> list[str]:
        lines = LINE_END.split(self.content.text)
        return lines if lines[-1] else lines[:-1]

    def events(self) -> list[Numbered]:
        """Those below the `players` line."""
        fences = fences_in(self.lines)
        lines = ((number, line) for number, line in enumerate(self.lines, 1) if is_event(line) and number not in fences)
        opening_of(lines)
        return list(lines)

    def game(self, once: bool = False) -> Game:
        """One of a season's games is replayed `once`, and so is not worth remembering."""
        try:
            return self._replay(once)
        except GameError as error:
            if error.code == "too-large" or is_a_game(self.lines):
                raise
            raise no_game(error.line) from None  # which quotes nothing

    @cached_property
    def outcome(self) -> tuple[Game | None, GameError | None]:
        """The game as far as it goes, and the line that stops it."""
        try:
            return self._replay(), None
        except GameError as stop:
            return stop.game if isinstance(stop, Stopped) else None, stop

    @property
    def may_have_house_rules(self) -> bool:
        """Which can change while the text does not."""
        return ".toml" in plain(self.content.text).lower()

    def _replay(self, once: bool = False) -> Game:
        text = self.content.text
        if once or len(text) > _LONGEST_REMEMBERED or self.may_have_house_rules:
            return replay(text, self._store.rules)
        return _remembered(text, language.get(), tile_style.get())

    @property
    def is_over(self) -> bool:
        game = self.outcome[0]
        return game is not None and game.state.finished

    def sheet_after(self, old: "Snapshot") -> Sheet:
        game, stop = self.outcome
        assert game  # or else the change was refused
        sheet = replace(sheet_of(game, self.version, stop), read_as="\n".join(self.read_as) or None)
        if old.outcome[0] is None or old.is_over == self.is_over:
            return sheet
        return replace(sheet, ending="ended" if self.is_over else "reopened")

    def added(self, *lines: str) -> "Snapshot":
        return self._with_lines(self.end(), [_one_event(self.end(), line) for line in lines], {}, keeps=True)

    def inserted(self, number: int, line: str) -> "Snapshot":
        self._check_number(number, line := checked_text(line, "line").strip(), len(self.lines) + 1)
        _one_event(number, line)
        if number <= (roster := self.opening().players[0]):
            message = tr("The hands come after the `players` line, which is line {line}.", line=roster)
            raise LineRefused(conflict(message), number, line)
        if (game := self.outcome[0]) and game.kinds.get(first_field(line)) is not ALSO:
            for first, last in ((each.line.number, each.lines[-1].number) for each in game.history):
                if first < number <= last:
                    told = later("Lines {first} to {last} are the winners of one discard. Insert before or after them.")
                    raise LineRefused(conflict(tr(told, first=first, last=last)), number, line)
        return self._with_lines(min(number, self.end()), [line], {}, keeps=True)

    def edited(self, number: int, line: str | None) -> "Snapshot":
        line = "" if line is None else checked_text(line, "line").strip()
        self._check_number(number, line, len(self.lines))
        if plain(line) in ("", "-"):
            return self._with_lines(number, [], self._next_winner_first(number))
        comment_at = plain(self.lines[number - 1]).find("#")
        if "#" not in plain(line) and comment_at >= 0:
            with_comment = self._with_lines(number, [f"{line}  {self.lines[number - 1][comment_at:]}"], {})
            if not (with_comment.read_as and self._was_spoken(number, comment_at)):
                return with_comment
        elif is_event(line) and plain(line).find("#") == len(line) - 1:  # an empty comment takes the old one away
            line = line[:-1].rstrip()
        return self._with_lines(number, [line], {})

    def at_rate(self, rate: Amount | None) -> "Snapshot":
        """With the `game` line stating it, so that a copy settles as this one does."""
        if rate is None or rate == self.game().rate:
            return self
        line = self.opening().game
        return self.edited(line[0], " ".join([GAME.keyword, *settings_but(RATE, line), f"{RATE.name}:{rate}"]))

    def renamed(self, old: str, new: str) -> "Snapshot":
        now, roster = self._in_notation(), self.opening().players
        game = now._replay()
        try:
            now = now._with(_renaming(game, roster, checked_text(old, "old"), checked_text(new, "new")))
        except HandError as fault:
            raise LineRefused(fault.fault if isinstance(fault, GameError) else fault, *roster) from None
        after, stop = now.outcome
        if (
            not after
            or stop
            or after.read_as
            or len(after.faults) > len(game.faults)
            or _course(after) != _course(game)
        ):
            message = tr("`{name}` has a meaning of its own in a game file. Choose another name.", name=new)
            raise LineRefused(conflict(message), *roster)
        return now

    def restored(self, text: str) -> "Snapshot":
        content = self.content._replace(text=checked_text(text, "text"))
        try:
            new = Snapshot(self._store, content.encoded(text), content)
        except UnicodeError:
            raise self._not_encoded(1, "") from None
        game, stop = new.outcome
        if game is None or not is_a_game(new.lines):
            raise stop or no_game(1)
        return new

    def without_last(self) -> "Snapshot":
        if not (events := self.events()):
            raise NothingToUndo(tr("There is nothing to undo in {path}.", path=self._store.name))
        new = self.spliced({events[-1][0]: ()})
        with suppress(GameError):
            return new._in_notation()
        return new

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
        return Snapshot(self._store, data, old._replace(text=text))

    def end(self) -> int:
        """The number that an added line gets."""
        return max(fences_in(self.lines), default=len(self.lines) + 1)

    def opening(self) -> Opening:
        return opening_of(numbered_lines(self.content.text))

    def line(self, number: int) -> str:
        self._check_number(number, "", len(self.lines))
        return self.lines[number - 1]

    def _check_number(self, number: int, line: str, highest: int) -> None:
        if type(number) is not int:
            raise wrong_type("number", "int", number)
        if not 0 < number <= highest:
            message = tr("The file has lines 1 to {count}. The sheet shows each hand's number.", count=len(self.lines))
            raise LineRefused(HandError("missing", message), number, line)

    def _was_spoken(self, number: int, comment_at: int) -> bool:
        """Whether the line's comment is only what was said, which new words make false."""
        text = self.lines[number - 1]
        game = self.spliced({number: [text[comment_at + 1 :]]}).outcome[0]
        return game is not None and game.read_as.get(number) == (text[:comment_at].strip(),)

    def _next_winner_first(self, number: int) -> Changes:
        """Without the first winner of a discard, the next one's `also` would join the hand before."""
        game, lines = self.outcome[0], self.lines
        below = next((at for at in range(number + 1, len(lines) + 1) if is_event(lines[at - 1])), None)
        if game is None or below is None or not is_event(lines[number - 1]):
            return {}
        (gone, *_), (second, *rest) = self._notation_of(game, number), self._notation_of(game, below)
        if game.kinds.get(first_field(gone), WIN) is not WIN or game.kinds.get(first_field(second)) is not ALSO:
            return {}
        return {below: [re.sub(r"^[\s,，、]*[^\s,，、]+[\s,，、]*", "", second), *rest]}

    def _with_lines(self, number: int, lines: Sequence[str], below: Changes, keeps: bool = False) -> "Snapshot":
        """With these in the place of that line, or before it if it `keeps` it."""
        for line in filter(LINE_END.search, lines):
            raise _not_one_line(number, line)
        new = self._with({number: [*lines, *self.lines[number - 1 : number]] if keeps else lines, **below})
        game, stop = new.outcome
        if stop or (game and game.faults):
            self._refuse_new_faults(new, range(number, number + len(lines)), keeps)
        if game is None:
            raise stop or no_game(number)
        new = new if stop else new._in_notation()
        new.read_as = game.read_as.get(number, ()) if lines else ()
        return new

    def _with(self, changes: Changes) -> "Snapshot":
        with suppress(UnicodeError, FileError):
            new = self.spliced(changes)
            if not any(changes.values()) or self._store.decoded(new.data).text == new.content.text:
                return new
        raise self._not_encoded(min(changes), "".join(changes[min(changes)][:1]))

    def _not_encoded(self, number: int, line: str) -> LineRefused:
        message = later("This file's encoding, {encoding}, cannot hold the line. Spell it another way.")
        return LineRefused(HandError("syntax", tr(message, encoding=self.content.encoding)), number, line)

    def _in_notation(self) -> "Snapshot":
        game = self._replay()
        return (
            self._with({number: self._notation_of(game, number) for number in game.read_as}) if game.read_as else self
        )

    def _notation_of(self, game: Game, number: int) -> list[str]:
        """Speech becomes a comment on its notation, whose meaning never changes."""
        if number not in game.read_as:
            return [self.lines[number - 1]]
        first, *rest = game.read_as[number]
        return [f"{first}  # {self.lines[number - 1].strip()}", *rest]

    def _refuse_new_faults(self, after: "Snapshot", new: range, keeps: bool) -> None:
        """A fault that was there may stay, and so may one that lay hidden below the line which this change mends."""
        (old_game, old_stop), (game, stop) = self.outcome, after.outcome
        left = Counter(each.message for each in old_game.faults) if old_game else Counter[str]()
        grown = len(new) if keeps else len(new) - 1
        for fault in filter(None, [*(game.faults if game else ()), stop]):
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


def _not_one_line(number: int, line: str) -> LineRefused:
    return LineRefused(HandError("syntax", tr("Give one line, such as a win or `draw`.")), number, line)


def _one_event(number: int, line: str) -> str:
    if not is_event(line := checked_text(line, "line").strip()):
        raise _not_one_line(number, line)
    return line


def _course(game: Game) -> list[object]:
    """What happened, whatever the players are called."""
    return [(row.kind, row.after.scores, row.parties, [paid.amount for paid in row.transfers]) for row in game.history]


def _renaming(game: Game, roster: Numbered, old: str, new: str) -> Changes:
    """Wherever a line means that player: `Dora`, but not `dora:1`. `game` was replayed from notation alone."""
    lines = [parse_line(*roster, HEADER), *(line for each in game.history for line in each.lines)]
    guests = (line.arguments[1][0] for line in lines if line.kind is REPLACE)  # a lent seat has no score of its own
    names = {player_key(name): name for name in (*guests, *game.players)}
    key, new = player_key(stored_name(old)), checked_name(new)
    if key not in names:
        message = tr(
            "`{name}` is not one of the players: {names}.", name=old, names=listed(map(shown_name, game.players))
        )
        raise NoSuchPlayer("unknown-word", sentences(message, nearest(old, game.players)))
    if player_key(new) in names.keys() - {key}:
        raise conflict(tr("{name} is the name of another player in this game.", name=shown_name(new)))
    check_name(new)
    forms = (re.escape(unicodedata.normalize(form, plain(names[key]))) for form in ("NFC", "NFD"))
    spelling = re.compile(f"(?<![^ ,、:=@\\])])(?:{'|'.join(forms)})", re.IGNORECASE)
    changes = {}
    for line in lines:
        text = line.text
        for start, end in reversed(list(_mentions(game, line, spelling))):
            text = text[: column_in(line.text, start + 1) - 1] + new + text[column_in(line.text, end + 1) - 1 :]
        if text != line.text:
            changes[line.number] = [text]
    return changes


def _mentions(game: Game, line: Line, spelling: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    body = game.kinds.joined(plain(line.text)).partition("#")[0]
    words = {at: word for word, start in line.hand.each_word() for at in range(start, start + len(word))}
    arguments = [] if line.kind.choices else [start for _, start in line.arguments]
    arguments += [field[1] for kong in line.bare for field in (kong.owner, kong.feeder) if field]
    for found in spelling.finditer(body):
        start, before, after = found.start(), body[: found.start()], body[found.end() :]
        if start in words and fold(re.split("[ ,、]", after.lstrip(" ,、"))[0]) in DEALS_IN:
            yield found.span()  # Cho 点炮
        elif is_name(after[:1]):
            continue  # only the start of a longer name
        elif start in words:
            key = re.split("[:=]", words[start])[0]
            if words.get(start - 1) == words[start] and game.fields.takes_names(key):
                yield found.span()
        elif start in arguments or before.rstrip().endswith("@") or terminal("OWNER").match(body, start):
            yield found.span()
