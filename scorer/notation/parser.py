"""Parse a line into its fields. What its words mean is left to a rule set's vocabulary."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput

from scorer.hand import MeldKind
from scorer.notation import grammar
from scorer.notation.characters import check_readable
from scorer.notation.diagnosis import syntax_error
from scorer.notation.lexer import FieldLexer
from scorer.text.hanzi import simplified
from scorer.tiles import BY_NAME, EAST, HANZI_SINGLES, KIND, UNICODE, in_order


class WrittenMeld(NamedTuple):
    kind: MeldKind
    tiles: tuple[int, ...]
    feeder: Token | None
    owner: Token | None
    position: int


class Written(NamedTuple):
    """The fields of a hand."""

    tiles: tuple[int, ...]
    winning: int | None
    melds: list[WrittenMeld]
    words: list[Token]  # each a word, or a run of them
    rules: list[Token]

    def each_word(self) -> list[Token]:
        return [word for run in self.words for word in words_in(run)]


class Line(NamedTuple):
    label: str | None
    hand: Written
    answer: Token | None
    is_defaults: bool  # a `set` line


_CALLS: dict[str, MeldKind] = {
    "chi": "chow",
    "pon": "pung",
    "kan": "kong",
    "addkan": "added-kong",
    "ankan": "concealed-kong",
    "egg": "egg",
    "蛋": "egg",
}
_RANKS = {str(rank): str(rank) for rank in range(10)} | dict(zip("一二三四五六七八九", "123456789", strict=True))
_SUITS = {
    character: {rank: BY_NAME[digit + letter] for rank, digit in _RANKS.items() if digit + letter in BY_NAME}
    for letter, characters in {"m": "mM万", "p": "pP筒饼", "s": "sS条索", "z": "zZ", "f": "fF"}.items()
    for character in characters
}
_GROUP = re.compile(f"[{''.join(_RANKS)}]*.")  # ranks with their suit, or any one character
_SINGLES = {character: tile for tile, character in [*enumerate(HANZI_SINGLES, EAST), *enumerate(UNICODE)]}


def tiles_of(text: str) -> tuple[int, ...]:
    """The tiles in text that the grammar has accepted as tiles."""
    tiles: tuple[int, ...] = ()
    for group in _GROUP.findall(text):
        tiles += _group_tiles(group)
    return tiles


@lru_cache(maxsize=8192)
def _group_tiles(group: str) -> tuple[int, ...]:
    last = simplified(group[-1])
    if last in _SUITS:
        return tuple(_SUITS[last][rank] for rank in group[:-1])
    return (_SINGLES[last],) if last in _SINGLES else ()  # a space, or the other half of 白板, adds nothing


@lru_cache(maxsize=4096)
def _few_tiles(text: str) -> tuple[int, ...]:
    """A meld or a winning tile: there are few enough of these to remember."""
    return in_order(tiles_of(text))


def _meld(kind: MeldKind, tiles: tuple[int, ...], fields: list[Token]) -> WrittenMeld:
    feeder = fields[-1] if fields[-1].type == "FEEDER" else None
    owner = fields[0] if fields[0].type == "OWNER" else None
    return WrittenMeld(kind, tiles, feeder, owner, fields[owner is not None].start_pos or 0)


class HandFields(Transformer[Token, Any]):
    def called_meld(self, fields: list[Token]) -> WrittenMeld:
        tiles = _few_tiles(fields[fields[0].type == "OWNER"].value)
        is_pung = KIND[tiles[0]] == KIND[tiles[-1]]
        return _meld("kong" if len(tiles) > 3 else "pung" if is_pung else "chow", tiles, fields)

    def added_kong(self, fields: list[Token]) -> WrittenMeld:
        written = "".join(field for field in fields if field.type in ("TILES", "WINNING"))
        return _meld("added-kong", _few_tiles(written), fields)

    def concealed_kong(self, fields: list[Token]) -> WrittenMeld:
        return _meld("concealed-kong", _few_tiles(fields[fields[0].type == "OWNER"].value), fields)

    def named_meld(self, fields: list[Token]) -> WrittenMeld:
        call, tiles = split_field(fields[fields[0].type == "OWNER"])
        return _meld(_CALLS[call.lower()], _few_tiles(tiles), fields)

    def hand(self, fields: list[Token | WrittenMeld]) -> Written:
        tiles: tuple[int, ...] = ()
        winning = None
        melds, words, rules = [], [], []
        for field in fields:
            if isinstance(field, WrittenMeld):
                melds.append(field)
            elif field.type == "TILES":
                tiles += tiles_of(field.value)
            elif field.type == "WINNING":
                winning = _few_tiles(field.value)[0]
            elif field.type == "RULES":
                rules.append(field)
            else:
                words.append(field)
        return Written(tiles, winning, melds, words, rules)

    def line(self, fields: list[Any]) -> Line:
        label = label_of(fields.pop(0)) if isinstance(fields[0], Token) else None
        return Line(label, fields[0], fields[1] if len(fields) > 1 else None, False)

    def defaults(self, fields: list[Token | WrittenMeld]) -> Line:
        return Line(None, self.hand(fields[1:]), None, True)


def words_in(run: Token) -> list[Token]:
    if run.type != "WORDS":
        return [run]
    start = run.start_pos or 0
    return [Token("WORD", word[0], start + word.start()) for word in terminal("WORD").finditer(run)]


def label_of(field: str) -> str:
    return field.strip(" ().:、")


def split_field(text: str) -> tuple[str, str]:
    """`key: value` or `key=value` as its two halves."""
    key, _, value = text.replace("=", ":", 1).partition(":")
    return key, value.strip()


@cache
def _parser() -> Lark:
    return grammar.load("hand", HandFields(), FieldLexer)


def parse_with(parser: Lark, text: str, source: Any = None) -> Any:
    """Parse text that has been through `plain`. `source` is the text as a custom lexer wants it."""
    check_readable(text)
    try:
        return parser.parse(source or text)
    except UnexpectedInput as fault:
        raise syntax_error(text, fault) from None


def parse(text: str) -> Line:
    line: Line = parse_with(_parser(), text, (text,))
    return line


@cache
def terminal(name: str) -> re.Pattern[str]:
    """A terminal of the hand grammar, for the parts of a word that are tiles too."""
    return re.compile(_parser().get_terminal(name).pattern.to_regexp(), re.IGNORECASE | re.ASCII)
