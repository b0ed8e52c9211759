"""What a table does between and around the wins: kongs, money, false wins, small tables and side bets."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.game import hints
from scorer.game.replay import replay
from scorer.model.errors import GameError
from scorer.model.payments import deltas
from tests.game.support import played, refused, scores, text_of

WAITS_ON_8S = "234m 567m 345s 67s 99m"

# fmt: off
SCORES = [
    ("tuidaohu", "A:ankan; A:ankan", (12, -4, -4, -4)),
    ("tuidaohu", "A:暗杠 B:明杠@C", (6, 1, -5, -2)),
    ("tuidaohu", "A:ankan; A:(1111m); A:(1111m); end", (6, -2, -2, -2)),
    ("tuidaohu", "B:kan@C; B:kan@D; B:[2222p@D]; B:[3333p]", (0, 6, -3, -3)),
    ("tuidaohu", "B as:plain rinshan B:kan@C", (0, 9, -9, 0)),
    ("tuidaohu", "B:kan@C; B:ankan; B as:plain rinshan", (-4, 15, -7, -4)),
    ("tuidaohu", "B:ankan; C as:plain horses:2m", (-2, 4, 4, -6)),
    ("tuidaohu", "C:addkan; D:ankan; B as:plain chankan from:C", (-3, 3, -5, 5)),
    ("tuidaohu", f"C:[888s+8s]; D:ankan; B {WAITS_ON_8S} +8s chankan from:C", (-2, 4, -8, 6)),
    ("tuidaohu", f"C:[111p+1p]; B {WAITS_ON_8S} +8s chankan from:C", (-1, 5, -3, -1)),
    ("tuidaohu", "B:ankan; draw; B:(1111p); draw", (-4, 12, -4, -4)),
    ("tuidaohu", "B as:plain (1111p) stake:2", (-8, 24, -8, -8)),
    ("tuidaohu kongs-at-draw:off", "draw B:(1111p) horses:2m", (0, 0, 0, 0)),
    ("changchun", "A:egg:567z; A:egg:5677z; A:egg:567z", (6, -2, -2, -2)),
    ("changchun", "A:egg; A:egg+1; A:egg:56777z", (9, -3, -3, -3)),
    ("changchun", "A:egg:567z; A:egg:123z", (6, -2, -2, -2)),
    ("changchun", "A:egg; B:ankan; chombo A", (-66, 6, -2, -2)),
    ("changchun", "A:ankan; chombo A; A:(1111p)", (-64, 0, 0, 0)),
    ("sichuan", "C:addkan; B 0fan chankan from:C; also D 0fan chankan from:C", (0, 1, -2, 1)),
    ("sichuan", "A:ankan; B 0fan gangpao from:A", (-1, 1, 0, 0)),
    ("sichuan", "A:ankan; draw tenpai:A", (12, -4, -4, -4)),
    ("sichuan kongs-at-draw:off", "A:ankan; draw tenpai:A", (6, -2, -2, -2)),
    ("jipinghu", "B:twelve@A; B 1fan from:C", (0, 2, -2, 0)),
    ("jipinghu", "B:twelve@A; draw; B 1fan tsumo", (-2, 6, -2, -2)),
    ("jipinghu", "C:twelve@A; B as:plain tsumo [123m] [456m] [789p] [222s@A]", (-2, 6, -2, -2)),
    ("harbin", "chombo A", (-24, 8, 8, 8)),
    ("harbin", "诈胡 A chombo:3 chombo-to:nobody", (-3, 0, 0, 0)),
    ("pad", "chombo A chombo:2", (-6, 2, 2, 2)),
    ("tenhou", "riichi A; chombo B chombo:1000 chombo-to:players chombo-replay:off", (25000, 22000, 26000, 26000)),
    ("tenhou chombo-to:nobody", "chombo A", (13000, 25000, 25000, 25000)),
    ("hongkong payments:3/32/20,8/128/80", "chombo A", (-240, 80, 80, 80)),
    ("mcr", "replace A E; E 8fan from:B; C 8fan from:E; replace E A; A 8fan tsumo", (64, -40, 8, -32)),
]
REFUSALS = [
    ("tuidaohu", "A:ankan@B", "bad-meld"),
    ("tuidaohu", "A:kan@A", "conflict"),
    ("tuidaohu", "A:ankan; A as:qidui", "conflict"),
    ("tuidaohu", "A:ankan; A:ankan; A:ankan; A:ankan; A:ankan", "conflict"),
    ("changchun", "A:egg; B:egg+1", "missing"),
    ("harbin", "A:ankan", "conflict"),
    ("jipinghu", "A:(1111p)", "conflict"),
    ("jipinghu", "A:twelve", "missing"),
    ("jipinghu", "A:twelve@B; A:twelve@C", "conflict"),
    ("harbin", "paid A A 5", "conflict"),
    ("harbin", "fee A:-5", "conflict"),
    ("harbin", "draw; net A:1 B:-1 C:0 D:0", "conflict"),
    ("harbin", "net A:1 B:-1", "missing"),
    ("harbin", "net A:1 B:-1 C:0 D:0; adjust A:1 B:-1", "conflict"),
    ("harbin", "A as:plain tsumo players:3", "conflict"),
    ("mcr", "replace A B", "conflict"),
    ("mcr", "replace A E; replace E A; E 8fan tsumo", "unknown-word"),
    ("wrc", "A mangan tsumo chips:1", "conflict"),
    ("wrc yakitori:1000", "yakitori A", "conflict"),
    ("wrc shuugi:1000", "chips A:0.5 B:-0.5", "conflict"),
]
RESULTS = [
    ("harbin chombo-to:result stake:2", "chombo A; end", (-16, 0, 0, 0)),
    ("tenhou", "paid A B 5; net A:1 B:-1 C:0 D:0; fee A:1", (1, -1, 0, 0)),
    ("wrc uma:0,0 yakitori:1000", "final A:30000 B:30000 C:30000 D:30000", (0, 0, 0, 0)),
    ("wrc uma:0,0 yakitori:1000", "final A:30000 B:30000 C:30000 D:30000; yakitori D", (1, 1, 1, -3)),
    ("wrc uma:0,0 shuugi:1000", "B 2han 30fu riichi ippatsu from:A; end; chips C:1 D:-1", (-3, 3, 1, -1)),
    ("wrc uma:0,0 shuugi:1000", "B yakuman from:A; C 1han 30fu from:D chips:2; end", (-37, 37, 3, -3)),
    ("jpml-a", "final A:31000 B:30500 C:29500 D:29000", (9, 4.5, -4.5, -9)),
    ("wrc uma:3,-1,-1,-1/1,1,-1,-1/1,1,1,-3", "final A:33000 B:29000 C:29000 D:29000", (6, -2, -2, -2)),
]
DUES = [
    ("fee:5", "paid A B 2.5; paid C table 5; fee D:1", [-2.5, -7.5, 0, -6]),
    ("fee:2 fee-from:win", "B as:plain tsumo; draw; B as:plain tsumo", [0, -4, 0, 0]),
    ("fee:5 fee-from:top", "B as:plain tsumo; C as:plain tsumo", [0, -2.5, -2.5, 0]),
]
# fmt: on


@pytest.mark.parametrize(("rules", "lines", "expected"), SCORES)
def test_scores(rules, lines, expected):
    assert scores(f"rules:{rules}", lines) == expected


@pytest.mark.parametrize(("rules", "lines", "code"), REFUSALS)
def test_what_is_refused_or_marked(rules, lines, code):
    try:
        (fault,) = replay(text_of(f"rules:{rules}", lines)).faults
    except GameError as refusal:
        fault = refusal
    assert (fault.code, fault.line) == (code, 3 + lines.count(";"))


@pytest.mark.parametrize(("rules", "lines", "expected"), RESULTS)
def test_results(rules, lines, expected):
    assert tuple(played(f"rules:{rules}", lines)["results"].values()) == expected


@pytest.mark.parametrize(("options", "lines", "expected"), DUES)
def test_dues(options, lines, expected):
    assert replay(text_of(f"rules:harbin {options}", lines)).dues() == expected


def test_a_false_win_has_its_own_entry_beside_the_hand_that_goes_on():
    rounds = played("rules:sichuan", "B:ankan; chombo C; A 0fan from:D; draw")["rounds"]
    assert [(each["kind"], each["dealer"]) for each in rounds] == [("chombo", "A"), ("draw", "A")]


def test_a_name_wins_over_a_form_of_kong():
    assert scores("rules:sichuan", "Chi 0fan from:Kan; egg:kan@Kan", "Chi Kan egg D") == (1, -3, 2, 0)


def test_a_name_with_a_space_may_own_and_feed_a_kong():
    assert scores("rules:tuidaohu", "Ann Lee:kan@Bo Yu; bo_yu:(1111p)", "Ann_Lee Bo_Yu C") == (1, 1, -2)


def test_a_game_counts_its_players():
    assert scores("rules:tuidaohu", "A:ankan; B as:plain", "A B") == (0, 0)
    assert played("rules:sichuan", "A 0fan tsumo; B 0fan tsumo", "A B")["rounds"][1]["dealer"] == "A"
    for options in ("rules:harbin players:4", "rules:harbin players:2", "rules:jj", "rules:mcr"):
        assert refused(options, "", "A B C").code == "conflict"


@pytest.mark.parametrize(("stays", "dealers"), [("both", "AAAA"), ("win", "AABC"), ("never", "ABCD")])
def test_when_a_riichi_dealer_stays(stays, dealers):
    lines = "A 1han 30fu from:B; draw tenpai:A,B,C,D; abort four-winds; draw"
    assert "".join(each["dealer"] for each in played(f"dealer-stays:{stays}", lines)["rounds"]) == dealers


def test_sichuan_counts_hands():
    game = replay(text_of("rules:sichuan", "draw; draw"))
    assert game.flow.round_name(game.state) == "Hand 3"


def test_completion_offers_the_forms_that_a_game_pays():
    assert {"ankan", "egg", "暗杠"} <= {*hints.completions(replay(text_of("rules:changchun")), "A:")}
    assert "egg" not in hints.completions(replay(text_of("rules:tuidaohu")), "A:")


# Each player has one tile of their own for a concealed kong, so that showing it again is the same kong.
LINES = ["{0}:ankan", "{0}:({tiles})", "{0}:kan@{1}", "chombo {0}", "paid {0} {1} 3", "paid {0} table 2", "fee {0}:1"]
TILES = dict(zip("ABCD", ["2222m", "3333m", "4444m", "5555m"], strict=True))


@given(
    st.sampled_from(["tuidaohu", "changchun", "sichuan", "hongzhong"]),
    st.sampled_from(["", "chombo-to:players chombo-replay:off", "chombo-to:nobody chombo-replay:on stake:0.5"]),
    st.lists(st.tuples(st.sampled_from(LINES), st.permutations("ABCD")), max_size=12),
)
def test_transfers_add_up_and_no_kong_is_paid_twice(rules, options, lines):
    text = text_of(f"rules:{rules} {options}")
    for form, names in lines:
        with suppress(GameError):  # a fifth kong
            replay(longer := text + form.format(*names, tiles=TILES[names[0]]) + "\n")
            text = longer
    game, bare, shown, for_kongs = replay(text), Counter(), set(), [0] * 4
    for step in game.history:
        line, changes = step.line.text, deltas(step.transfers, 4)
        assert changes == game.changes(step)
        assert sum(changes) == -sum(each.amount for each in step.transfers if each.payee is None)
        assert line.startswith("chombo") or not sum(changes)
        assert bool(step.transfers) is not line.startswith(("paid", "fee")) or "(" in line
        kongs = deltas((each for each in step.transfers if each.reason.id != "chombo"), 4)
        for_kongs = [old + new for old, new in zip(for_kongs, kongs, strict=True)]
        if line.endswith("ankan"):
            bare[line[0]] += 1
        elif "(" in line:
            assert bool(step.transfers) == (line not in shown and not bare[line[0]])
            shown.add(line)
        elif line.startswith("chombo") and step.kind.is_a_hand:
            assert not any(for_kongs)
            bare, shown = Counter(), set()
    assert for_kongs == deltas((each for entry in game.state.kongs for each in entry.paid), 4)
    assert sum(game.dues()) == 2 * text.count("table") - text.count("fee ")
