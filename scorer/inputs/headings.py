"""Tell a heading from a line that went wrong. What may bear on a score must be refused, never skipped."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

from scorer.notation.characters import plain
from scorer.notation.parser import split_field, terminal
from scorer.notation.values import fold
from scorer.notation.words import AnyWord
from scorer.regions.registry import all_rules, is_known_word
from scorer.scoring.reader import split_label

_NOT_TILES = re.compile(r"[0-9]{1,2}(st|am|pm)|(19|20)[0-9]0s")  # 1st, 2pm, 1990s
_SUITED_DIGITS = re.compile(r"([0-9]+[a-z]){2,}|[0-9]{3,}[a-z][0-9]*")  # 123w456t, 123m45
_ANSWER = re.compile(r"=>[ ,;_?.()-]*[^ ,;_?.()-]")
_COUNT = re.compile(r"[0-9]+([a-z]+)")
_SET = re.compile(r"(?i)\W*set(?![a-z])")
_POINTS = re.compile("[0-9]+00")
_RULES_KEYS = ("rules", "规则")
_TITLE = re.compile("[A-Z][A-Za-z -]+|.*:")
_MOST_WORDS_TRIED, _LONGEST_TRIED = 10, 100


def fields_of(text: str) -> list[str]:
    """`key: value` and `3 han` are each one."""
    body = re.sub(r"(?<=[^ ][:=]) +(?!=>)", "", fold(plain(text).partition("#")[0]))
    body = terminal("COUNT").sub(lambda count: count[0].replace(" ", ""), body)
    return re.findall(r'[^ ,、;"\'+\[\]()]+', body)


@cache
def _spellings() -> list[str]:
    names = ([rules.name, rules.preset.names[1], *rules.vocabulary.spellings()] for rules in all_rules())
    return sorted({"rules:"}.union(*names))


@cache
def _value_words(keyed: bool) -> list[str]:
    words = (word for rules in all_rules() for word in rules.words if word.role == "value" and bool(word.kind) == keyed)
    return sorted({spelling for word in words for spelling in [word.name, *word.aliases]})


def _word_of(field: str) -> AnyWord | None:
    return next(filter(None, (rules.vocabulary.word_of(field) for rules in all_rules())), None)


def _is_near(word: str, names: Iterable[str], cutoff: float = 0.8) -> bool:
    from difflib import get_close_matches

    return len(word) < 20 and bool(get_close_matches(word, list(names), 1, cutoff))


def _is_tiles(field: str) -> bool:
    field = field.partition("@")[0]
    if terminal("TILES").fullmatch(field) or terminal("CALL").search(field):
        return True
    if _NOT_TILES.fullmatch(field):
        return False
    groups = re.findall(r"[0-9一二三四五六七八九]+[mpszf万筒饼条索]|[🀀-🀩东南西北白发中]", field)
    covered = sum(map(len, groups))
    return covered >= 9 or (len(field) >= 4 and covered >= 0.6 * len(field)) or bool(_SUITED_DIGITS.fullmatch(field))


def _is_value(field: str) -> bool:
    counted, limits, units = _COUNT.match(field), _value_words(False), _value_words(True)
    return bool(
        terminal("COUNT").search(field)
        or re.match(f"({'|'.join(units)})[:=;]", field)
        or (counted and _is_near(counted[1], units, 0.66))
        or re.search(r"[一二两三四五六七八九十][番翻]", field)
        or _is_near(field, limits)
        # 庄家满贯 and 满贯自摸 are hands that lack a space; 满贯练习 is a heading.
        or field.endswith(tuple(limits))
        or any(field.partition(word)[2].lstrip("-_").startswith(tuple(_spellings())) for word in limits)
    )


def _gives_a_value(field: str) -> bool:
    """A known key with its value, right or wrong, as in `seat:E`, `dora2` or `2本场`."""
    key, value = split_field(field)
    if value:
        return key in _RULES_KEYS or f"{key}:" in _spellings()
    return any(map(str.isdigit, field)) and is_known_word(field)


def is_heading(text: str) -> bool:
    fields = fields_of(text)
    has_no_suits = sum(each in "0123456789一二三四五六七八九" for each in "".join(fields)) >= 13  # 123 456 789 34 11 +5
    if has_no_suits or _ANSWER.search(plain(text).partition("#")[0]):
        return False
    if any(_is_tiles(field) or _is_value(field) or _gives_a_value(field) for field in fields):
        return False
    strangers = [each for each in fields if each not in _hands_words() and not _POINTS.fullmatch(each)]
    is_prose = "and" in fields or fields[1:] == ["all"]  # Tiles, melds and waits; Dear all
    return is_prose or not (len(fields) > len(strangers) == 1 and _is_misspelt(strangers[0]))


@cache
def _hands_words() -> set[str]:
    """Every word of the notation, and of a pattern's name."""
    names = (name for rules in all_rules() for each in rules.scoring.PATTERNS for name in (each.id, *each.names))
    return set(_spellings()).union(*(fold(name).split() for name in names))


