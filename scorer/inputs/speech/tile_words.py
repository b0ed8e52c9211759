"""Tiles as they are said, and as other programs and books write them."""

import re
from collections.abc import Iterator
from functools import cache

from scorer.inputs.speech.folding import Trie
from scorer.inputs.speech.lexicon import Terminal, section
from scorer.model.tiles import BY_NAME, EAST, FLOWERS, HANZI_SINGLES, KIND, UNICODE
from scorer.notation.parser import tiles_of

Tiles = tuple[int, ...]

_CIRCLED, _KANJI = "①②③④⑤⑥⑦⑧⑨", "一二三四五六七八九"
_LETTERS = re.compile("[ESWNPFC]++(?![A-Za-z':])")
_SUIT_FIRST = re.compile("([mpsz])([0-9]++)")
_MJAI_RED = re.compile("[mps]r(?![^ ,])")
_BOTZONE = re.compile("[WBTFJ][1-9](?![0-9])")
_BOTZONE_NAMES = {f"{letter}{n}": f"{n}{suit}" for letter, suit in ("Wm", "Bp", "Ts") for n in range(1, 10)}
_BOTZONE_NAMES |= {"F1": "1z", "F2": "2z", "F3": "3z", "F4": "4z", "J1": "7z", "J2": "6z", "J3": "5z"}
_IN_PRINT = {"m": re.compile(f"[{_KANJI}]+"), "p": re.compile(f"[{_CIRCLED}]+"), "s": re.compile("[1-9]++")}
_TO_DIGITS = str.maketrans(_CIRCLED + _KANJI, "123456789" * 2)
_FLOWERS = re.compile(f"[{HANZI_SINGLES[FLOWERS.start - EAST :]}]+")
_MOST_RANKS = 18


@cache
def _trie(name: str) -> Trie[str]:
    trie: Trie[str] = Trie()
    for meaning, listed in section(name).items():
        trie.add(listed, meaning)
    return trie


@cache
def _beginnings() -> set[str]:
    """The characters with which tiles can start, once folded."""
    spelt = (spelling[0] for name in ("tiles", "ranks") for listed in section(name).values() for spelling in listed)
    return {*spelt, *"0123456789eswnpfcmzbtj", *_CIRCLED, *_KANJI, *HANZI_SINGLES, *UNICODE}


def _tiles(ranks: str, suit: str) -> Tiles:
    names = [rank + suit for rank in ranks]
    return tuple(map(BY_NAME.__getitem__, names)) if all(map(BY_NAME.__contains__, names)) else ()


def _rank_at(text: str, start: int) -> tuple[int, str] | None:
    if text[start : start + 1].isdecimal():
        return start + 1, text[start]
    return max(((end, ranks[0]) for end, ranks in _trie("ranks").at(text, start)), default=None)


def _suited(text: str, start: int) -> Iterator[tuple[int, Tiles]]:
    """Ranks and then their suit. Single ranks may stand apart, as in `1-2-3 man`."""
    ranks, end, joints = "", start, set()
    while len(ranks) < _MOST_RANKS and (rank := _rank_at(text, end)):
        end, ranks = rank[0], ranks + rank[1]
        if ranks[-1] == "5" and _MJAI_RED.match(text, end):
            yield end + 2, _tiles(ranks[:-1] + "0", text[end])
        joint = text[end : end + 1] if text[end : end + 1] in (" ", "-") else ""
        if text[end : end + 1] in ("z", "f") and not text[end + 1 : end + 2].isalpha():
            yield end + 1, _tiles(ranks, text[end])
        for after, suits in _trie("suits").at(text, end + len(joint)):
            yield after, _tiles(ranks, suits[0])
        joints.add(joint)
        if len(joints) > 1:
            return
        end += len(joint)


def is_in_print(text: str) -> bool:
    """Japanese books write 一二三 for characters, ①②③ for dots and 123 for bamboo."""
    has_both = re.search(f"[{_KANJI}]{{2}}", text) and re.search("[1-9]{2}", text)
    return sum(map(text.count, _CIRCLED)) > 1 or bool(has_both and not re.search("[万筒饼条索]|[0-9][mps]", text))


def tiles_at(typed: str, text: str, start: int, in_print: bool) -> list[tuple[int, Tiles]]:
    """`text` is `typed`, folded."""
    if text[start] not in _beginnings():
        return []
    found = [*_suited(text, start), *((end, (BY_NAME[names[0]],)) for end, names in _trie("tiles").at(text, start))]
    if flowers := _FLOWERS.match(text, start):
        found.append((flowers.end(), tiles_of(flowers[0])))
    elif text[start] in UNICODE:
        found.append((start + 1, tiles_of(text[start])))
    if letters := _LETTERS.match(typed, start):
        found.append((letters.end(), tuple(EAST + "ESWNPFC".index(each) for each in letters[0])))
    if botzone := _BOTZONE.match(typed, start):
        found.append((botzone.end(), (BY_NAME[_BOTZONE_NAMES[botzone[0]]],) if botzone[0] in _BOTZONE_NAMES else ()))
    elif first := _SUIT_FIRST.match(text, start):
        found.append((first.end(), _tiles(first[2], first[1])))
    for suit, pattern in _IN_PRINT.items() if in_print else ():
        if run := pattern.match(text, start):
            found.append((run.end(), _tiles(run[0].translate(_TO_DIGITS), suit)))
    return [each for each in found if each[1]]


def shape_of(tiles: Tiles) -> Terminal | None:
    """The terminal of a group that can be called."""
    kinds = sorted(KIND[tile] for tile in tiles)
    if len(kinds) == 1:
        return "ONE"
    if len(kinds) in (3, 4) and kinds[0] == kinds[-1]:
        return "ALIKE"
    is_run = kinds == [*range(kinds[0], kinds[0] + 3)] and kinds[0] < EAST and kinds[0] % 9 < 7
    return "RUN" if is_run else None
