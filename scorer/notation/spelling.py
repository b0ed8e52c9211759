"""Words as the reader would type them: in hints, examples and problems."""

import re
from typing import Protocol

from scorer.text.hanzi import traditional
from scorer.text.language import is_chinese, language

_KANA = re.compile("[ぁ-ヿ]")
_JAPANESE_FORMS = str.maketrans("發滿聽寶雙兩國斷對帶氣綠燈單將歸莊點絕亂", "発満聴宝双両国断対帯気緑灯単将帰荘点絶乱")


def in_readers_script(spelling: str) -> str:
    """Spellings are kept in simplified characters, which a reader of Japanese or of traditional ones does not write."""
    if language.get() == "ja" or _KANA.search(spelling):
        return traditional(spelling).translate(_JAPANESE_FORMS).replace("裡", "裏")
    return traditional(spelling) if language.get() == "zh-hant" else spelling


class _Spelt(Protocol):
    name: str
    aliases: list[str]


def local_spelling(word: _Spelt) -> str:
    """A word's first alias in the reader's language. A Japanese one is known by its kana."""
    if language.get() == "en":
        return word.name
    own = (each for each in word.aliases if not each.isascii() and bool(_KANA.search(each)) == (language.get() == "ja"))
    return in_readers_script(next(own, word.name))


def in_chinese(id: str, *spellings: str) -> str:
    """The first spelling in Chinese for a reader of Chinese, and the id for anyone else.

    A rule set, a pattern, a word and a kind of line format themselves so: give a message the thing, not its id.
    """
    own = (each for each in spellings if not each.isascii() and not _KANA.search(each))
    return in_readers_script(next(own, id)) if is_chinese() else id
