"""Tell which encoding unmarked bytes are in. Most fit several, so the one under which they make most sense is taken.

General detectors need more text than a line of notation has, and know nothing of mahjong.
"""

import re
import warnings
from collections import Counter

from scorer.text.hanzi import simplified
from scorer.text.language import tr

# Each with the range of its everyday Chinese characters. Of two that do equally well, the first is taken.
_LEGACY = {
    "gb18030": (b"\xb0\xa1", b"\xd7\xf9"),
    "cp932": (b"\x88\x9f", b"\x98\x72"),  # Shift JIS
    "cp950": (b"\xa4\x40", b"\xc6\x7e"),  # Big5
    "cp1252": (b"", b""),
}
_SHOWN_AS = {"cp932": "shift-jis", "cp950": "big5", "cp1252": "windows-1252"}
_OF_MAHJONG = frozenset(
    "一二三四五六七八九十万筒饼条索东南西北白发中红板财春夏秋冬梅兰竹菊番翻符台满贯跳倍役自摸荣和胡糊点炮放铳冲庄闲亲子家立直"
    "宝牌里赤本场供托门风圈清混色碰对杠上花开岭海底捞月抢天地人平断幺龙夹飘顺刻暗明听流局规则型结束第题马买筹码骰绝张"
    "ツモロンリーチドラダブルテパイオタヤピフ"
)
# In GB18030 or Big5 these characters of the notation are also well-formed UTF-8, for letters that no hand holds.
_ALSO_UTF_8 = frozenset("一元全前十协双同喜圈士头小嵌平庄指效未桐欧直示筒织缺色蓮規託诈財貫賽通邊雀顺飘台翻")
_PUNCTUATION = frozenset("，。、：；！？（）【】「」『』・ー　“”‘’–—…•·\xa0")
_CLEAR_LEAD = 2


class DoubtfulEncoding(UserWarning):
    pass


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def as_utf_8(data: bytes) -> str | None:
    text = _decoded(data, "utf-8")
    if text and not text.isascii() and max(text) <= "\u07ff":
        for other in (_decoded(data, "gb18030"), _decoded(data, "cp950")):
            if other and all(each in _ALSO_UTF_8 or each.isascii() for each in other):
                return None
    return text


def _sense_of(character: str, encoding: str) -> int:
    if simplified(character) in _OF_MAHJONG:
        return 3
    if character in _PUNCTUATION or "！" <= character <= "～" or "①" <= character <= "⑳":
        return 1
    if "ぁ" <= character <= "ヶ":  # the commonest characters of Big5 read as kana in GB18030
        return 2 if encoding == "cp932" else 0
    lowest, highest = _LEGACY[encoding]
    code = character.encode(encoding, "replace")
    is_everyday = len(code) == 2 and lowest <= code <= highest and (encoding != "gb18030" or code[1] > 0xA0)
    return (
        1
        if is_everyday
        else 0
        if "一" <= character <= "鿿" and min(code) > 0xA0
        else -1
        if character.isalpha() and character < "\uff00"
        else -2
    )


def _sense(text: str, encoding: str) -> int:
    total = 0
    for run in re.finditer("[^\0-\x7f]+", text):
        in_a_word = bool(re.search("[A-Za-z]", text[max(run.start() - 1, 0) : run.end() + 1]))
        if encoding != "cp1252":  # the ü of Jürgen and the r after it make one rare character
            total += sum(_sense_of(each, encoding) for each in run[0]) - in_a_word
        elif len(run[0]) <= 2 and (run[0] in _PUNCTUATION or (in_a_word and run[0].isalpha())):
            total += 1
        else:
            total -= len(run[0])
    return total


class Guess:
    """The encoding of one file, from the lines of it that are not UTF-8, as they come."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._totals: Counter[str] = Counter()
        self._named: str | None = None

    def encoding_of(self, lines: list[bytes]) -> str:
        readings = {encoding: [_decoded(line, encoding) for line in lines] for encoding in _LEGACY}
        for encoding, texts in readings.items():
            unfit = (-10 * len(line) for line, text in zip(lines, texts, strict=True) if text is None)
            self._totals[encoding] += sum(_sense(text, encoding) for text in texts if text) + sum(unfit)
        best, *others = sorted(_LEGACY, key=lambda encoding: -self._totals[encoding])
        rivals = [each for each in others if self._totals[best] - self._totals[each] < _CLEAR_LEAD]
        if (rivals or self._totals[best] < 0) and best != self._named:
            self._named = best
            message = tr(
                "{path}: read as {encoding}, which is a guess. If that looks wrong, name its encoding with --encoding.",
                path=self._path,
                encoding=_SHOWN_AS.get(best, best),
            )
            warnings.warn(message, DoubtfulEncoding, stacklevel=1)
        return best
