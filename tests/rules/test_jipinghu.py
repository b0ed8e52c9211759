"""The PATTERNS, REQUIREMENTS, OPTIONS and PAYMENTS here are run by test_regional_tables.py."""

import pytest

import scorer
from tests.support import cli, patterns, refusal

RULES = "jipinghu"


# fmt: off
PATTERNS = [
    ("jihu", 0, "345m 888p 23s 99m [567s] +4s", "345m 678p 23s 99m [567s] +4s"),
    ("pinghu", 1, "345m 678p 24s 77z [567s] +3s", "345m 888p 24s 77z [567s] +3s"),
    ("pengpeng", 2, "333m 888p 22s 99m [5555s] +2s", "333m 888p 22s 99m [567s] +2s"),
    ("hunyise", 2, "345s 888s 23s 44z [567s] +1s", "345s 888s 23s 44m [567s] +1s"),
    ("qingyise", 4, "345s 888s 23s 99s [567s] +1s", "345s 888s 23s 44z [567s] +1s"),
    ("hunpeng", 4, "333s 888s 22s 44z [555s] +2s", "333s 888s 22s 44z [567s] +2s"),
    ("hunpeng", 4, "as:pengpeng,hunyise", "as:pengpeng"),
    ("qingpeng", 5, "333s 888s 22s 99s [555s] +2s", "333s 888s 22s 99s [567s] +2s"),
    ("qingpeng", 5, "as:pengpeng,qingyise", "as:qingyise"),
    ("hunyaojiu", 5, "111s 999p 99m 44z [111m] +9m", "111s 999p 99m 44z [123m] +9m"),
    ("xiaosanyuan", 5, "555z 777z 23s 66z [567m] +1s", "555z 777z 23s 44z [567m] +1s"),
    ("xiaosanyuan", 5, "555z 777z 99s 66z [111m] +9s", "555z 777z 99s 66z [111m] +6z"),
    ("xiaosixi", 5, "111z 333z 23s 22z [444z] +1s", "111z 333z 23s 55z [444z] +1s"),
    ("ziyise", 6, "111z 333z 66z 22z [777z] +2z", "111z 333z 99s 22z [777z] +2z"),
    ("qingyaojiu", 6, "111s 999p 99m 99s [111m] +9m", "111s 999p 99m 44z [111m] +9m"),
    ("dasanyuan", 6, "555z 777z 11z 66z [222z] +6z", "555z 777z 11z 66z [222z] +1z"),
    ("dasixi", 6, "111z 333z 99s 22z [444z] +2z", "111z 333z 99s 22z [444z] +9s"),
    ("jiulian", 6, "1112245678999p +3p", "2245678999p [111p] +3p"),
    ("jiulian", 6, "1112345678999p +5p", "1112345678899p +7p"),
    ("shisanyao", 6, "19m 19p 19s 1123456z +7z", "111m 999p 99s 111z 77z +7z"),
    ("tianhu", 6, "345m 888p 23s 99m 567s +4s tenhou", "345m 888p 23s 99m 567s +4s tsumo dealer"),
    ("dihu", 6, "345m 888p 23s 99m 567s +4s chiihou", "345m 888p 23s 99m 567s +4s tsumo"),
    ("renhu", 6, "345m 888p 23s 99m 567s +4s renhou", "345m 888p 23s 99m 567s +4s renhou from:N"),
    ("qidui", 3, "2222m 1188p 3377s 1z +1z seven-pairs:3", "223344m 556677m 1z +1z seven-pairs:1"),
    ("zimo", 1, "345m 888p 23s 99m [567s] +4s tsumo", "345s 888s 23s 99s [567s] +1s tsumo"),
    ("menqing", 1, "345m 23s 99m 567s (8888p) +4s", "345m 23s 99m 567s [8888p] +4s"),
    ("seat-wind", 1, "345m 23s 99m 567s [222z] +4s", "345m 23s 99m 567s [222z] +4s seat:W"),
    ("round-wind", 1, "345m 23s 99m 567s [111z] +4s", "345m 23s 99m 567s [111z] +4s round:S"),
    ("dragon", 2, "345m 23s 99m 666z [555z] +4s", "345m 23s 66z 999m [444z] +4s"),
    ("rinshan", 2, "345m 23s 99m 567s [8888p] +4s rinshan", "345m 23s 99m 567s [8888p] +4s tsumo"),
    ("haitei", 2, "as:plain wall-end tsumo", "as:plain wall-end ron"),
    ("chankan", 2, "as:pinghu chankan", "as:qingyise chankan"),
    ("triple", 3, "as:plain triple", "as:plain"),
]
REQUIREMENTS = []
OPTIONS = [
    ("birds-hit", 159, "1fan from:W birds:1m", (0, 2, -2, 0), (0, 4, -4, 0)),
    ("hit-pays", 3, "1fan from:W hits:1", (0, 4, -4, 0), (0, 5, -5, 0)),
    ("stake", "0.25", "1fan tsumo", (-2, 6, -2, -2), (-0.5, 1.5, -0.5, -0.5)),
    ("cap", 4, "as:hunyise,dragon,dragon,menqing", (0, 8, -8, 0), (0, 16, -16, 0)),
    ("cap", 5, "as:plain triple", (0, 8, -8, 0), (0, 32, -32, 0)),
    ("cap", 2, "as:qingyise", (0, 16, -16, 0), (0, 16, -16, 0)),
    ("cap", 2, "3fan", (0, 8, -8, 0), (0, 8, -8, 0)),
    ("minimum", 3, "2fan", (0, 4, -4, 0), "below-minimum"),
    ("minimum", 3, "as:pengpeng", (0, 4, -4, 0), "below-minimum"),
    ("minimum", 3, "as:plain haitei", (-8, 24, -8, -8), (-8, 24, -8, -8)),
    ("seven-pairs", 4, "2255m 1188p 3377s 1z +1z", "not-a-win", (0, 16, -16, 0)),
    ("seven-pairs", 1, "2255m 1188p 3377s 1z +1z", "not-a-win", (0, 4, -4, 0)),
    ("seven-pairs", 2, "1199m 1199p 1199s 1z +1z", "not-a-win", (0, 32, -32, 0)),
    ("seven-pairs", 4, "as:qidui", "not-allowed", (0, 16, -16, 0)),
]
# Who pays the winner, South
LIABILITY = [
    ("345m 888p 23s 99m [567s] +4s chankan from:N", "N"),
    ("345m 23s 99m 567s [8888p@W] +4s rinshan", "W"),
    ("345m 23s 99m 567s [8888p@W] +4s tsumo", "EWN"),
    ("345m 23s 99m 567s [888p+8p@W] +4s rinshan", "EWN"),
    ("345m 23s 99m (1111p) [8888p@W] +4s rinshan", "W"),
    ("345m 23s 99m [8888p@W] (1111p) +4s rinshan", "EWN"),
    ("9m [345m] [234s] [567s] [888p@N] +9m tsumo", "N"),
    ("9m [345m] [234s] [567s] [888p+8p@N] +9m tsumo", "N"),
    ("9m [345m] [234s] [888p@N] [567s] +9m tsumo", "E"),
    ("9m [345m] (2222s) [567s] [888p@N] +9m tsumo", "EWN"),
    ("9m [345m] [234s] [567s] [888p] +9m tsumo", "EWN"),
    ("23s 99m [555z@E] [777z@N] [666z@W] +4s tsumo", "W"),
    ("23s 99m (5555z) [777z@N] [666z@W] +4s tsumo", "EWN"),
    ("23s 99m 555z [777z@N] [666z@W] +4s tsumo", "EWN"),
    ("9m (1111z) [222z@E] [333z@N] [444z@W] +9m tsumo", "EWN"),
    ("9m [111z@N] [222z@E] [333z@N] [444z@W] +9m tsumo", "W"),
    ("4z [111z@N] [222z@E] [333z@W] 999m +4z tsumo", "EWN"),
    # The earliest meld with a known feeder decides.
    ("9m [2222s@W] [345m] [567s] [888p@N] +9m rinshan", "W"),
    ("9m [2222s] [345m] [567s] [888p@N] +9m rinshan", "N"),
    ("9m [555z] [777z] [666z@W] [2222s@N] +9m rinshan", "W"),
    ("9m [555z@E] [777z@E] [666z] [222s@N] +9m tsumo", "N"),
    ("9m [345m] [234s] [567s] [888p@N] +9m tsumo pao:W", "W"),
    ("9m [345m] [234s] [567s] [888p@N] +9m tsumo pao:none", "EWN"),
    ("2fan tsumo pao:E", "E"),
]
PAYMENTS = [
    ("0fan", (0, 1, -1, 0)),
    ("7番 tsumo", (-128, 384, -128, -128)),
    ("1fan rinshan", (-2, 6, -2, -2)),
    ("1fan chankan", (0, 6, -6, 0)),
    ("as:plain tsumo", (-2, 6, -2, -2)),
    ("as:renhu", (-64, 64, 0, 0)),
    ("as:hunyise,seat-wind", (0, 8, -8, 0)),
    ("9m [345m] [234s] [567s] [888p@N] +9m from:W", (0, 1, -1, 0)),
    ("2fan from:W pao:N", (0, 4, -4, 0)),
    ("2fan from:W N:(2222p)", (0, 4, -4, 0)),
    # As pungs it is pengpeng and menqing; as chows only menqing.
    ("333444555m 888p 9s +9s", (0, 8, -8, 0)),
    ("2fan as:pinghu", "conflict"),
    ("2fan tsumo pao:S", "conflict"),
    ("2fan triple tsumo", "conflict"),
    ("2fan passed", "furiten"),
    ("2fan passed tsumo", (-4, 12, -4, -4)),
    ("999999999fan", "too-large"),
]
NOTES = [
    ("9m [345m] [234s] [567s] [888p] +9m tsumo", "[888p] names no feeder"),
    ("345m 23s 99m 567s [8888p] +4s rinshan", "[8888p] names no feeder"),
    ("2fan from:W pao:N", "changes nothing here"),
    ("2fan tsumo pao:none", "waives"),
    ("as:plain renhou from:N", "the dealer's first discard"),
]
# fmt: on


