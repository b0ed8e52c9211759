"""Numbers and tiles, which no list of words can hold: 7,700, 2k, 一万二, forty, 三六饼, `1-2-3 man` and `W1`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from scorer.inputs.speech.folding import Trie
from scorer.inputs.speech.lexicon import section
from scorer.model.tiles import BY_NAME, EAST, FLOWERS, HANZI_SINGLES, UNICODE
from scorer.notation.parser import tiles_of

Tiles = tuple[int, ...]

_DIGITS = dict(zip("零一二三四五六七八九", range(10), strict=True)) | {"两": 2, "俩": 2, "仨": 3, "〇": 0}
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10_000}
_TENS = {"廿": 20, "卅": 30}
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_LARGE = "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = dict(zip(f"{_SMALL} {_LARGE}".split(), [*range(20), *range(20, 100, 10)], strict=True))
_WORD = f"(?:{'|'.join([*_ENGLISH, 'hundred', 'thousand'])})(?![a-z])"
_IN_ENGLISH = re.compile(f"{_WORD}(?:[ -]{_WORD}){{0,5}}")
_HUNDREDS = re.compile(f"[ -](?:{'|'.join(_SMALL.split()[1:10])}) hundred")
_IN_DIGITS = re.compile(r"([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9}(?:\.[0-9]{1,4})?)(?![0-9])(k(?![a-z]))?")
_PLACE = re.compile(f"零?([0-9]{{1,4}}(?![0-9])|[{''.join(_DIGITS)}])?([{''.join(_POWERS)}])?")
_BEGINNING = re.compile(f"[0-9{''.join([*_DIGITS, *_POWERS, *_TENS])}]|{_WORD}")

_CIRCLED, _KANJI = "①②③④⑤⑥⑦⑧⑨", "一二三四五六七八九"
_TO_DIGITS = str.maketrans(_CIRCLED + _KANJI, "123456789" * 2)
_IN_PRINT = re.compile(f"(?P<m>[{_KANJI}]+)|(?P<p>[{_CIRCLED}]+)|(?P<s>[1-9]+)")
_MJAI_RED = re.compile("[mps]r(?![^ ,])")
_BOTZONE = {f"{letter}{n}": f"{n}{suit}" for letter, suit in ("Wm", "Bp", "Ts") for n in range(1, 10)}
_BOTZONE |= {"F1": "1z", "F2": "2z", "F3": "3z", "F4": "4z", "J1": "7z", "J2": "6z", "J3": "5z"}
_LETTERS, _SUIT_FIRST = re.compile("[ESWNPFC]++(?![A-Za-z':])"), re.compile("([mpsz])([0-9]+)")
_FLOWERS_OR_PICTURE = re.compile(f"[{HANZI_SINGLES[FLOWERS.start - EAST :]}]+|[{UNICODE}]")
_MOST_RANKS = 18


def _in_english(words: list[str]) -> int | None:
    total = part = 0
    for word in words:
        if (word in ("thousand", "hundred") and part >= 200) or (word == "thousand" and total):  # two numbers
            return None
        if word == "hundred" and total and part > 9:  # two thousand, thirty-nine hundred
            return None
        if word == "thousand":
            total, part = (part or 1) * 1000, 0
        elif word == "hundred":
            part = (part or 1) * 100
        elif part % (100 if _ENGLISH[word] > 9 else 10) or 0 < part % 100 < 20:  # "three forty" is two numbers
            return None
        else:
            part += _ENGLISH[word]
    return total + part


def _by_places(text: str, start: int) -> list[tuple[int, int]]:
    """Every end at which it could stop: 二十三色 is not said, but 四十一本场 may be."""
    found: list[tuple[int, int]] = []
    total, last, end = 0, 100_000, start
    while (place := _PLACE.match(text, end)) and any(place.groups()):
        digit = 1 if place[1] is None else _DIGITS[place[1]] if place[1] in _DIGITS else int(place[1])
        power = _POWERS.get(place[2])
        if power is None:
            is_short = found and digit < 10 and not place[0].startswith("零")  # 一万二 is 12000
            if digit < last and (found or place[1] in _DIGITS):
                found.append((place.end(), total + digit * (last // 10 if is_short else 1)))
            break
        if digit * power >= last or (place[1] is None and power > 1000):
            break
        total, last, end = total + digit * power, power, place.end()
        found.append((end, total))
    return found


def numbers_at(text: str, start: int) -> list[tuple[int, str]]:
    """The end and the value of each number that starts here."""
    if not _BEGINNING.match(text, start):
        return []
    found = [(end, str(value)) for end, value in _by_places(text, start)]
    if tens := _TENS.get(text[start]):  # 廿五
        units = _DIGITS.get(text[start + 1 : start + 2])
        found.append((start + 2, str(tens + units)) if units else (start + 1, str(tens)))
    elif digits := _IN_DIGITS.match(text, start):
        value = Decimal(digits[1].replace(",", "")) * (1000 if digits[2] else 1)
        found.append((digits.end(), f"{value.normalize():f}"))
    elif english := _IN_ENGLISH.match(text, start):
        words = list(re.finditer("[a-z]+", english[0]))
        for count, last in enumerate(words, 1):
            is_cut = last[0].endswith("ty") and _HUNDREDS.match(english[0], last.end())  # twenty | six hundred
            if not is_cut and (number := _in_english([word[0] for word in words[:count]])) is not None:
                found.append((start + last.end(), str(number)))
    return found


@cache
def _trie(name: str) -> Trie[str]:
    trie: Trie[str] = Trie()
    for meaning, listed in section(name).items():
        trie.add(listed, meaning)
    return trie


@cache
def tile_initials() -> set[str]:
    """The characters with which tiles can start, once folded."""
    spelt = (spelling[0] for name in ("tiles", "ranks") for spelling in _trie(name).meanings)
    return {*spelt, *"0123456789eswnpfcmzbtj", *_CIRCLED, *_KANJI, *HANZI_SINGLES, *UNICODE}


def _suited(text: str, end: int) -> Iterator[tuple[int, str, str]]:
    """Ranks and then their suit. Single ranks may stand apart, as in `1-2-3 man`."""
    ranks, joints = "", []
    while len(ranks) < _MOST_RANKS:
        found = [(end + 1, (text[end],))] if text[end : end + 1].isdecimal() else _trie("ranks").at(text, end)
        if not found:
            return
        end, (rank, *_) = found[-1]
        ranks, after = ranks + rank, text[end : end + 1]
        if rank == "5" and _MJAI_RED.match(text, end):
            yield end + 2, ranks[:-1] + "0", after
        if after in ("z", "f") and not text[end + 1 : end + 2].isalpha():
            yield end + 1, ranks, after
        joints.append(after if after in (" ", "-") else "")
        end += len(joints[-1])
        for last, suits in _trie("suits").at(text, end):
            yield last, ranks, suits[0]
        if joints[-1] != joints[0]:
            return


def is_in_print(text: str) -> bool:
    """Japanese books write 一二三 for characters, ①②③ for dots and 123 for bamboo."""
    has_both = re.search(f"[{_KANJI}]{{2}}", text) and re.search("[1-9]{2}", text)
    return bool(re.search("[①-⑨].*[①-⑨]", text) or (has_both and not re.search("[万筒饼条索]|[0-9][mps]", text)))


def tiles_at(typed: str, text: str, start: int, in_print: bool) -> list[tuple[int, Tiles]]:
    """The end and the tiles of each group that starts here. `text` is `typed`, folded."""
    named = [(end, [rank + suit for rank in ranks]) for end, ranks, suit in _suited(text, start)]
    named += [(end, [names[0]]) for end, names in _trie("tiles").at(text, start)]
    if letters := _LETTERS.match(typed, start):
        named.append((letters.end(), [f"{'ESWNPFC'.index(each) + 1}z" for each in letters[0]]))
    if first := _SUIT_FIRST.match(text, start):
        named.append((first.end(), [rank + first[1] for rank in first[2]]))
    if (botzone := _BOTZONE.get(typed[start : start + 2])) and not typed[start + 2 : start + 3].isdecimal():
        named.append((start + 2, [botzone]))
    if in_print and (run := _IN_PRINT.match(text, start)):
        named.append((run.end(), [f"{rank}{run.lastgroup}" for rank in run[0].translate(_TO_DIGITS)]))
    found = [(end, tuple(map(BY_NAME.__getitem__, names))) for end, names in named if BY_NAME.keys() >= {*names}]
    if singles := _FLOWERS_OR_PICTURE.match(text, start):
        found.append((singles.end(), tiles_of(singles[0])))
    return found
