"""Give the fields of a line their meaning under one rule set."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from itertools import filterfalse, islice
from operator import itemgetter
from typing import TypeVar

from scorer.model.errors import HandError
from scorer.model.facts import TILE_ROLES, Settings
from scorer.model.hand import DEALER, Hand, Meld, MeldKind, Said, Words
from scorer.model.memo import kept
from scorer.model.tiles import KIND, in_order
from scorer.notation import values
from scorer.notation.grammar import malformed
from scorer.notation.parser import (
    Field,
    Written,
    WrittenMeld,
    few_tiles,
    split_field,
    terminal,
    with_swapped_plants,
    words_in,
)
from scorer.notation.values import SEAT_NAMES, Kind, Seats, fold, items, player_key, seat_of, seats_of
from scorer.notation.words import (
    AS_DEALER,
    DEALER_PAYS,
    FROM,
    MIXED_COUNT,
    NON_DEALER,
    RON,
    AnyWord,
    Word,
    in_readers_script,
)
from scorer.text.display import seat_name
from scorer.text.language import listed, sentences, tr

T = TypeVar("T")

DEALS_IN = ("点炮", "放炮", "放冲", "放铳")
_CALLS: dict[str, MeldKind] = {
    "chi": "chow",
    "pon": "pung",
    "kan": "kong",
    "addkan": "added-kong",
    "ankan": "concealed-kong",
}
_KONG_FORMS = {"added_kong": "addkan", "concealed_kong": "ankan"}  # rules of the grammar
_TEXT = itemgetter(0)  # of a match


def nearest(name: str, known: Iterable[str], shown: Callable[[str], str] = str) -> str:
    """A sentence offering the nearest spellings, or nothing."""
    from difflib import get_close_matches

    name, cutoff = name[:40], 0.6 if name.isascii() else 0.5
    # Speech is refused as notation first, so spare difflib the words that share too few characters to be close.
    shared, near = dict.fromkeys(map(ord, name)), filterfalse(set(name).isdisjoint, known)
    rivals = {each for each in near if 2 * (len(each) - len(each.translate(shared))) >= cutoff * len(each + name)}
    close = get_close_matches(name, sorted(rivals), 3, cutoff)
    return tr("Did you mean {words}?", words=listed(f"`{shown(word)}`" for word in close)) if close else ""


def read_value(name: str, kind: Kind[T], text: str, seats: Seats = SEAT_NAMES) -> T:
    try:
        return kind.read(text, seats)
    except (ValueError, KeyError) as fault:
        if isinstance(fault, HandError):
            raise
        if seats is not SEAT_NAMES and kind.names_players:
            stranger = next((item for item in items(text) if player_key(item) not in seats), text)
            players = listed(map(seat_name, sorted({*seats.values()})))
            message = tr("`{name}` is not one of the players: {names}.", name=stranger, names=players)
            raise HandError("unknown-word", message) from None
        wanted = tr(kind.wanted, example=kind.example)
        message = tr("`{word}` takes {wanted}, not `{text}`.", word=name, wanted=wanted, text=text)
        raise HandError("syntax", message) from None


class Vocabulary:
    def __init__(
        self, rules: object, words: Iterable[AnyWord], users: Callable[[str], Sequence[str]], swaps_plants: bool = False
    ) -> None:
        """`users` names the rule sets that know a word. A later word takes a spelling from an earlier one."""
        self._rules = rules
        self._users = users
        self._swaps_plants = swaps_plants
        self._flags: dict[str, AnyWord] = {}
        self._keys: dict[str, AnyWord] = {}
        self._seats = SEAT_NAMES
        self._understood: dict[str, tuple[Said, ...]] = {}
        self._nameless: dict[str, tuple[Said, ...]] = {}  # the same at every table, so its copies share it
        self._runs: dict[str, Words] = {}
        self._melds: dict[tuple[str, ...], Meld] = {}
        for word in words:
            table = self._keys if word.kind else self._flags
            table.update(dict.fromkeys(map(fold, [word.name, *word.aliases]), word))
        self._spellings = [*self._flags, *(f"{key}:" for key in self._keys)]
        both_ways = self._keys.keys() & self._flags.keys()  # as 点炮 and 点炮:W are
        self._deals_in = tuple(each for each in both_ways if RON in dict(self._flags[each].being(True)))

    def with_players(self, players: Sequence[str], guests: Iterable[tuple[str, int]] = ()) -> "Vocabulary":
        """The same words, with names where seats would stand. `players` starts at the dealer."""
        named = copy(self)
        named._seats = {**{player_key(name): seat for name, seat in guests}, **seats_of(tuple(players))}
        named._understood, named._runs, named._melds = {}, {}, {}
        return named

    def spellings(self) -> list[str]:
        """Every spelling, a key's with its colon."""
        return self._spellings

    def knows(self, spelling: str) -> bool:
        return spelling.removesuffix(":") in (self._keys if spelling.endswith(":") else self._flags)

    def reads(self, field: str) -> bool:
        try:
            return self.word_of(field) is not None and bool(self.say(field))
        except HandError:
            return False

    def word_of(self, field: str) -> AnyWord | None:
        """The word that a field or a spelling is of, whatever its value."""
        key = fold(split_field(field)[0])
        return (self._flags.get(key) if key == fold(field) else None) or self._keys.get(key.strip("0123456789 "))

    def hand(self, written: Written) -> Hand:
        melds = tuple(map(self._meld, written.melds)) if written.melds else ()
        tiles, winning = written.tiles, written.winning
        if self._swaps_plants:
            tiles, winning = with_swapped_plants(tiles), winning and with_swapped_plants((winning,))[0]
        return Hand(tiles, winning, melds, self.words(written.words))

    def words(self, runs: Sequence[Field]) -> Words:
        if len(runs) == 1 and (text := runs[0][0]).isascii():
            if known := self._runs.get(text):
                return known
            try:  # most runs are words met before, one space apart
                return kept(self._runs, text, Words(sum(map(self._understood.__getitem__, text.split(" ")), ())))
            except KeyError:
                pass
        return Words(sum(map(self._understand, self.fields(runs)), ()))

    def fields(self, runs: Iterable[Field]) -> list[Field]:
        """The single words. Whoever stands before 点炮 pays, so 庄家 点炮 is one."""
        fields: list[Field] = []
        for text, start in (word for run in runs for word in words_in(run)):
            if fields and fold(text) in self._deals_in and self._payer(fields[-1][0]) is not None:
                who, start = fields.pop()
                text = f"{who} {text}"
            fields.append((text, start))
        return fields

    def _understand(self, word: Field) -> tuple[Said, ...]:
        text, start = word
        if known := self._understood.get(text):
            return known
        try:
            meaning = self._nameless.get(text) or self.say(text)
        except HandError as fault:
            raise fault.at(start + (fault.column or 1)) from None
        kinds = (each.word.kind for each in meaning if isinstance(each.word, Word))
        if not any(kind.names_players for kind in kinds if kind):
            kept(self._nameless, text, meaning)
        return kept(self._understood, text, meaning)

    def say_all(self, fields: Iterable[str]) -> Words:
        return Words(said for field in fields for said in self._understand((field, 0)))

    def say(self, text: str) -> tuple[Said, ...]:
        """What one field says."""
        name, value = split_field(text)
        name = fold(name)
        if not value and name.endswith(self._deals_in) and (payer := self._payer(text[:-2].strip())) is not None:
            return (Said(text, FROM, payer),)
        if not value:
            if word := self._flags.get(name):
                return (word.said(text, True),)
            if counted := re.fullmatch(r"([0-9]+) ?(.+)", name):  # 3han
                value, name = counted.groups()
            elif (counted := re.fullmatch(r"(.+?)([0-9]+)", name)) and self._is_key(counted[1]):  # dora2
                name, value = counted.groups()
            else:
                raise self._unknown(text, name)
        if name not in self._keys:
            raise self._unknown(text, name + ":")
        try:
            return (self._keyed(self._keys[name], text, value),)
        except HandError:
            # The list in `from:W,riichi` ends where a word begins.
            last = items(value)[-1]
            if last == value or fold(last) not in self._flags:
                raise
            return self.say(text[: -len(last) - 1]) + self.say(last)

    def _payer(self, who: str) -> Settings | None:
        """What it says that this seat or player dealt in."""
        with suppress(KeyError):
            return FROM.being(seat_of(who, self._seats))
        word = self._flags.get(fold(who))
        if word is NON_DEALER:
            return RON.true + DEALER_PAYS.being(False)
        return FROM.being(DEALER) if word is AS_DEALER else None

    def _is_key(self, name: str) -> bool:
        return name in self._keys or bool(self._users(name + ":"))

    @cached_property
    def _any_flag(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, sorted(self._flags, key=len, reverse=True))))

    def _run_together(self, text: str, name: str) -> str:
        """A hint for 立直一发自摸. The parts are shown as they were typed."""
        words = self._any_flag.findall(name)
        if "".join(words) != name:
            return ""
        typed = iter(text if len(text) == len(name) else name)
        spaced = " ".join("".join(islice(typed, len(word))) for word in words)
        return tr("Put spaces between words: `{words}`.", words=spaced)

    def _keyed(self, word: AnyWord, text: str, written: str) -> Said:
        assert word.kind
        value = read_value(split_field(text)[0], word.kind, written, self._seats)
        if self._swaps_plants and word.role in TILE_ROLES and isinstance(value, tuple):
            value = in_order(with_swapped_plants(value))
        said = word.said(text, value)
        if word.kind.read is values.COUNT_OR_TILES.read and sum(map(str.isdigit, items(written))) == 1 < len(
            items(written)
        ):
            said.facts += MIXED_COUNT.being(text)
        return said

    def _meld(self, written: WrittenMeld) -> Meld:
        shape, matches = written
        if known := self._melds.get(key := (shape[0], *map(_TEXT, matches))):
            return known
        form, fields = shape[0], dict(zip(shape[1:], matches, strict=True))
        call, named = split_field(fields["CALL"][0].lower()) if "CALL" in fields else (_KONG_FORMS.get(form), "")
        tiles = few_tiles(named or "".join(fields[kind][0] for kind in ("TILES", "WINNING") if kind in fields))
        call = call or ("kan" if len(tiles) > 3 else "pon" if KIND[tiles[0]] == KIND[tiles[-1]] else "chi")
        if not (kind := _CALLS.get(call) or self._keys.get(call)):
            raise self._unknown(call, call + ":").at(fields["CALL"].start() + 1)
        feeder = self._seat("@", fields["FEEDER"]) if "FEEDER" in fields else None
        owner = self._seat(":", fields["OWNER"]) if "OWNER" in fields else None
        tiles = with_swapped_plants(tiles) if self._swaps_plants else tiles
        return kept(self._melds, key, Meld(kind, tiles, feeder, owner))

    def _seat(self, mark: str, field: re.Match[str]) -> int:
        try:
            return read_value(mark, values.SEAT, field[0].strip("@: "), self._seats)
        except HandError as fault:
            raise fault.at(field.start() + 1) from None

    def _unknown(self, text: str, spelling: str) -> HandError:
        name = spelling.removesuffix(":")
        if terminal("TILES").fullmatch(text):
            return HandError("syntax", tr("Tiles come first, before the words. A value has no spaces in it."))
        if users := self._users(spelling):
            message = sentences(
                tr("`{word}` is not a word of {rules}.", word=text, rules=self._rules),
                tr("It belongs to {others}.", others=listed(users)),
                tr("Choose the rules with `rules:` or --rules.") if self._seats is SEAT_NAMES else "",
            )
        elif key := self._keys.get(name):
            assert key.kind
            example = f"{text}:{key.kind.example.partition('|')[0]}"
            return HandError("syntax", tr("`{word}` needs a value, as in `{example}`.", word=text, example=example))
        elif name in self._flags:
            return HandError("syntax", tr("`{word}` takes no value. Write it alone.", word=name))
        elif re.match(r"[一二三四五六七八九0-9]*[东南西北白发中万筒饼条索].*[0-9]", name):  # tiles gone wrong
            return malformed(text, 0)
        else:
            hint = self._run_together(text, name) or nearest(spelling, self.spellings(), in_readers_script)
            listing = tr("`scorer rules {rules}` lists the words.", rules=self._rules)
            message = sentences(tr("`{word}` is not a known word.", word=text), hint or listing)
        return HandError("unknown-word", message)
