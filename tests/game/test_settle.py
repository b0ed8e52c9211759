from collections import Counter
from dataclasses import astuple
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.game.totals import MOST_EXACT, fewest_transfers
from tests.game.support import saved
from tests.support import cli, cli_records


def fewest_by_search(balances):
    """Someone must take over the first balance: try everyone."""
    if not balances:
        return 0
    first, *rest = balances
    if not first:
        return fewest_by_search(rest)
    return 1 + min(fewest_by_search([*rest[:n], rest[n] + first, *rest[n + 1 :]]) for n in range(len(rest)))


def net(transfers):
    totals = Counter()
    for payer, payee, amount in transfers:
        assert amount > 0
        totals.update({payer: -amount, payee: amount})
    return totals


@given(st.lists(st.integers(-9, 9), max_size=7))
def test_no_shorter_list_exists(amounts):
    balances = dict(enumerate([*amounts, -sum(amounts)]))
    transfers, exact = fewest_transfers(balances)
    assert net(map(astuple, transfers)) == Counter(balances)
    assert (len(transfers), exact) == (fewest_by_search(list(balances.values())), True)


def test_a_large_club_is_settled_but_not_proved_shortest():
    balances = {n: n + 1 for n in range(MOST_EXACT)}
    balances["loser"] = -sum(balances.values())
    transfers, exact = fewest_transfers(balances)
    assert (net(map(astuple, transfers)), exact) == (Counter(balances), False)


def test_totals_follow_names_across_files(tmp_path):
    one = saved(tmp_path, "rules:harbin", "Ann as:plain tsumo", "Ann Ben Cho Dev", "one.txt")
    two = saved(tmp_path, "rules:harbin start:50", "BEN as:plain tsumo", "BEN Eve ann Dev", "two.txt")
    (record,) = cli_records("game", "settle", one, two, "--rate", "0.25")
    assert record["totals"] == {"Ann": 4, "Ben": 4, "Cho": -2, "Dev": -4, "Eve": -2}
    assert record["amounts"] == {"Ann": 1, "Ben": 1, "Cho": -0.5, "Dev": -1, "Eve": -0.5}
    assert (len(record["transfers"]), record["pot"], record["notes"]) == (3, 0, [])


@pytest.mark.parametrize(
    ("options", "lines", "totals", "pot", "warns_of_uma"),
    [
        ("", "B mangan from:A; end", (-33, 43, 5, -15), 0, False),
        ("", "draw riichi:A", (2, -1, -1, -1), 1, True),
        ("rules:wrc", "draw riichi:A; end", (17, -6, -6, -6), 1, False),
        ("rules:ema chombo:20000", "chombo A; end", (-20, 0, 0, 0), 20, False),
    ],
)
def test_riichi_results_and_the_pot(tmp_path, options, lines, totals, pot, warns_of_uma):
    (record,) = cli_records("game", "settle", saved(tmp_path, options, lines))
    assert (tuple(record["totals"].values()), record["pot"]) == (totals, pot)
    assert net(each.values() for each in record["transfers"]) == Counter(record["totals"] | {"table": pot})
    assert any("without uma" in note for note in record["notes"]) == warns_of_uma


def test_a_file_named_twice_counts_once(tmp_path):
    path = saved(tmp_path, "rules:harbin", "A as:plain tsumo")
    done = cli("game", "settle", path, f"{tmp_path}/./game.txt", "--format", "csv")
    assert done.stdout == "from,to,amount\nB,A,2\nC,A,2\nD,A,2\n"
    assert "counts once" in done.stderr


@pytest.mark.parametrize("rate", ["0", "-1", "nan", "1e3", "0,5"])
def test_a_bad_rate(tmp_path, rate):
    assert cli("game", "settle", saved(tmp_path), "--rate", rate).exit_code == 2


def test_fees_and_payments_change_what_is_due_and_take_no_rate(tmp_path):
    path = saved(tmp_path, "rules:harbin stake:10 fee:5", "B as:plain tsumo; end; paid A B 15")
    (found,) = cli_records("game", "settle", path, "--rate", "0.5")
    assert (found["amounts"]["A"], found["due"], found["pot"]) == (-10, {"A": 0, "B": 10, "C": -15, "D": -15}, 20)
    assert sum(each["amount"] for each in found["transfers"] if each["to"] == "table") == 20
    assert "A has paid B 15." in cli("game", "show", path).stdout


def test_dates_choose_the_games_and_one_outside_them_may_have_a_fault(tmp_path):
    saved(tmp_path, "rules:pad date:2026-03-01", "Z 1 tsumo", name="old.txt")
    saved(tmp_path, "rules:pad date:2026-03-08", "A 2 from:B", name="new.txt")
    saved(tmp_path, "rules:pad", "A 4 from:B", name="undated.txt")
    (found,) = cli_records("game", "settle", tmp_path, "--since", "2026-03-02")
    assert (found["totals"]["A"], "undated.txt" in found["notes"][0]) == (2, True)
    assert cli("game", "settle", tmp_path, "--until", "2026-03-08").exit_code == 1


@pytest.mark.parametrize("kept", [0.01, 0.8])
def test_no_money_moves_beside_a_damaged_log(tmp_path, kept):
    log = (Path(__file__).parents[2] / "examples/log.json").read_bytes()
    (tmp_path / "log.json").write_bytes(log[: int(len(log) * kept)])
    done = cli("game", "settle", saved(tmp_path, "rules:pad", "A 2 from:B"), tmp_path / "log.json")
    assert (done.exit_code, done.stdout, "log.json" in done.stderr) == (2, "", True)
