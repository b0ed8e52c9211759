"""Give the fields of a line their meaning under one rule set."""

import re
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import Any

from lark import Token

from scorer.errors import HandError
from scorer.hand import Hand, Meld, Said
from scorer.notation.characters import plain
from scorer.notation.diagnosis import malformed
from scorer.notation.parser import Written, WrittenMeld, split_field, terminal, words_in
from scorer.notation.values import SEAT, SEAT_NAMES, Kind, Seats, fold, items, player_key
from scorer.notation.words import Word
from scorer.text.display import seat_name
from scorer.text.language import listed, sentences, tr

_REMEMBERED_WORDS = 8192


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest spellings, or nothing."""
    from difflib import get_close_matches

    close = get_close_matches(name[:40], sorted(set(known)), 3, 0.6 if name.isascii() else 0.5)
    return tr("Did you mean {words}?", words=listed(f"`{word}`" for word in close)) if close else ""


def read_value(name: str, kind: Kind, text: str, seats: Seats = SEAT_NAMES) -> Any:
    try:
        return kind.read(text, seats)
    except (ValueError, KeyError) as fault:
        if isinstance(fault, HandError):
            raise
        if seats is not SEAT_NAMES and kind.example.startswith(SEAT.example):
            stranger = next((item for item in items(text) if player_key(item) not in seats), text)
            players = listed(map(seat_name, seats.values()))
            message = tr("`{name}` is not one of the players: {names}.", name=stranger, names=players)
            raise HandError("unknown-word", message) from None
        wanted = tr(kind.wanted, example=kind.example)
        message = tr("`{word}` takes {wanted}, not `{text}`.", word=name, wanted=wanted, text=text)
        raise HandError("syntax", message) from None


class Vocabulary:
    def __init__(self, rules: str, words: Iterable[Word], users: Callable[[str], Sequence[str]]) -> None:
        """`users` names the rule sets that know a word. A later word takes a spelling from an earlier one."""
        self._rules = rules
        self._users = users
        self._flags: dict[str, Word] = {}
        self._keys: dict[str, Word] = {}
        self._seats = SEAT_NAMES
        self._understood: dict[str, tuple[Said, ...]] = {}
        for word in words:
            table = self._keys if word.value else self._flags
            table.update(dict.fromkeys(map(fold, [word.name, *word.aliases.split()]), word))

    def with_players(self, players: Sequence[str]) -> "Vocabulary":
        """The same words, with names where seats would stand. `players` starts at the dealer."""
        named = copy(self)
        named._seats = {player_key(plain(name)): seat for seat, name in enumerate(players)}
        named._understood = {}
        return named

    def spellings(self) -> list[str]:
        """Every spelling, a key's with its colon."""
        return [*self._flags, *(f"{key}:" for key in self._keys)]

    def knows(self, spelling: str) -> bool:
        return spelling.removesuffix(":") in (self._keys if spelling.endswith(":") else self._flags)

    def name_of(self, field: str) -> str | None:
        """The word that a field or a spelling is of, whatever its value."""
        key = fold(split_field(field)[0])
        word = self._flags.get(key) if key == fold(field) else None
        word = word or self._keys.get(key.strip("0123456789 "))
        return word.name if word else None

    def hand(self, written: Written) -> Hand:
        melds = tuple(map(self._meld, written.melds)) if written.melds else ()
        return Hand(written.tiles, written.winning, melds, self.words(written.words))

    def words(self, runs: Iterable[Token]) -> tuple[Said, ...]:
        words: tuple[Said, ...] = ()
        for run in runs:
            try:  # most runs are words met before, one space apart
                words = sum(map(self._understood.__getitem__, run.split(" ")), words)
            except KeyError:
                words = sum(map(self._understand, words_in(run)), words)
        return words

    def _understand(self, word: Token) -> tuple[Said, ...]:
        if word.value not in self._understood:
            if len(self._understood) > _REMEMBERED_WORDS:
                self._understood.clear()
            try:
                self._understood[word.value] = self.say(word.value)
            except HandError as fault:
                raise HandError(fault.code, fault.message, (word.start_pos or 0) + (fault.column or 1)) from None
        return self._understood[word.value]

    def say_all(self, fields: Iterable[str]) -> tuple[Said, ...]:
        return tuple(said for field in fields for said in self.say(field))

    def say(self, text: str) -> tuple[Said, ...]:
        """What one field says."""
        name, value = split_field(text)
        name = fold(name)
        if not value:
            if word := self._flags.get(name):
                return (Said(text, word.name, ((word.fact or word.name, True), *word.implies)),)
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

    def _is_key(self, name: str) -> bool:
        return name in self._keys or bool(self._users(name + ":"))

    def _run_together(self, name: str) -> str:
        """A hint for 立直一发自摸. It is not simply read so, since 庄家点炮 says that the dealer lost."""
        words = re.findall("|".join(map(re.escape, sorted(self._flags, key=len, reverse=True))), name)
        return tr("Put spaces between words: `{words}`.", words=" ".join(words)) if "".join(words) == name else ""

    def _keyed(self, word: Word, text: str, written: str) -> Said:
        assert word.value
        value = read_value(split_field(text)[0], word.value, written, self._seats)
        derived = word.derive(value) if word.derive else ()
        return Said(text, word.name, ((word.fact or word.name, value), *word.implies, *derived))

    def _meld(self, meld: WrittenMeld) -> Meld:
        if meld.kind == "egg" and not self.knows("egg:"):
            fault = self._unknown("egg", "egg:")
            raise HandError(fault.code, fault.message, meld.position + 1)
        return Meld(meld.kind, meld.tiles, self._seat(meld.feeder), self._seat(meld.owner))

    def _seat(self, field: Token | None) -> int | None:
        if field is None:
            return None
        if (known := self._seats.get(field.value[1:].lower())) is not None and field.type == "FEEDER":
            return known
        try:
            seat: int = read_value("@" if field.type == "FEEDER" else ":", SEAT, field.strip("@: "), self._seats)
        except HandError as fault:
            raise HandError(fault.code, fault.message, (field.start_pos or 0) + 1) from None
        return seat

    def _unknown(self, text: str, spelling: str) -> HandError:
        name = spelling.removesuffix(":")
        if terminal("TILES").fullmatch(text):
            return HandError("syntax", tr("Tiles come first, before the words. A value has no spaces: ind:2p7z."))
        if users := self._users(spelling):
            message = sentences(
                tr("`{word}` is not a word of {rules}.", word=text, rules=self._rules),
                tr("It belongs to {others}.", others=listed(users)),
                tr("Choose the rules with `rules:` or --rules.") if self._seats is SEAT_NAMES else "",
            )
        elif key := self._keys.get(name):
            assert key.value
            example = f"{key.name}:{key.value.example.partition('|')[0]}"
            return HandError("syntax", tr("`{word}` needs a value, as in `{example}`.", word=text, example=example))
        elif name in self._flags:
            return HandError("syntax", tr("`{word}` takes no value. Write it alone.", word=name))
        elif re.match(r"[一二三四五六七八九0-9]*[东南西北白发中万筒饼条索].*[0-9]", name):  # tiles gone wrong
            return malformed(text, 0)
        else:
            hint = self._run_together(name) or nearest(spelling, self.spellings())
            listing = tr("`scorer rules {rules}` lists the words.", rules=self._rules)
            message = sentences(tr("`{word}` is not a known word.", word=text), hint or listing)
        return HandError("unknown-word", message)
