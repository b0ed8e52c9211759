"""The table of characters agrees with OpenCC on every Chinese name that a rule set declares."""

import re

import opencc
import pytest

from scorer.notation.values import fold
from scorer.regions.registry import rules_named
from scorer.text.hanzi import simplified, traditional
from tests.support import HAND_RULES

TO_TRADITIONAL, TO_SIMPLIFIED = opencc.OpenCC("s2tw"), opencc.OpenCC("t2s")
# Where OpenCC's choice is not what players write: its character, then ours. Both are read.
OUR_CHOICES = {
    "臺": "台",  # the unit, and 台灣
    "幺": "么",  # 斷么九
    "裡": "裏",  # 裏寶牌, as in Japanese
    "杯": "盃",  # 一盃口, likewise
    "衝": "沖",  # 放沖
    "托": "託",  # 供託, as in Japanese
    "舍": "捨",  # 捨牌
    "隻": "只",  # one character of the table cannot be both "only" and the measure word
}
NO_CHANGE = {"鬍": "胡"}  # OpenCC may take a win for a beard


def chinese_names(name):
    rules = rules_named(name)
    words = (*rules.words, *rules.flow.WORDS, *(option.word for option in rules.scoring.OPTIONS))
    names = [rules.preset.names[1], *rules.preset.aliases.split(), *(each for word in words for each in word.aliases)]
    names += [each for pattern in rules.scoring.PATTERNS for each in (pattern.names[1], *pattern.aliases.split(","))]
    return sorted({each for each in names if re.search("[一-鿿]", each) and not re.search("[ぁ-ヿ]", each)})


def in_both_scripts(name):
    """Less the spellings that are declared in Japanese or variant forms, which are only ever read."""
    return [(each, TO_TRADITIONAL.convert(each)) for each in chinese_names(name) if simplified(each) == each]


def what_to_add(names):
    pairs = {pair for simple, full in names for pair in zip(simple, full, strict=True)}
    lacking = sorted(simple + full for simple, full in pairs if simple != full != traditional(simple))
    return f"Add {' '.join(lacking)} to scorer/text/hanzi.py: to _PAIRS, or reversed to _OTHER_FORMS if only to be read"


@pytest.mark.parametrize("name", HAND_RULES)
def test_names_are_written_as_opencc_writes_them(name):
    ours = str.maketrans(OUR_CHOICES | NO_CHANGE)
    pairs = in_both_scripts(name)
    assert len(pairs) > 40
    wrong = [(each, full.translate(ours)) for each, full in pairs if traditional(each) != full.translate(ours)]
    assert not wrong, what_to_add(wrong)


@pytest.mark.parametrize("name", HAND_RULES)
def test_traditional_names_are_read(name):
    typed = [(each, full.translate(str.maketrans(NO_CHANGE))) for each, full in in_both_scripts(name)]
    unread = [(each, full) for each, full in typed if not fold(each) == fold(full) == fold(traditional(each))]
    assert not unread, what_to_add(unread)


@pytest.mark.parametrize("name", HAND_RULES)
def test_no_name_holds_a_traditional_character_that_the_table_lacks(name):
    pairs = [(TO_SIMPLIFIED.convert(each), each) for each in map(simplified, chinese_names(name))]
    unknown = [(simple, each) for simple, each in pairs if simple != each]
    assert not unknown, what_to_add(unknown)


def test_a_failure_says_what_to_add():
    assert what_to_add([("红鹦鹉", "紅鸚鵡")]).startswith("Add 鹉鵡 鹦鸚 to scorer/text/hanzi.py")
