"""Tell a heading from a hand that went wrong. A mistyped hand must be refused, never skipped."""

import re
from collections.abc import Callable, Iterable

from scorer.notation.characters import plain
from scorer.notation.parser import terminal
from scorer.notation.values import fold

_NOT_TILES = re.compile(r"[0-9]{1,2}(st|am|pm)|(19|20)[0-9]0s")  # 1st, 2pm, 1990s
_SUITED_DIGITS = re.compile(r"([0-9]+[a-z]){2,}|[0-9]{3,}[a-z][0-9]*")  # 123w456t, 123m45
_NOT_A_HEADING = re.compile(r"=> ?[0-9]|\bset [a-z-]+[:=][a-z0-9]")  # an answer, or a `set` out of place
_COUNT = re.compile(r"[0-9]+([a-z]+)")


def fields_of(text: str) -> list[str]:
    return re.findall(r'[^ ,、;"\'+\[\]()]+', fold(plain(text).partition("#")[0]))


def _is_near(word: str, names: Iterable[str], cutoff: float = 0.8) -> bool:
    from difflib import get_close_matches

    return len(word) < 20 and bool(get_close_matches(word, list(names), 1, cutoff))


def _is_tiles(field: str) -> bool:
    field = field.partition("@")[0]
    if terminal("TILES").fullmatch(field) or terminal("CALL").search(field):
        return True
    if _NOT_TILES.fullmatch(field):
        return False
    covered = sum(
        len(group) for group in re.findall(r"[0-9一二三四五六七八九]+[mpszf万筒饼条索]|[🀀-🀩东南西北白发中]", field)
    )
    return covered >= 9 or (len(field) >= 4 and covered >= 0.6 * len(field)) or bool(_SUITED_DIGITS.fullmatch(field))


def _is_value(field: str, value_words: list[str], units: list[str], spellings: list[str]) -> bool:
    counted = _COUNT.match(field)
    return bool(
        terminal("COUNT").search(field)
        or re.match(f"(牌型|{'|'.join(units)})[:=;]", field)
        or (counted and _is_near(counted[1], units, 0.66))
        or re.search(r"[一二两三四五六七八九十][番翻]", field)
        or _is_near(field, value_words)
        # 庄家满贯 and 满贯自摸 are hands that lack a space; 满贯练习 is a heading.
        or field.endswith(tuple(value_words))
        or any(field.partition(word)[2].lstrip("-_").startswith(tuple(spellings)) for word in value_words)
    )


def is_heading(text: str, value_words: list[str], units: list[str], spellings: list[str]) -> bool:
    """`value_words` state a value alone, and `units` with a number. `spellings` are every rule set's words."""
    fields = fields_of(text)
    has_no_suits = sum(each in "0123456789一二三四五六七八九" for each in "".join(fields)) >= 13  # 123 456 789 34 11 +5
    if has_no_suits or _NOT_A_HEADING.search(" ".join(fields)) or terminal("COUNT").match(" ".join(fields)):
        return False
    return not any(_is_tiles(field) or _is_value(field, value_words, units, spellings) for field in fields)


def may_hold_set(text: str) -> bool:
    """A quick test that spares most lines `is_set_line`."""
    return not text.isascii() or "set" in text.lower()


def is_set_line(text: str, spellings: Callable[[], list[str]]) -> bool:
    """Whether the line is meant to give defaults. `Set 1` and `Set riichi problems` are headings."""
    if not terminal("SET").match(plain(text)):
        return False
    fields = fields_of(text)[1:]
    if not fields or any(re.match(r"[^0-9:=]{2,}[:=].", field) for field in fields):
        return True
    is_title = plain(text).lstrip().startswith("Set")
    return all(_is_near(field, spellings(), 0.85) for field in (fields if is_title else fields[:1]))
