"""Parse a line into its fields. What its words mean is left to a rule set's vocabulary."""

import re
from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from lark import Lark, ParseTree, Token, Tree, UnexpectedInput

from scorer.model.memo import kept, remembered
from scorer.model.tiles import BY_NAME, EAST, HANZI_SINGLES, PICTURE, SWAPPED_PLANTS, UNICODE, in_order, mpsz
from scorer.notation import grammar
from scorer.notation.characters import check_readable
from scorer.notation.grammar import FieldLexer, field_pattern, syntax_error
from scorer.text.hanzi import simplified


class _Pictured(int):
    """A tile written as 菊 or 🀥, whose number depends on the set. A line is parsed before its rules are known."""


_RANKS = {str(rank): str(rank) for rank in range(10)} | dict(zip("一二三四五六七八九", "123456789", strict=True))
_SUITS = {
    character: {rank: BY_NAME[digit + letter] for rank, digit in _RANKS.items() if digit + letter in BY_NAME}
    for letter, characters in {"m": "mM万", "p": "pP筒饼", "s": "sS条索", "z": "zZ", "f": "fF"}.items()
    for character in characters
}
_SWAPPED_BY_PICTURE = {PICTURE[tile]: tile for tile in SWAPPED_PLANTS}
_SWAPPED_BY_NUMBER = {BY_NAME[mpsz([tile])]: tile for tile in SWAPPED_PLANTS}
_SINGLES = {
    character: _Pictured(tile) if tile in _SWAPPED_BY_PICTURE else tile
    for tile, character in [*enumerate(HANZI_SINGLES, EAST), *enumerate(UNICODE)]
}


def tiles_of(text: str) -> tuple[int, ...]:
    tiles, suit = [], None
    for character in reversed(text):  # since a suit follows its ranks
        if character in _RANKS:
            if suit:
                tiles.append(suit[character])
        elif not (suit := _SUITS.get(character)):
            suit = _SUITS.get(simple := simplified(character))
            if simple in _SINGLES:  # a space, or the other half of 白板, adds nothing
                tiles.append(_SINGLES[simple])
    return tuple(tiles[::-1])


@remembered
def few_tiles(text: str) -> tuple[int, ...]:
    """A meld, a winning tile or a word's value, in order: there are few enough of these to remember."""
    return in_order(tiles_of(text))


def with_swapped_plants(tiles: tuple[int, ...]) -> tuple[int, ...]:
    """The tiles that were meant, in a set where 菊 is 7f and 竹 is 8f."""
    if _SWAPPED_BY_NUMBER.keys().isdisjoint(tiles):
        return tiles
    return tuple(
        _SWAPPED_BY_PICTURE[tile] if isinstance(tile, _Pictured) else _SWAPPED_BY_NUMBER.get(tile, tile)
        for tile in tiles
    )


Field = tuple[str, int]  # its text, and where in the line it starts
WrittenMeld = tuple[tuple[str, ...], list[re.Match[str]]]  # its rule in the grammar and their terminals, and its fields


class Written:
    """The fields of a line."""

    def __init__(self) -> None:
        self.tiles: tuple[int, ...] = ()
        self.winning: int | None = None
        self.melds: tuple[WrittenMeld, ...] = ()
        self.words: tuple[Field, ...] = ()  # each a word, or a run of them
        self.rules: tuple[Field, ...] = ()
        self.label: str | None = None
        self.answer: str | None = None
        self.is_defaults = False  # a `set` line

    def each_word(self) -> list[Field]:
        return [word for run in self.words for word in words_in(run)]


class Layout:
    """Lark's verdict on a line: the part that each field plays, by its place among the fields."""

    def __init__(self, tree: ParseTree, fields: Sequence[re.Match[str]]) -> None:
        at = {field.start(): place for place, field in enumerate(fields)}
        parts = [child for each in tree.children for child in (each.children if isinstance(each, Tree) else [each])]
        self._parts = [(part.type, at[part.start_pos or 0]) for part in parts if isinstance(part, Token)]
        self._melds = [
            ((str(meld.data), *(each.type for each in own)), [at[each.start_pos or 0] for each in own])
            for meld in parts
            if isinstance(meld, Tree) and (own := tokens_of(meld))
        ]

    def filled(self, fields: Sequence[re.Match[str]]) -> Written:
        written = Written()
        for kind, place in self._parts:
            text = fields[place][0]
            if kind == "TILES":
                written.tiles += tiles_of(text)
            elif kind == "WINNING":
                written.winning = few_tiles(text)[0]
            elif kind in ("WORDS", "WORD", "COUNT"):
                written.words += ((text, fields[place].start()),)
            elif kind == "RULES":
                written.rules += ((text, fields[place].start()),)
            elif kind == "LABEL":
                written.label = label_of(text)
            elif kind == "ANSWER":
                written.answer = text.removeprefix("=>")
            elif kind == "SET":
                written.is_defaults = True
        for shape, places in self._melds:
            written.melds += ((shape, [*map(fields.__getitem__, places)]),)
        return written


def tokens_of(tree: ParseTree) -> list[Token]:
    return [token for child in tree.children for token in (tokens_of(child) if isinstance(child, Tree) else [child])]


def words_in(run: Field) -> list[Field]:
    text, start = run
    if " " not in text or text[0] in "0123456789":  # `3 han` is one
        return [run]
    return [(word[0], start + word.start()) for word in terminal("WORD").finditer(text)]


def label_of(field: str) -> str | None:
    """Less its punctuation. A bullet is all punctuation."""
    return re.sub(r"^\W+|\W+$", "", field) or None


def split_field(text: str) -> tuple[str, str]:
    """`key: value` or `key=value` as its two halves."""
    key, _, value = text.replace("=", ":", 1).partition(":")
    return key, value.strip()


@cache
def _parser() -> Lark:
    return grammar.load("hand", FieldLexer)


@cache
def _fields(is_for_ascii: bool) -> re.Pattern[str]:
    return field_pattern(_parser().lexer_conf, is_for_ascii)


@cache
def terminal(name: str) -> re.Pattern[str]:
    """A terminal of the hand grammar, for the parts of a word that are tiles too."""
    return re.compile(_parser().get_terminal(name).pattern.to_regexp(), re.IGNORECASE | re.ASCII)


def tree_of(parser: Lark, text: str, start: str = "start", lexed: Any = None) -> ParseTree:
    """Parse text that has been through `plain`. `lexed` is the text as a custom lexer wants it."""
    try:
        return parser.parse(text if lexed is None else lexed, start)
    except UnexpectedInput as fault:
        raise syntax_error(text, fault) from None


# Lark's verdict depends only on the kinds of the fields, and a file of hands has few sequences of those.
_layouts: dict[tuple[int | None, ...], Layout] = {}
_KIND = attrgetter("lastindex")  # of a match


def parse(text: str) -> Written:
    check_readable(text)
    fields = [*_fields(text.isascii()).finditer(text)]
    layout = _layouts.get(kinds := tuple(map(_KIND, fields)))
    if layout is None:
        layout = kept(_layouts, kinds, Layout(tree_of(_parser(), text, lexed=fields), fields))
    return layout.filled(fields)
