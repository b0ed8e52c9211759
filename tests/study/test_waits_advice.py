import pytest

import scorer
from tests.support import cli, cli_records


def waits(hand, rules="riichi"):
    return scorer.Scorer(rules).waits(hand)


def test_width_and_value_are_told_apart():
    found = waits("22334m555666p777z")
    assert (found.widest, found.most_valuable) == (("5p", "6p"), ("4m",))
    assert [(each.left, each.mean_points) for each in found.discards if each.tile == "4m"] == [(4, 20000)]
    assert "5p or 6p (a tie)" in cli("waits", "22334m555666p777z").stdout


def test_tiles_seen_are_not_left():
    assert [(each.tile, each.left) for each in waits("123m456p789s34m11z seen:255m").waits] == [("2m", 2), ("5m", 2)]
    assert waits("123m456p789s346m11z riichi seen:222m").widest == ("3m", "6m")
    with pytest.raises(scorer.HandError, match="5m"):
        waits("123m456p789s34m11z seen:55555m")


@pytest.mark.parametrize(
    ("part", "rules", "tiles"),
    [
        ("3456667m", "riichi", "2m 5m 7m 8m"),
        ("1112m", "mcr", "2m 3m"),
        ("5z", "riichi", "5z"),
        ("1122m [789p]", "taiwan", "1m 2m"),
        ("1144m77p9s", "riichi", ""),
    ],
)
def test_part_of_a_hand(part, rules, tiles):
    found = waits(part, rules)
    assert (found.partial, [each.tile for each in found.waits]) == (True, tiles.split())


def test_discards_from_a_part():
    assert waits("3456667m1z").widest == ("1z",)


def test_a_wait_that_cannot_reach_the_minimum_is_not_advised():
    found = waits("123m456m234p78s99p1z", "mcr")
    assert "1z" not in found.widest and found.most_valuable == ()
    assert waits("123m456p78s99p234s6s", "mcr").widest != ()


def test_a_file(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text("set rules:mcr\n1. 123m456p78s99p234s\n2. 123m\n3. 3456667m\n")
    assert [(each["label"], each["ok"]) for each in cli_records("waits", path)] == [
        ("1", True),
        ("2", False),
        ("3", True),
    ]
    assert cli("waits", path).exit_code == 1
    assert cli("waits", "-", "--format", "csv", stdin="1112m\n").stdout.splitlines()[1] == "<stdin>,1,,0,2m,3,,,"
