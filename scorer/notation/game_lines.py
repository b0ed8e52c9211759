"""Parse one line of a game file. Which keywords exist, and the shape of each one's line, is up to the game."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import Literal, get_args

from lark import Lark

from scorer.model.errors import HandError
from scorer.notation import grammar
from scorer.notation.characters import plain
from scorer.notation.parser import Field, Layout, Written, parse, terminal, tokens_of, tree_of

# The rules of game.lark
LineShape = Literal[
    "settings",
    "roster",
    "win",
    "named_hand",
    "one_name",
    "names",
    "amounts",
    "bare",
    "kongs",
    "payment",
    "tally",
    "swap",
    "handover",
]
_ANY = re.compile("(?s).*")
_GAP = re.compile("[ ,、#]")
_USUAL_SETTINGS = re.compile("game rules:[a-z-]+( (?!(chi|pon|(add|an)?kan|egg):)[a-z-]+:[a-z0-9-]+)*")  # no meld


@cache
def _parser() -> Lark:
    # A name may look like tiles or a word, so what a field is depends on where it stands.
    return grammar.load("game", "contextual", get_args(LineShape))


def parse_game_line(line: str, shape: LineShape) -> tuple[list[Field], Written]:
    """The line's names and amounts, its first field among them, and the rest of it."""
    is_like_a_hand = shape == "win" or (shape == "settings" and _USUAL_SETTINGS.fullmatch(line))
    return (_as_a_hand(line) if is_like_a_hand else None) or _parsed(line, shape)


def _as_a_hand(line: str) -> tuple[list[Field], Written] | None:
    """A name and a hand, by the hand parser, which is several times quicker. A fault is left to the game's grammar."""
    name, space, rest = line.partition(" ")
    if is_name(name):
        with suppress(HandError):
            hand = parse("," * len(name) + space + rest)  # after spaces, `1.` would be a label
            return ([(name, 0)], hand) if hand.answer is None else None
    return None


def _parsed(line: str, shape: LineShape) -> tuple[list[Field], Written]:
    tree = tree_of(_parser(), line, shape)
    tokens = tokens_of(tree)
    fields = [field for token in tokens if (field := _ANY.match(line, token.start_pos or 0, token.end_pos or 0))]
    names = [(token.value, token.start_pos or 0) for token in tokens if token.type in ("FIELD", "AMOUNT", "POINTS")]
    return names, Layout(tree, fields).filled(fields)


def is_event(text: str) -> bool:
    """Whether the line is more than spaces and a comment."""
    return bool(plain(text).partition("#")[0].strip(" ,、"))


def first_field(text: str) -> str:
    return _GAP.split(plain(text).lstrip(" ,、"), maxsplit=1)[0].lower()


def starts_with_a_kong(text: str) -> bool:
    return bool(terminal("OWNER").match(plain(text).lstrip(" ,、")))


@lru_cache(maxsize=256)
def is_name(text: str) -> bool:
    with suppress(HandError):
        return "\ufffd" not in text and parse_game_line(plain(text), "bare")[0] == [(plain(text), 0)]
    return False