@pytest.mark.parametrize(("hand", "payers"), LIABILITY)
def test_liability(hand, payers):
    result = scorer.score(hand, RULES)
    assert result.points == 3 * 2**result.fan
    assert "".join(seat for seat, delta in result.deltas.items() if delta < 0) == payers


@pytest.mark.parametrize(("hand", "note"), NOTES)
def test_what_changes_nothing_is_pointed_out(hand, note):
    assert note in " ".join(scorer.score(hand, RULES).notes)


@pytest.mark.parametrize(
    ("hand", "limit"), [("as:hunyise tsumo", None), ("as:hunyise,menqing tsumo", "cap"), ("as:plain haitei", None)]
)
def test_the_cap_is_reported_only_when_it_cuts(hand, limit):
    result = scorer.score(hand, RULES)
    assert (result.fan, result.limit) == (3, limit)


def test_thirteen_orphans_is_not_hunyaojiu(tmp_path):
    (path := tmp_path / "club.toml").write_text('base = "jipinghu"\n[values]\nshisanyao = 4\n')
    assert patterns("19m 19p 19s 1123456z +7z", path) == {"shisanyao": 4}


def test_seven_pairs_asks_for_a_value():
    assert "its value in fan" in refusal("2fan seven-pairs:on", RULES).message


def test_the_breakdown_says_why_one_player_pays():
    assert "North fed the fourth open meld" in cli("9m [345m] [234s] [567s] [888p@N] +9m tsumo rules:jipinghu").stdout
