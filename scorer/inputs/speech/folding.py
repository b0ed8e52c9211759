"""One spelling for what is said, whatever its script or case. Each character keeps its place."""

import re
import unicodedata

from scorer.text.hanzi import simplified

_ALIKE = str.maketrans("胡糊’‘`〜—―‐·•", "和和'''~---・・")
_HALF_WIDTH_KANA = re.compile("[\uff61-\uff9f]+")
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def widened(text: str) -> str:
    return _HALF_WIDTH_KANA.sub(lambda kana: unicodedata.normalize("NFKC", kana[0]), text)


def lowered(text: str) -> str:
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(each.lower()[0] for each in text)  # İ is two


def folded(text: str) -> str:
    return simplified(lowered(text)).translate(_ALIKE)


def spellings(listed: str) -> list[str]:
    """Those of a list with commas, each also in hiragana."""
    own = [folded(each.strip()) for each in listed.split(",") if each.strip()]
    return [*own, *(kana for each in own if len(each) > 1 and (kana := each.translate(_HIRAGANA)) != each)]


def is_letter(character: str) -> bool:
    return "a" <= character <= "z"
