"""The framework assumes nothing of one game: a made-up one has five sets, and a deal of several steps."""

from dataclasses import dataclass, replace
from itertools import islice

import pytest

from scorer.game.replay import replay
from scorer.game.sheet import sheet_of
from scorer.model.errors import GameError
from scorer.model.payments import Reason, Settlement, Transfer
from scorer.model.tiles import BY_NAME, mpsz
from scorer.notation.words import OUT
from scorer.readings.shapes import Forms
from scorer.rules import needs
from scorer.rules.base import Rules, Value
from scorer.rules.flow import Flow, State, Step
from scorer.rules.lines import LineKind
from scorer.rules.options import START
from scorer.rules.patterns import Pattern
from scorer.rules.region import Preset, Region
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import attempt
from scorer.scoring.reader import Reader
from scorer.scoring.waits import waits_of
from scorer.study.problems import problems

TIP = LineKind("tip", "one_name", "Tip")


class Long(Rules):
    FORMS = Forms(sets=5)
    OPTIONS = (START,)
    PATTERNS = (Pattern("pungs", 4, ("All pungs", "碰碰胡"), [needs.ALL_PUNGS]),)

    def value(self, view, hits, dropped):
        fan = 1 + sum(hit.value for hit in hits)
        return Value((fan,), view, hits, dropped, fan)

    def pay(self, value):
        win = value.view.win
        return Settlement(tuple(Transfer(payer, win.seat, value.base) for payer in win.losers))


@dataclass(frozen=True)
class WithWinners(State):
    out: tuple = ()


class PlayOn(Flow):
    """A winner leaves, and the deal goes on until two have won."""

    STATE = WithWinners
    LINES = (*Flow.LINES, TIP)

    def context(self, state, claims):
        return [OUT.being(state.out)]

    def won(self, state, claims, paid):
        after = replace(state.after(paid[0]), out=(*state.out, claims[0].seat))
        is_over = len(after.out) == 2
        return Step(replace(after.next_deal(False), out=()) if is_over else after, paid[0], 1, ends_deal=is_over)

    def step(self, state, event):
        if event.kind is not TIP:
            return super().step(state, event)
        paid = [Transfer(0, event.seats[0], 10, Reason("tip", "a tip"))]
        return Step(state.after(paid), paid, ends_deal=False)


PRESET = Preset("long", ("Long", "长"))
RULES = RuleSet(Region([PRESET], Long, PlayOn), PRESET, lambda _: [])


def hand(text):
    return Reader(RULES).read(text)[2]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("111m222p333s444z555z6z+6z", 15),
        ("111m222p333s444z123s6z+6z", 3),
        ("6z [111m] [222p] [333s] [444z] [555z] +6z", 15),
    ],
)
def test_five_sets_win(text, points):
    assert attempt(RULES, hand(text)).points == points


def test_refusals_count_to_seventeen():
    assert "needs 17" in attempt(RULES, hand("111m222p333s444z6z+6z")).message
    assert [mpsz(tiles) for tiles, _ in attempt(RULES, hand("111m222p333s444z55z6z+6z")).completions] == ["5z", "6z"]


@pytest.mark.parametrize(
    ("text", "shanten", "waits"),
    [
        ("111m222p333s444z23m66z", 0, "14m6z"),
        ("111m222p333s444z2m9p66z", 1, ""),
        ("111m222p333s444z23m166z", 0, "14m6z"),
    ],
)
def test_sixteen_tiles_wait(text, shanten, waits):
    best = waits_of(RULES, hand(text))
    assert (best.shanten, mpsz(BY_NAME[wait.tile] for wait in best.waits)) == (shanten, waits)


def test_the_dealer_deals_seventeen():
    assert {len(each.hand.tiles) + 3 * len(each.hand.melds) for each in islice(problems(RULES, 1), 40)} == {16}


def sheet(players, *lines):
    return sheet_of(replay("\n".join(["game", f"players {players}", *lines]), lambda _: RULES))


def test_a_deal_may_take_several_steps_with_fewer_payers():
    game = sheet("A B C D", "B as:plain tsumo", "tip D", "C as:pungs tsumo", "A as:plain tsumo")
    assert [(each.dealer, each.winners) for each in game.rounds] == [("A", ("B", "C")), ("B", ("A",))]
    assert game.rounds[0].changes == {"A": -16, "B": 3, "C": 9, "D": 4}


def test_a_player_wins_over_a_keyword_of_the_flow():
    assert sheet("A tip C D", "tip as:plain tsumo").scores["tip"] == 3
    with pytest.raises(GameError, match="have no `abort`"):
        sheet("A B C D", "abort four-winds")
