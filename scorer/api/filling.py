"""A form as a view of a line, both ways: what is filled in as notation, and a line as what is filled in.

A control's name says how it is written. What no control can show is kept, as a tick of its own.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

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
_FITS = {"count": "[0-9]+", "tile": "[0-9][mpszf]", "tiles": _MPSZ}  # what a type of control can hold


def _filled(fields: Filled, *kinds: str) -> Iterator[tuple[str, list[str]]]:
    """The fields of these kinds that hold something, each by the rest of its name."""
    for name, values in fields.items():
        kind, _, rest = name.partition(".")
        if kind in kinds and (given := [value.strip() for value in values if value.strip()]):
            yield rest, given


def _plain(fields: Filled, kind: str) -> list[str]:
    return [value for _, values in _filled(fields, kind) for value in values]


def number_in(typed: str) -> str:
    """As people type one: 7,700 or 2,000/4,000, and 0,5 where the keypad has no point."""
    text = re.sub(r"(?<![0-9,])[1-9][0-9]{0,2}(,[0-9]{3})+(?![0-9])", lambda n: n[0].replace(",", ""), plain(typed))
    text = re.sub(r"^([+-]?[0-9]+),([0-9]{1,2})$", r"\1.\2", text.replace(" ", ""))
    if not re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?|[0-9]+[/-][0-9]+|[0-9]+(?i:all|オール)", text):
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
        *_plain(fields, "keyword"),
        *_plain(fields, "name"),
        *_plain(fields, "hand"),
        *(_meld(made, "".join(tiles.get(row, ()))) for row, (made, *_) in _filled(fields, "meld")),
        *(number_in(number) + unit for unit, (number, *_) in _filled(fields, "unit")),
        *_plain(fields, "rest"),
        *_plain(fields, "value"),
        *_plain(fields, "word"),
        *(word for key, (word, *_) in _filled(fields, "else") if key not in keys),
        *(f"{key}:{value}" for key, value in keys.items()),
        *_plain(fields, "kept"),
        *(f" # {note}".rstrip() for note in fields.get("note", ())),  # an empty one takes the line's comment away
    ]
    return " ".join(parts)


class Parts(NamedTuple):
    """What a line says, each thing in one spelling."""

    keyword: str
    names: list[str]
    hand: str
    melds: list[str]  # those outside the hand, in order
    words: list[str]
    note: str


class Speller:
    """Spells what is said at one table as the form writes it."""

    def __init__(self, game: Game) -> None:
        self._fields = game.fields
        self._calls = {form.kind: form.call for kind in game.flow.lines for form in kind.forms}
        self._words = game.fields.words.with_players(game.fields.seating)

    def word(self, text: str) -> str:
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
            return (
                f"{owner}:{write_meld(meld._replace(owner=None))}" if isinstance(meld.kind, Key) else write_meld(meld)
            )
        more, feeder = f"+{meld.more}" if meld.more else "", "" if meld.feeder is None else f"@{seating[meld.feeder]}"
        return f"{owner}:{self._calls[meld.kind]}{more}{feeder}"

    def _name(self, typed: str) -> str:
        with suppress(HandError):
            return self._fields.players[self._fields.player((typed, 0))]
        return typed

    def _argument(self, text: str) -> str:
        name, amount = split_field(text)
        return f"{self._name(name)}:{amount}" if amount else text.rstrip("分点點")

    def parts(self, line: Line) -> Parts:
        shape, typed = line.kind.shape, [text for text, _ in line.arguments]
        count = {"amounts": 0, "tally": 0, "payment": 1, "handover": 2}.get(shape, len(typed))
        names = [each.lower() if line.kind.choices else self._name(each) for each in typed[:count]]
        words = list(map(self._argument, typed[count:]))
        if shape == "swap":  # a guest goes by their own name
            names = typed
        if shape == "tally":
            hand, words = Hand((), None, ()), words + [text for text, _ in line.hand.each_word()]
        else:
            hand = self._fields.hand(line)
            said = [each for each in hand.words if each.word is not RON or FROM not in hand.words.facts]
            words += self._with_own(list(map(self._said, said)), "".join(names[:1]))
        held = [
            meld for meld in hand.melds if hand.tiles and meld.tiles and meld.owner is None and type(meld.kind) is str
        ]
        others = sorted((meld for meld in hand.melds if meld not in held), key=lambda meld: isinstance(meld.kind, Key))
        with seated(self._fields.seating):
            tiles = write(Hand(hand.tiles, hand.winning, tuple(held)))
            melds = [self._meld(meld, "".join(names[:1])) for meld in others]
        note = re.split("[#＃]", line.text, maxsplit=1)[1:]
        return Parts(line.kind.keyword, names, tiles, melds, sorted(words), "".join(note).strip())

    def _with_own(self, words: list[str], winner: str) -> list[str]:
        """A word that can name players, said alone, names the winner: `riichi riichi:D` is `riichi:B,D`."""
        for alone in [each for each in words if winner and ":" not in each and self._fields.takes_names(each)]:
            same = [each for each in words if split_field(each)[0] == alone]
            named = {winner, *(name for each in same for name in split_field(each)[1].split(",") if name)}
            words = [*(each for each in words if each not in same), self.word(f"{alone}:{','.join(named)}")]
        return words


class _Filler:
    """Each control takes the parts that it can show."""

    def __init__(self, speller: Speller, parts: Parts) -> None:
        self._spelt, self._hand = speller.word, parts.hand
        self.names, self.melds, self.words = list(parts.names), list(parts.melds), list(parts.words)

    def _took(self, text: str) -> bool:
        if is_said := (word := self._spelt(text)) in self.words:
            self.words.remove(word)
        return is_said

    def fill(self, control: Control) -> Control:
        kind, _, rest = control.name.partition(".")
        if control.type == "flag":
            return control._replace(is_on=self._took(control.value))
        if kind == "else":
            self._took(control.value)
        elif kind == "hand":
            return control._replace(value=self._hand)
        elif kind == "meld":
            return control._replace(rows=tuple(self._rows(control)))
        elif kind == "name" and self.names:
            names = [self.names.pop(0) for _ in self.names[: None if control.type == "some" else 1]]
            strangers = [Choice(name, name) for name in names if name not in (each.value for each in control.choices)]
            more = [] if control.type == "text" else strangers
            return control._replace(value=",".join(names), choices=[*control.choices, *more])
        elif kind in ("word", "value"):
            return self._chosen(control)
        for value in (word.rpartition(":")[2] for word in self.words):
            text = value + rest if kind == "unit" else f"{rest}:{value}"
            if kind in ("unit", "key", "amount") and _can_hold(control, value) and self._took(text):
                return control._replace(value=value)
        return control

    def _chosen(self, control: Control) -> Control:
        """A number that has no chip, as 5han has not, gets one."""
        units = {each.value.lstrip("0123456789") for each in control.choices if each.value[:1].isdecimal()}
        numbers = [number for word in self.words if (number := split_field(word)[1]).isdecimal()]
        for choice in (*control.choices, *(Choice(number + unit, number) for number in numbers for unit in units)):
            if choice.value and self._took(choice.value):
                return control._replace(value=choice.value, choices=[*dict.fromkeys([*control.choices, choice])])
        return control

    def _rows(self, control: Control) -> Iterator[tuple[str, str]]:
        for meld in list(self.melds):
            found = "".join(re.findall(_MPSZ, meld.partition(":")[2].partition("@")[0]))
            tiles = found[-2:] if control.rack == "tile" else found
            if made := next((each.value for each in control.choices if _meld(each.value, tiles) == meld), None):
                self.melds.remove(meld)
                yield made, tiles


def _can_hold(control: Control, value: str) -> bool:
    if control.type in ("one", "some"):
        return Counter(value.split(",")) <= Counter(each.value for each in control.choices)
    if control.type in ("number", "signed"):
        with suppress(HandError):
            return number_in(value) == value
        return False
    return bool(re.fullmatch(_FITS.get(control.type, ".+"), value))


def _is_filled(control: Control) -> bool:
    return control.is_on if control.type in ("flag", "hidden") else bool(control.value or control.rows)


def filled_in(form: Form, game: Game, line: Line) -> Form:
    """The form with all that the line says in sight. It asks for nothing that the line did without."""
    speller = Speller(game)
    parts = speller.parts(line)
    filler, keys = _Filler(speller, parts), [split_field(word)[0] for word in parts.words]
    mode = "tiles" if parts.hand else "patterns" if "as" in keys else "points" if "points" in keys else "value"
    chosen = {"mode": mode}

    def is_shown(control: Control) -> bool:
        name, _, values = control.when.partition("=")
        return not control.when or chosen.get(name) in values.split(",")

    controls = [each if each.type in ("flag", "hidden") else each._replace(value="") for each in form.controls]
    tabs = [each.value for control in controls if control.name == "mode" for each in control.choices]
    chosen["mode"] = mode if mode in tabs or not tabs else tabs[0]
    for only_shown in (True, False):
        for at, control in enumerate(controls):
            if control.name == "mode":
                controls[at] = control._replace(value=chosen["mode"])
            elif is_shown(control) == only_shown and not _is_filled(control):
                new = filler.fill(control)
                chosen.setdefault(new.name, new.value)
                if only_shown:
                    new = new._replace(is_needed=new.is_needed and _is_filled(new))
                elif _is_filled(new):  # `ind:2p` beside a stated value
                    new = new._replace(when=f"{new.when},{chosen.get(new.when.partition('=')[0], '')}")
                controls[at] = new
    first, more = controls[: len(form.first)], controls[len(form.first) :]
    first += filter(_is_filled, more)
    if kept := [*filler.melds, *filler.words]:
        choices = [Choice(each, in_own_words(game.rules, f"`{each}`")) for each in kept]
        first.append(Control("kept", "kept", tr("The line also says"), choices=choices))
    if parts.note:
        first.append(Control("text", "note", tr("Note"), value=parts.note))
    return form._replace(first=first, more=[each for each in more if not _is_filled(each)])
