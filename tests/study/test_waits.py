"""The `waits` command."""

import pytest

from scorer.text.safe import width
from tests.support import cli, cli_records


def outlook(hand):
    (record,) = cli_records("waits", hand)
    return record


def table(record):
    def cell(way):
        return way["points"] if way["ok"] else way["error"]["code"]

    return ", ".join(f"{w['tile']} {w['left']} {cell(w['ron'])} {cell(w['tsumo'])}" for w in record["waits"])


@pytest.mark.parametrize(
    ("hand", "waits"),
    [
        ("123m456p789s34m11z riichi", "2m 3 1300 2000, 5m 4 1300 2000"),
        ("123m456p789s34m11z", "2m 3 no-yaku 1100, 5m 4 no-yaku 1100"),
        ("234m456p23s88p [678s]", "1s 4 no-yaku no-yaku, 4s 4 1000 1100"),
        ("123m456p789s34m11z riichi discards:2m", "2m 2 furiten 2000, 5m 4 furiten 2000"),
        ("123m456p789s34m11z riichi passed", "2m 3 furiten 2000, 5m 4 furiten 2000"),
        ("123m456p789s46m11z riichi ind:5m discards:0m", "5m 2 furiten 4000"),
        ("123m456p789s46m11z riichi discards:5555m", "5m 0 too-many-copies too-many-copies"),
        ("123m456p789s34m11z haitei", "2m 3 no-yaku 2000, 5m 4 no-yaku 2000"),
        ("123m456p789s34m11z riichi from:N dealer", "2m 3 2000 3000, 5m 4 2000 3000"),
        ("456p789s34p11z999m riichi rules:sanma", "2p 4 1300 2000, 5p 3 1600 2000"),
        ("123m56p789s345m11z rules:mcr", "4p 4 34 60, 7p 4 below-minimum below-minimum"),
        ("234m23p55s [222s] [345s] rules:harbin", "1p 4 6 6, 4p 4 not-allowed not-allowed"),
        ("123m46p11s [777z] [123s] bao:9s rules:harbin", "5p 4 12 12, 9s 4 not-a-win 24"),
        ("123m46p11s [777z] [123s] rules:changchun", "5p 4 10 16"),
        ("123m456p789s46m11z W:(9999p) rules:tuidaohu", "5m 4 not-allowed 6"),
        # A wild wins when drawn, but when discarded is only itself.
        ("123m456p789s46m11z wild:7z rules:jipinghu", "5m 4 4 24, 7z 4 not-a-win 24"),
        ("123m456p789s46m11z ind:8m rules:tongxiang", "5m 4 not-allowed 6, 9m 4 not-a-win 3"),
    ],
)
def test_waits_with_copies_and_values(hand, waits):
    assert table(outlook(hand)) == waits


@pytest.mark.parametrize(
    ("hand", "kinds"),
    [
        ("1112345678999m", 9),
        ("19m19p19s1234567z", 13),
        ("147m258p369s1234z rules:mcr", 3),
        ("123m456p789s111z7z wild:7z rules:jipinghu", 33),  # on 1z the wild would be a fifth copy
        ("123m456p789s111z5m wild:5m rules:tongxiang", 31),
        ("123m456p789s5m11z7z wild:7z rules:jipinghu", 7),
    ],
)
def test_wide_waits(hand, kinds):
    assert len(outlook(hand)["waits"]) == kinds


@pytest.mark.parametrize(
    ("hand", "shanten", "helpful"),
    [
        ("123m456p13s79s11z7z", 1, "2s 8s"),
        ("123m456p13s79s1z57z", 2, "2s 8s 1z 5z 7z"),
        ("123m456p13s79s1z57z wild:7z rules:jipinghu", 1, "2s 8s 1z 5z 7z"),
        ("1133m5577p22s157z", 1, "1z 5z 7z"),
        ("123m456p13s79s77z9m rules:harbin", 1, "2s 8s"),
    ],
)
def test_a_hand_that_is_not_ready(hand, shanten, helpful):
    record = outlook(hand)
    assert (record["shanten"], record["waits"]) == (shanten, [])
    assert " ".join(each["tile"] for each in record["helpful"]) == helpful


def test_nothing_waits_on_a_fifth_copy():
    assert outlook("1111m456p789s222z")["shanten"] == 1


@pytest.mark.parametrize(
    ("hand", "best"),
    [
        ("123m456p789s346m11z riichi", ["6m", "3m"]),
        # Seven furiten tiles are worth less than four that can win either way.
        ("123m456p789s346m11z riichi discards:2m", ["3m", "6m"]),
        # With the same wait, the red five is kept.
        ("123m456p789s405m11z riichi", ["5m", "0m"]),
        ("123m456p789s111z57z wild:7z rules:jipinghu", ["5z"]),
    ],
)
def test_discards_come_best_first(hand, best):
    record = outlook(hand)
    assert [each["tile"] for each in record["discards"]][: len(best)] == best
    assert record["waits"] == record["discards"][0]["waits"]
    steps = [each["shanten"] for each in record["discards"]]
    assert steps == sorted(steps)


def test_a_complete_hand_says_so_and_its_discards_are_furiten():
    record = outlook("123m456p789s34m11z+5m")
    assert record["complete"]
    assert {wait["ron"]["error"]["code"] for each in record["discards"] for wait in each["waits"]} == {"furiten"}


def test_a_word_that_one_discard_makes_false_spoils_no_other():
    assert table(outlook("123m456p789s23s11z9m riichi aka:1")) == "1s 4 2600 4000, 4s 4 2600 4000"


@pytest.mark.parametrize(
    ("hand", "code"),
    [
        ("123m456p789s", "tile-count"),
        ("3han 40fu", "tile-count"),
        ("11111m456p789s22z", "too-many-copies"),
        ("123m456p34m11z [789s] riichi", "conflict"),
        ("123m456p789s46m11z rules:tongxiang", "missing"),
        ("123m456p789s34m11z richi", "unknown-word"),
    ],
)
def test_a_faulty_line_is_refused(hand, code):
    assert outlook(hand)["error"]["code"] == code
    assert cli("waits", hand).exit_code == 1


def test_csv():
    assert cli("waits", "123m456p789s46m11z", "--format", "csv").stdout.splitlines() == [
        "discard,shanten,tile,left,ron,tsumo",
        ",0,5m,4,no-yaku,1100",
    ]


def test_many_waits_of_one_value_share_a_row():
    shown = cli("waits", "123m456p789s111z5m wild:5m rules:tongxiang").stdout
    assert "123456789m 123456789p 123456789s 1234z   111  not allowed   6 points" in shown


@pytest.mark.parametrize("flags", [[], ["--lang", "zh"], ["--tiles", "unicode"]])
@pytest.mark.parametrize(
    "hand", ["11123456789999m riichi", "123m456p78s11z55z89m wild:5z rules:jj", "147m258p369s12345z"]
)
def test_tables_fit_80_columns(hand, flags):
    done = cli("waits", hand, *flags)
    assert done.exit_code == 0
    assert max(map(width, done.stdout.splitlines())) <= 80
