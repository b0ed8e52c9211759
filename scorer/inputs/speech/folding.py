"""One spelling for what is said, whatever its script or case, and how spellings are found in a line."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Generic, TypeVar

from scorer.text.hanzi import simplified

T = TypeVar("T")

_ALIKE = str.maketrans("胡糊泡模’‘`〜—―‐·•", "和和炮摸'''~---・・")
# The traditional characters of words that are only ever heard, each before its simplified form
_TRADITIONAL = Path(__file__).with_name("lexicon").joinpath("traditional.txt").read_text("utf-8").split()
_ALIKE |= {ord(pair[0]): ord(pair[1]) for pair in _TRADITIONAL}
_HALF_WIDTH_KANA = re.compile("[\uff61-\uff9f]+")
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def widened(text: str) -> str:
    return _HALF_WIDTH_KANA.sub(lambda kana: unicodedata.normalize("NFKC", kana[0]), text)


def lowered(text: str) -> str:
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(each.lower()[0] for each in text)  # İ is two


def folded(text: str) -> str:
    """Each character keeps its place."""
    return simplified(lowered(text)).translate(_ALIKE)


def _spelt_out(text: str) -> list[str]:
    """没(吃|碰) is 没吃 and 没碰."""
    if not (choice := _CHOICE.search(text)):
        return [text]
    rests = _spelt_out(text[choice.end() :])
    return [text[: choice.start()] + each + rest for each in choice[1].split("|") for rest in rests]


def spellings(listed: str) -> list[str]:
    """Those of a list with commas, each also in hiragana."""
    own = [" ".join(one.split()) for each in folded(listed).split(",") if each.strip() for one in _spelt_out(each)]
    return [*own, *(kana for each in own if len(each) > 1 and (kana := each.translate(_HIRAGANA)) != each)]


_NOT_IN_A_KEY, _GAP = re.compile(r"[^\w'+\[\]]|_"), re.compile("[ ,-]")


def is_letter(character: str) -> bool:
    return "a" <= character <= "z"


def key_of(spelling: str) -> str:
    return spelling if spelling.isalnum() else _NOT_IN_A_KEY.sub("", spelling) or spelling


class Trie(Generic[T]):
    def __init__(self, start: "Trie[T] | None" = None) -> None:
        """It holds a copy of `start`."""
        self.meanings: dict[str, tuple[T, ...]] = dict(start.meanings) if start else {}
        self._beginnings: set[str] = set(start._beginnings if start else ())
        self._joints: set[str] = set(start._joints if start else ())  # beginnings that a space or a hyphen may follow

    def add(self, listed: Iterable[str], meaning: T) -> None:
        for spelling in listed:
            key = key_of(spelling)
            if meaning not in (known := self.meanings.get(key, ())):
                self.meanings[key] = (*known, meaning)
            if key not in self._beginnings:
                self._beginnings.update(accumulate(key))
            if key != spelling:
                self._joints.update([key_of(spelling[: gap.start()]) for gap in _GAP.finditer(spelling, 1)])

    def at(self, text: str, start: int) -> Iterator[tuple[int, tuple[T, ...]]]:
        """Each spelling's end and meanings. A word in Latin letters ends where its letters do."""
        key = ""
        if text[start : start + 1] not in self._beginnings:
            return
        for end, last in enumerate(text[start:], start + 1):
            if last in " -," and key in self._joints and (last != "," or key.isascii()):
                continue
            if (key := key + last) not in self._beginnings:
                return
            after = text[end : end + 1]
            is_cut = (is_letter(last) and is_letter(after)) or (last.isdecimal() and after.isdecimal())
            if key in self.meanings and not is_cut:
                yield end, self.meanings[key]
