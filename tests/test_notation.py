import pytest

import scorer
from tests.support import patterns, refusal

PLAIN = scorer.score("234m567p345s67s99p+8s ron riichi")


@pytest.mark.parametrize(
    "line",
    [
        "234M567P345S67S99P+8S Ron RIICHI",
        "234m 567p 345s 67s 99p + 8s, ron, riichi",
        "234m,567p、345s 67s 99p +8s riichi ron",
        "2m3m4m5p6p7p3s4s5s6s7s9p9p+8s riichi",
        "234m567p34567s99p8s riichi",
        "２３４ｍ５６７ｐ３４５６７ｓ９９ｐ＋８ｓ　ｒｉｉｃｈｉ",
        "234万 567筒 34567条 99饼 +8条 荣和 立直",
        "二三四萬五六七餅三四五六七索九九筒+八條 榮和，立直",
        "🀈🀉🀊🀝🀞🀟🀒🀓🀔🀕🀖🀡🀡+🀗 ロン リーチ",
        "234m567p34567s99p+8s riichi from=west seat: 南 round:1z",
        "234m567p34567s99p+8s from:W，立直",
        "234m567p34567s99p+8s seat:S,round:E,riichi",
        "234m567p34567s99p+8s 点炮:西 门风:南 立直",
        "234m567p34567s99p+8s riichi => 2000 # as marked",
        '"234m567p34567s99p+8s riichi",,',
        "“234m567p34567s99p+8s riichi”",
        "\t234m567p\xa034567s\u300099p+8s\u200b rii\u200dchi\ufeff ",
    ],
)
def test_spellings_of_one_hand(line):
    result = scorer.score(line)
    assert (result.reading, result.patterns, result.payments) == (PLAIN.reading, PLAIN.patterns, PLAIN.payments)


@pytest.mark.parametrize(
    ("tiles", "same_as"),
    [
        ("白白白", "555z"),
        ("白板白板白板", "555z"),
        ("发财發青发", "666z"),
        ("発発発", "666z"),
        ("红中紅中中", "777z"),
        ("🀄️🀄️🀄️", "777z"),
        ("🀆🀆🀆", "555z"),
        ("東东🀀", "111z"),
        ("【777z】", "[777z]"),
        ("pon:777z@W", "[777z@W]"),
        ("PON= 中中中", "[777z]"),
        ("kan:7777z", "[7777z]"),
        ("addkan:7777z@N", "[777z+7z@N]"),
        ("[ 777z + 7z @ north ]", "[777z+7z@N]"),
        ("ankan:7777z", "(7777z)"),
        ("（中中中中）", "(7777z)"),
    ],
)
def test_spellings_of_a_set(tiles, same_as):
    one, other = (scorer.score(f"234m567p {text} 67s99p +8s tsumo") for text in (tiles, same_as))
    assert (one.reading, one.points) == (other.reading, other.points)


@pytest.mark.parametrize("flowers", ["1258f", "春夏梅菊", "🀦🀧🀢🀥"])
def test_spellings_of_flowers(flowers):
    found = patterns(f"123456789m {flowers} 34p33z+5p", "jj")
    assert (found["flower-tiles"], found["seat-flower"]) == (4, 1)


@pytest.mark.parametrize(
    ("start", "label"),
    [
        ("1. ", "1"),
        ("12.", "12"),
        ("2) ", "2"),
        ("(3) ", "3"),
        ("4、", "4"),
        ("Q5: ", "Q5"),
        ("第6题：", "第6题"),
        ("第十一题：", "第十一题"),
        ("", None),
    ],
)
def test_labels(start, label):
    assert scorer.score(f"{start}234m567p34567s99p+8s riichi").label == label


@pytest.mark.parametrize(
    ("line", "code", "column", "says"),
    [
        ("234m567p34567s88z+8s", "syntax", 15, "1z to 7z"),
        ("234m567p34567s99p9f+8s", "syntax", 18, "1f to 8f"),
        ("234m567p34567s99p+88s", "syntax", 20, "Only one tile"),
        ("234m567p3456s99p+7s 8s", "syntax", 21, "Only one tile"),
        ("234m567p34567s99+8s", "syntax", 17, "need a suit"),
        ("234m567p34567s99p+8sron", "syntax", 21, "Put a space"),
        ("567p34567s99p [234m", "syntax", 20, "Add ]"),
        ("567p34567s99p (2222m]", "syntax", 21, "Add )"),
        ("567p34567s99p [222m]@W", "syntax", 21, "inside the meld"),
        ("riichy 234m567p34567s99p+8s", "syntax", 8, "follow `riichy`"),
        ("234m567p34567s99p+8s seat:E 3p", "syntax", 29, "no spaces"),
        ("234m567p34567s99p+8s ind:9z", "syntax", 22, "takes tiles"),
        ("234m567p34567s99p+8s seat", "syntax", 22, "seat:E"),
        ("234m567p34567s99p+8s honba:-1", "syntax", 22, "whole number"),
        ("234m567p34567s99p+8s kiriage:maybe", "syntax", 22, "on|off"),
        ("234m567p34567s99p+8s tsmo", "unknown-word", 22, "`tsumo`"),
        ("234m\u200b567p34567s99p+8s tsmo", "unknown-word", 23, "`tsumo`"),
        ("234m567p34567s99p+8s bao:2s", "unknown-word", 22, "harbin, changchun"),
        ("234m567p34567s99p+8s kita:1", "unknown-word", 22, "sanma"),
        ("234m567p67s99p egg:567z +8s", "unknown-word", 16, "changchun"),
        ("234m567p34567s99p+8s rules:harbn", "unknown-word", 22, "`harbin`"),
        ("234m567p34567s99p+8s rules:club.toml", "unknown-word", 22, "--rules"),
        ("234m567p34567s99p+8s honba:1234567890", "too-large", 28, "9 digits"),
        ("234m567p34567s99p+8s" + " " * 4077, "too-large", None, "4,096"),
        ("234m567p34567s99p+8s #" + "中" * 1400, "too-large", None, "4,096"),
        ("set riichi", "syntax", 1, "not a hand"),
    ],
)
def test_a_fault_has_a_place_and_a_cure(line, code, column, says):
    error = refusal(line)
    assert (error.code, error.column) == (code, column)
    assert says in error.message


def test_the_longest_line_and_the_longest_number_are_read():
    assert scorer.score("1han 30fu".ljust(4096)).points == 1000
    assert scorer.score("1han 30fu sticks:999999999").deltas["S"] == 1000 + 999_999_999_000
    assert refusal("1111111111111m+1m").code == "too-many-copies"  # a run of tiles is no number


def test_any_number_of_words():
    assert scorer.score("234m567p34567s99p+8s" + " riichi" * 30 + " dora2 2本场" + " ron" * 9).fan == 4


def test_four_alike_in_a_hand_too_long_may_be_a_kong():
    assert "write (9999p)" in refusal("234m567p34s99s9999p+5s").message
