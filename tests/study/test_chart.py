"""Charts against known values."""

import pytest

import scorer
from scorer.text.safe import width
from tests.support import HAND_RULES, cli, cli_records


def shares(flags):
    return {each["input"]: each["shares"] for each in cli_records("chart", "--rules", *flags.split())}


@pytest.mark.parametrize(
    ("flags", "cell", "paid"),
    [
        ("riichi", "1han 30fu non-dealer ron", [1000]),
        ("riichi", "2han 20fu non-dealer tsumo", [700, 400, 400]),
        ("riichi", "2han 25fu dealer ron", [2400]),
        ("riichi", "2han 110fu dealer ron", [10600]),
        ("riichi", "4han 30fu non-dealer ron", [7700]),
        ("riichi", "4han 30fu dealer tsumo", [3900, 3900, 3900]),
        ("riichi", "haneman dealer ron", [18000]),
        ("riichi", "1han 20fu dealer tsumo", None),
        ("riichi", "2han 25fu dealer tsumo", None),
        ("riichi -o kiriage=on", "4han 30fu non-dealer ron", [8000]),
        ("mleague", "3han 60fu dealer ron", [12000]),
        ("sanma", "mangan non-dealer tsumo", [4000, 2000]),
        ("harbin", "as:jia ron", [8, 2, 2]),
        ("harbin -o stake=0.5", "as:plain ron", [2, 0.5, 0.5]),
        ("harbin", "as:mobao ron", None),
        ("changchun", "as:piao dealer tsumo", [16, 16, 16]),
        ("tongxiang", "as:dadiao ron", [5]),
        ("jipinghu", "3fan tsumo", [8, 8, 8]),
        ("jipinghu -o minimum=3", "2fan ron", None),
        ("tuidaohu", "as:qidui tsumo", [4, 4, 4]),
        ("mcr", "8fan ron", [16, 8, 8]),
        ("jj", "9fan tsumo", [4.5, 4.5, 4.5]),
    ],
)
def test_known_cells(flags, cell, paid):
    assert shares(flags).get(cell) == paid


def test_the_riichi_grid():
    rows = [" ".join(line.split()) for line in cli("chart").stdout.splitlines()]
    assert "1han 2han 3han 4han" in rows
    assert "30fu 1000 (300/500) 2000 (500/1000) 3900 (1000/2000) 7700 (2000/3900)" in rows
    assert "40fu 2000 (700all) 3900 (1300all) 7700 (2600all) 12000 (4000all)" in rows


@pytest.mark.parametrize("name", HAND_RULES)
def test_a_cell_s_input_scores_its_points(name):
    records = cli_records("chart", "--rules", name)
    assert [scorer.score(each["input"], name).points for each in records] == [each["points"] for each in records] != []
    assert len(cli("chart", "--rules", name, "--format", "csv").stdout.splitlines()) == len(records) + 1


@pytest.mark.parametrize("name", HAND_RULES)
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_charts_fit_80_columns(name, lang):
    assert max(map(width, cli("chart", "--rules", name, "--lang", lang).stdout.splitlines())) <= 80


def test_house_rules(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('base = "harbin"\n[values]\njia = 3\nmobao = false\n')
    cells = {each["input"]: each["points"] for each in cli_records("chart", "--rules", house)}
    assert (cells["as:jia ron"], cells.get("as:mobao tsumo")) == (18, None)


def test_a_chart_with_no_rows_says_so():
    assert "No row" in cli("chart", "--rules", "mcr", "-o", "minimum=100").stdout


def test_patterns_that_only_stand_for_their_fan_are_not_named():
    shown = cli("chart", "--rules", "sichuan").stdout
    assert "\n2 fan " in shown and "Seven pairs" not in shown