def _is_misspelt(field: str) -> bool:
    """`pinfuu`, `rno` or 自模."""
    if not field.isascii():
        return any(_is_one_off(field[start : start + length]) for start in range(len(field)) for length in (2, 3))
    return _is_near(field, _hands_words()) or any(sorted(field) == sorted(word) for word in _hands_words())


def _is_one_off(part: str) -> bool:
    return any(f"{part[:at]}?{part[at + 1 :]}" in _misspellings() for at in range(len(part)))


def is_title(text: str) -> bool:
    """Whether a lone name is set as a title, as `Pinfu` and `清一色:` are."""
    return bool(_TITLE.fullmatch(split_label(text)[1].partition("#")[0].strip()))


@cache
def _misspellings() -> set[str]:
    """The short Chinese and Japanese words, with a ? for any one character."""
    words = [word for word in (*_spellings(), "红中") if not word.isascii() and len(word) in (2, 3) and ":" not in word]
    return {f"{word[:at]}?{word[at + 1 :]}" for word in words for at in range(len(word))}


def without_one_word(text: str) -> Iterator[tuple[str, bool]]:
    """The line less each of its words in turn, and whether that word looks like a slip for one of ours."""
    body = text.partition("#")[0].strip()
    if len(words := list(re.finditer("[^ ,、]+", body))) > _MOST_WORDS_TRIED or len(body) > _LONGEST_TRIED:
        return
    for word in words if len(words) > 1 else ():
        is_a_slip = not _word_of(word[0]) and _is_near(fold(word[0]), _spellings())
        yield (body[: word.start()] + body[word.end() :]).strip(" ,、"), is_a_slip
    for start, length in product(range(0 if body.isascii() else len(body)), (2, 3)):  # 清一色自模 has no spaces
        if _is_one_off(fold(body[start : start + length])):
            yield body[:start] + body[start + length :], True


def gives_defaults(text: str) -> bool:
    """Whether it is meant for the lines below it: `set` and a word, or rules and options that lack their `set`."""
    body = split_label(text)[1]
    if not (start := _SET.match(body)):
        fields = fields_of(body) if re.search("[:=]", body) else []
        keys = [split_field(field)[0] for field in fields]
        if not fields or not all(map(re.compile("[^0-9]+[:=].").match, fields)) or "as" in keys:
            return False
        return all(key in _RULES_KEYS or getattr(_word_of(key + ":"), "role", None) == "option" for key in keys)
    fields = fields_of(body[start.end() :].lstrip(":= "))
    if not fields or any(
        _word_of(each) or _gives_a_value(each) or re.match("[^0-9:=]{2,}[:=].", each) for each in fields
    ):
        return True
    # A slip of the pen, unless it is a title such as `Set problems`.
    return all(_is_near(field, _spellings(), 0.85) for field in (fields if "Set" in start[0] else fields[:1]))
