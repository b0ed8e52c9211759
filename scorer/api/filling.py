"""A form as a view of a line, both ways: what is filled in as notation, and a line as what is filled in.

A control's name says how it is written. What no control can show is kept, as a tick of its own.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from scorer.api.controls import Choice, Control, Form, in_own_words
from scorer.game.events import Line
from scorer.game.table import Game
from scorer.model.errors import HandError
from scorer.model.facts import TILE_ROLES, Key
from scorer.model.hand import SEAT_LETTERS, Hand, Meld, Said
from scorer.model.tiles import mpsz
from scorer.notation.characters import plain
from scorer.notation.parser import split_field
from scorer.notation.words import FROM, NAMED, RON, Word
from scorer.notation.writer import write, write_meld
from scorer.text.display import seated
from scorer.text.language import tr

Filled = Mapping[str, Sequence[str]]  # what a form sends

# With a rank, its suit, and who gave the tile
_KONGS = {"ankan": "({0}{0}{0}{0}{1})", "addkan": "[{0}{0}{0}{1}+{0}{1}]", "kan": "[{0}{0}{0}{0}{1}{2}]"}
_MPSZ = "(?:[0-9]+[mpszf])+"
_NUMBER = r"[+-]?[0-9]+(\.[0-9]+)?|[0-9]+[/-][0-9]+|[0-9]+(?i:all|オール)"
# What a type of control can hold
_FITS = {"count": "[0-9]+", "tile": "[0-9][mpszf]", "tiles": _MPSZ, "number": _NUMBER, "signed": _NUMBER}


def _filled(fields: Filled, kind: str) -> Iterator[tuple[str, list[str]]]:
    """The fields of this kind that hold something, each by the rest of its name."""
    for name, values in fields.items():
        start, _, rest = name.partition(".")
        if start == kind and (given := [value.strip() for value in values if value.strip()]):
            yield rest, given


def _plain(fields: Filled, *kinds: str) -> list[str]:
    return [value for kind in kinds for _, values in _filled(fields, kind) for value in values]


def number_in(typed: str) -> str:
    """As people type one: 7,700 or 2,000/4,000, and 0,5 where the keypad has no point."""
    text = re.sub(r"(?<![0-9,])[1-9][0-9]{0,2}(,[0-9]{3})+(?![0-9])", lambda n: n[0].replace(",", ""), plain(typed))
    text = re.sub(r"^([+-]?[0-9]+),([0-9]{1,2})$", r"\1.\2", text.replace(" ", ""))
    if not re.fullmatch(_NUMBER, text):
        raise HandError("syntax", tr("“{text}” is not a number.", text=typed))
    return text


def keyed(fields: Filled) -> dict[str, str]:
    amounts = {key: number_in(values[0]) for key, values in _filled(fields, "amount")}
    return {key: ",".join(values) for key, values in _filled(fields, "key")} | amounts


def _meld(made: str, tiles: str) -> str:
    """`made` is a meld without its tiles, such as `Ann:kan@Ben`."""
    owner, call, feeder = (*re.split("[:@]", made), "", "")[:3]
    if tiles and call in _KONGS:
        return f"{owner}:{_KONGS[call].format(tiles[0], tiles[-1], feeder and '@' + feeder)}"
    return f"{owner}:{call.partition('+')[0]}:{tiles}" if tiles else made


def line_of(fields: Filled) -> str:
    if "say" in fields:
        return "".join(fields["say"][:1]).strip()
    keys, tiles = keyed(fields), dict(_filled(fields, "meld-tiles"))
    parts = [
        *_plain(fields, "keyword", "name", "hand"),
        *(_meld(made, "".join(tiles.get(row, ()))) for row, (made, *_) in _filled(fields, "meld")),
        *(number_in(number) + unit for unit, (number, *_) in _filled(fields, "unit")),
        *_plain(fields, "rest", "value", "word"),
        *(word for key, (word, *_) in _filled(fields, "else") if key not in keys),
        *(f"{key}:{value}" for key, value in keys.items()),
        *_plain(fields, "kept"),
        *(f" # {note}".rstrip() for note in fields.get("note", ())),  # an empty one takes the line's comment away
    ]
    return " ".join(parts)


def _is_keyed(meld: Meld) -> bool:
    """As `egg:567z` is."""
    return isinstance(meld.kind, Key)


@dataclass
class Parts:
    """What a line says, each thing spelt as the form writes it. Two lines that say the same have equal parts."""

    keyword: str
    names: list[str]
    hand: str
    melds: list[str]  # those outside the hand, in order
    words: list[str]
    note: str

    def __init__(self, game: Game, line: Line) -> None:
        self._fields, self._words = game.fields, game.fields.words.with_players(game.fields.seating)
        self._calls = {form.kind: form.call for kind in game.flow.lines for form in kind.forms}
        self.keyword, self.note = line.kind.keyword, "".join(re.split("[#＃]", line.text, maxsplit=1)[1:]).strip()
        shape, typed = line.kind.shape, [text for text, _ in line.arguments]
        count = {"amounts": 0, "tally": 0, "payment": 1, "handover": 2}.get(shape, len(typed))
        names = [each.lower() if line.kind.choices else self._name(each) for each in typed[:count]]
        self.names = typed if shape == "swap" else names  # a guest goes by their own name
        winner = "".join(self.names[:1])
        if shape == "tally":
            hand, words = Hand((), None, ()), [text for text, _ in line.hand.each_word()]
        else:
            hand = game.fields.hand(line)
            said = [each for each in hand.words if each.word is not RON or FROM not in hand.words.facts]
            words = self._with_own(list(map(self._said, said)), winner)
        self.words = sorted([*map(self._argument, typed[count:]), *words])
        held = [each for each in hand.melds if hand.tiles and each.tiles and each.owner is None and not _is_keyed(each)]
        with seated(game.fields.seating):
            self.hand = write(Hand(hand.tiles, hand.winning, tuple(held)))
            self.melds = [self._meld(each, winner) for each in sorted(hand.melds, key=_is_keyed) if each not in held]

    def take(self, text: str) -> bool:
        """Whether the line says that word, in any spelling. It is then taken out."""
        if is_said := (word := self._spelt(text)) in self.words:
            self.words.remove(word)
        return is_said

    def _spelt(self, text: str) -> str:
        with suppress(HandError):
            return self._said(self._words.say(text)[0])
        return text

    def _said(self, said: Said) -> str:
        word, value = said.word, said.value
        if not (isinstance(word, Word) and word.kind):
            return word.name
        items = value if isinstance(value, tuple) else (value,)
        spellings = [*word.kind.choices, *SEAT_LETTERS, ",".join(map(str, items)), split_field(said.text)[1]]
        if word.kind.names_players and all(type(each) is int for each in items):
            spellings.insert(0, ",".join(self._fields.seating[seat] for seat in items))
        elif word.role in TILE_ROLES and isinstance(value, tuple):
            spellings.insert(0, mpsz(value))
        elif word.name == NAMED.name and not value:
            spellings.insert(0, word.kind.example)
        for text in (f"{word.name}:{each}" for each in spellings if each):
            with suppress(HandError):
                if [each.facts for each in self._words.say(text)] == [said.facts]:
                    return text
        return said.text

    def _meld(self, meld: Meld, winner: str) -> str:
        seating = self._fields.seating
        owner = winner if meld.owner is None else seating[meld.owner]
        if meld.tiles:
            return f"{owner}:{write_meld(meld._replace(owner=None))}" if _is_keyed(meld) else write_meld(meld)
        more, feeder = f"+{meld.more}" if meld.more else "", "" if meld.feeder is None else f"@{seating[meld.feeder]}"
        return f"{owner}:{self._calls[meld.kind]}{more}{feeder}"

    def _name(self, typed: str) -> str:
        with suppress(HandError):
            return self._fields.players[self._fields.player((typed, 0))]
        return typed

    def _argument(self, text: str) -> str:
        name, amount = split_field(text)
        return f"{self._name(name)}:{amount}" if amount else text.rstrip("分点點")

    def _with_own(self, words: list[str], winner: str) -> list[str]:
        """A word that can name players, said alone, names the winner: `riichi riichi:D` is `riichi:B,D`."""
        for alone in [each for each in words if winner and ":" not in each and self._fields.takes_names(each)]:
            same = [each for each in words if split_field(each)[0] == alone]
            named = {winner, *(name for each in same for name in split_field(each)[1].split(",") if name)}
            words = [*(each for each in words if each not in same), self._spelt(f"{alone}:{','.join(named)}")]
        return words


def _fill(control: Control, parts: Parts) -> bool:
    """The control takes the parts that it can show. Says whether there were any."""
    kind, _, rest = control.name.partition(".")
    if control.type in ("flag", "hidden"):
        control.is_filled = parts.take(control.value) and control.type == "flag"
        return control.is_filled
    control.value = parts.hand if kind == "hand" else ""
    if kind == "meld":
        control.rows = list(_rows(control, parts.melds))
    elif kind == "name":
        names = [parts.names.pop(0) for _ in parts.names[: None if control.type == "some" else 1]]
        control.value = ",".join(names)
        if control.choices:
            known = [each.value for each in control.choices]
            control.choices = [*control.choices, *(Choice(name, name) for name in names if name not in known)]
    elif kind in ("word", "value"):  # a number that has no chip, as 5han has not, gets one
        units = {each.value.lstrip("0123456789") for each in control.choices if each.value[:1].isdecimal()}
        numbers = [number for word in parts.words if (number := split_field(word)[1]).isdecimal()]
        chips = (*control.choices, *(Choice(number + unit, number) for number in numbers for unit in units))
        if chip := next((each for each in chips if each.value and parts.take(each.value)), None):
            control.value, control.choices = chip.value, [*dict.fromkeys([*control.choices, chip])]
    elif kind in ("unit", "key", "amount"):
        values = [value for word in parts.words if _can_hold(control, value := word.rpartition(":")[2])]
        said = (each for each in values if parts.take(each + rest if kind == "unit" else f"{rest}:{each}"))
        control.value = next(said, "")
    control.is_filled = bool(control.value or control.rows)
    return control.is_filled


def _rows(control: Control, melds: list[str]) -> Iterator[tuple[str, str]]:
    for meld in list(melds):
        found = "".join(re.findall(_MPSZ, meld.partition(":")[2].partition("@")[0]))
        tiles = found[-2:] if control.rack == "tile" else found
        if made := next((each.value for each in control.choices if _meld(each.value, tiles) == meld), None):
            melds.remove(meld)
            yield made, tiles


def _can_hold(control: Control, value: str) -> bool:
    if control.type in ("one", "some"):
        return Counter(value.split(",")) <= Counter(each.value for each in control.choices)
    return bool(re.fullmatch(_FITS.get(control.type, ".+"), value))


def fill_in(form: Form, game: Game, line: Line) -> None:
    """Puts all that the line says in sight. The form then asks for nothing that the line did without."""
    parts = Parts(game, line)
    keys = [split_field(word)[0] for word in parts.words]
    mode = "tiles" if parts.hand else "patterns" if "as" in keys else "points" if "points" in keys else "value"
    chosen: dict[str, str] = {}
    unshown = []
    for control in (*form.first, *form.more):
        name, _, values = control.when.partition("=")
        if control.name == "mode":
            control.value = mode if mode in (tab.value for tab in control.choices) else control.value
        elif control.when and chosen.get(name) not in values.split(","):
            unshown.append((control, name))
            continue
        else:
            control.is_needed &= _fill(control, parts)
        chosen[control.name] = control.value
    for control, name in unshown:
        if _fill(control, parts):  # `ind:2p` beside a stated value
            control.when += f",{chosen.get(name, '')}"
            chosen[control.name] = control.value
    form.first += [each for each in form.more if each.is_filled]
    form.more = [each for each in form.more if not each.is_filled]
    if kept := [*parts.melds, *parts.words]:
        choices = [Choice(each, in_own_words(game.rules, f"`{each}`")) for each in kept]
        form.first.append(Control("kept", "kept", tr("The line also says"), choices=choices))
    if parts.note:
        form.first.append(Control("text", "note", tr("Note"), value=parts.note))
