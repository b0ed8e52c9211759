"""One spelling for what is said, whatever its script or case, and how spellings are found in a line."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Generic, TypeVar

from scorer.text.hanzi import simplified

T = TypeVar("T")

_ALIKE = str.maketrans("胡糊泡模’‘`〜—―‐·•", "和和炮摸'''~---・・")
# The traditional characters of words that are only ever heard, each before its simplified form
_TRADITIONAL = Path(__file__).with_name("lexicon").joinpath("traditional.txt").read_text("utf-8").split()
_ALIKE |= {ord(pair[0]): ord(pair[1]) for pair in _TRADITIONAL}
_HALF_WIDTH_KANA, _KATAKANA = re.compile("[\uff61-\uff9f]+"), re.compile("[ァ-ヶ].|.[ァ-ヶ]")
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_NOT_IN_A_KEY, _GAP = re.compile(r"[^\w'+\[\]]|_"), re.compile("[ ,-]")
_UNBROKEN = re.compile(r"[a-z]{2}|\d{2}")


def widened(text: str) -> str:
    return _HALF_WIDTH_KANA.sub(lambda kana: unicodedata.normalize("NFKC", kana[0]), text)


def lowered(text: str) -> str:
    return text.replace("İ", "i").lower()  # its own lower case is two characters


def folded(text: str) -> str:
    """Each character keeps its place."""
    return simplified(lowered(text)).translate(_ALIKE)


def _spelt_out(text: str) -> str:
    """没(吃|碰) is 没吃,没碰."""
    if not (choice := _CHOICE.search(text)):
        return text
    return ",".join(_spelt_out(text.replace(choice[0], each, 1)) for each in choice[1].split("|"))


def spellings(listed: str) -> list[str]:
    """Those of a list with commas, each also in hiragana."""
    spelt_out = ",".join([_spelt_out(each) if "|" in each else each for each in folded(listed).split(",")])
    own = [*filter(None, map(str.strip, " ".join(spelt_out.split()).split(",")))]
    return own + [each.translate(_HIRAGANA) for each in filter(_KATAKANA.search, own)]


def is_letter(character: str) -> bool:
    return "a" <= character <= "z"


def key_of(spelling: str) -> str:
    return spelling if spelling.isalnum() else _NOT_IN_A_KEY.sub("", spelling) or spelling


class Trie(Generic[T]):
    def __init__(self, start: "Trie[T] | None" = None) -> None:
        """It holds a copy of `start`."""
        self.meanings: dict[str, tuple[T, ...]] = dict(start.meanings) if start else {}
        self._initials: dict[str, list[str]] = {key: [*some] for key, some in start._initials.items()} if start else {}
        self._beginnings = cache(self._beginnings_with)  # few initials are ever asked for

    def add(self, listed: Iterable[str], meaning: T) -> None:
        alone = (meaning,)
        for spelling in listed:
            key = key_of(spelling)
            if meaning not in self.meanings.setdefault(key, alone):
                self.meanings[key] += alone
            self._initials.setdefault(key[:1], []).append(spelling)
        self._beginnings.cache_clear()

    def _beginnings_with(self, initial: str) -> dict[str, bool]:
        """Each with whether a space or a hyphen may follow it."""
        listed = self._initials[initial]
        joints = {key_of(each[: gap.start()]) for each in listed for gap in _GAP.finditer(each, 1)}
        return {beginning: beginning in joints for each in listed for beginning in accumulate(key_of(each))}

    def at(self, text: str, start: int) -> list[tuple[int, tuple[T, ...]]]:
        """Each spelling's end and meanings. A word in Latin letters ends where its letters do."""
        if (initial := text[start : start + 1]) not in self._initials:
            return []
        key, found, beginnings = "", [], self._beginnings(initial)
        for end, last in enumerate(text[start:], start + 1):
            if last in " -," and beginnings.get(key) and (last != "," or key.isascii()):
                continue
            if (key := key + last) not in beginnings:
                break
            if key in self.meanings and not _UNBROKEN.match(text, end - 1):
                found.append((end, self.meanings[key]))
        return found
