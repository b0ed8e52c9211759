"""Numbers as they are said: 7,700, 2k, 三十, 一万二, 1万8千 and forty."""

import re
from decimal import Decimal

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
