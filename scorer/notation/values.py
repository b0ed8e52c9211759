"""The kinds of value that follow a key, as in `seat:E`, `ind:2p7z` or `stake:0.5`."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from scorer.model.amounts import Amount, tidy
from scorer.model.phrases import later
from scorer.notation.characters import plain
from scorer.notation.parser import few_tiles, terminal
from scorer.text.hanzi import simplified

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
U = TypeVar("U")

Seats = Mapping[str, int]  # by folded name


def fold(name: str) -> str:
    """One spelling for a name, whatever its case, width or script."""
    return name.lower() if name.isascii() else simplified(unicodedata.normalize("NFKC", name).casefold())


_WINDS = (
    "e east 1z 东 东家 东风 🀀",
    "s south 2z 南 南家 南风 🀁",
    "w west 3z 西 西家 西风 🀂",
    "n north 4z 北 北家 北风 🀃",
)
SEAT_NAMES: Seats = {name: seat for seat, names in enumerate(_WINDS) for name in names.split()}


class Kind(NamedTuple, Generic[T_co]):
    example: str
    wanted: str  # what the message asks for when `read` fails
    read: Callable[[str, Seats], T_co]  # raises ValueError or KeyError
    names_players: bool = False
    choices: tuple[str, ...] = ()  # where there are only a few


def items(text: str) -> list[str]:
    return text.replace("、", ",").split(",")


def whole_number(text: str, signed: bool = False) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}" if signed else r"[0-9]{1,9}", text):
        raise ValueError(text)
    return int(text)


def amount_or_zero(text: str) -> Amount:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,4})?", text):
        raise ValueError(text)
    return tidy(Decimal(text))


def positive_amount(text: str) -> Amount:
    if not (amount := amount_or_zero(text)):
        raise ValueError(text)
    return amount


def player_key(name: str) -> str:
    """Names are alike whatever their case, Unicode form, joiners or _ for a space, but 发 and 發 are two people."""
    return (name.lower() if name.isascii() else unicodedata.normalize("NFC", plain(name).casefold())).replace(" ", "_")


def stored_name(name: str) -> str:
    """`Ann Lee` as a game file and JSON have it: `Ann_Lee`."""
    return "_".join(name.split())


@lru_cache(maxsize=64)
def seats_of(players: tuple[str, ...]) -> Seats:
    """An exact spelling comes first, since an old game may have one name in two Unicode forms."""
    return {key(name): seat for key in (player_key, str.casefold) for seat, name in enumerate(map(plain, players))}


def seat_of(text: str, seats: Seats) -> int:
    if seats is SEAT_NAMES:
        return seats[fold(text)]
    return seats[text.casefold()] if text.casefold() in seats else seats[player_key(text)]


def _tiles(text: str, _: Seats) -> tuple[int, ...]:
    text = "".join(items(text))
    if not terminal("TILES").fullmatch(text):
        raise ValueError(text)
    return few_tiles(text)


def _one_tile(text: str, seats: Seats) -> tuple[int, ...]:
    (tile,) = _tiles(text, seats)
    return (tile,)


def _count_or_tiles(text: str, seats: Seats) -> int | tuple[int, ...]:
    return whole_number(text) if text.isdigit() else _tiles(text, seats)


def _seats(text: str, seats: Seats) -> tuple[int, ...]:
    return tuple(sorted(seat_of(item, seats) for item in items(text)))


def choice(*choices: T, aliases: Mapping[str, T] = {}) -> Kind[T]:
    by_text = {str(value): value for value in choices}
    spelt = {**aliases, **by_text}
    return Kind("|".join(by_text), later("one of {example}"), lambda text, _: spelt[fold(text)], choices=tuple(by_text))


def or_word(kind: Kind[T], word: str, meaning: U) -> Kind[T | U]:
    """`kind`, or one word more, as in `pao:none`."""
    return Kind(
        f"{kind.example}|{word}",
        kind.wanted,
        lambda text, seats: meaning if fold(text) == word else kind.read(text, seats),
        kind.names_players,
        (*kind.choices, word) if kind.choices or kind.names_players else (),
    )


def numbers(example: str, wanted: str, is_valid: Callable[[tuple[int, ...]], bool]) -> Kind[tuple[int, ...]]:
    def read(text: str, _: Seats) -> tuple[int, ...]:
        values = tuple(whole_number(item, signed=True) for item in items(text))
        if not is_valid(values):
            raise ValueError(text)
        return values

    return Kind(example, wanted, read)


# With TRUE and FALSE as a spreadsheet writes them in other languages. An x means yes in one country and no in another.
_YES = """true yes y yeah yep on 1 是 是的 有 真 对 开 はい あり 有り ○ ◯ 〇 ⭕ ✓ ✔ √ ☑ ✅
    wahr vrai verdadero vero verdadeiro waar истина"""
_NO = """false no n nope off 0 否 不 不是 不对 无 没有 假 关 いいえ なし 无し × ✕ ✖ ✗ ✘ ☐ ❌
    falsch faux falso onwaar ложь"""
YES_OR_NO = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)


def yes_or_no(text: str) -> bool | None:
    """None if it is neither."""
    return YES_OR_NO.get(fold(text).replace("\ufe0f", ""))  # which makes a tick an emoji


def _switch(text: str, _: Seats) -> bool:
    if text.isdigit() or (is_on := yes_or_no(text)) is None:  # `kiriage:1` may be meant as a count
        raise ValueError(text)
    return is_on


def _suits(text: str, _: Seats) -> str:
    letters = "".join(items(fold(text))).translate(str.maketrans("万筒饼条索", "mppss"))
    if not letters or sorted(letters) != sorted({*letters} & {*"mps"}):
        raise ValueError(text)
    return "".join(sorted(letters))


SUIT_LETTERS = Kind("ps", later("some of m, p and s, such as {example}"), _suits, choices=("mps", "ps", "mp", "ms"))
SWITCH = Kind("on|off", later("one of {example}"), _switch, choices=("on", "off"))
COUNT = Kind("2", later("a whole number, such as {example}"), lambda text, _: whole_number(text))
AMOUNT = Kind("0.5", later("a number above 0, such as {example}"), lambda text, _: positive_amount(text))
AMOUNT_OR_ZERO = Kind("5", later("a number, such as {example}"), lambda text, _: amount_or_zero(text))
WIND = Kind("E", later("a wind: E, S, W or N"), lambda text, _: seat_of(text, SEAT_NAMES))
SEAT = Kind("W", later("a seat, such as {example}"), seat_of, names_players=True)
SEATS = Kind("W,N", later("seats, such as {example}"), _seats, names_players=True)
TILE = Kind("5m", later("one tile, such as {example}"), _one_tile)
TILES = Kind("2p7z", later("tiles, such as {example}"), _tiles)
COUNT_OR_TILES = Kind("2|3p", later("a count or tiles, such as {example}"), _count_or_tiles)
