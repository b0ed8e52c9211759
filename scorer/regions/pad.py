"""A score pad: no tiles and no rules, only who pays whom."""

from scorer.model.errors import HandError
from scorer.model.facts import Facts
from scorer.model.payments import debts
from scorer.model.phrases import later
from scorer.notation.values import SEATS
from scorer.notation.words import FROM, ON_DISCARD, RON, TSUMO, Word
from scorer.rules.base import Rules, conflict
from scorer.rules.flow import Event, Ladder, Parties, PlainFlow, State, Step
from scorer.rules.lines import DRAW, LineKind
from scorer.rules.options import STAKE, START, false_win, staked
from scorer.rules.region import FormLayout, Preset, Region
from scorer.text.language import tr

PAYERS = Word[tuple[int, ...]]("from", later("who pays"), "点炮 放炮 放冲 放铳 付", SEATS, (), implies=ON_DISCARD)

# fmt: off
PAYMENT = LineKind("win", "payment", "", later("A win looks like `NAME 8 from:NAME` or `NAME 8 tsumo`."),
                   (PAYERS, FROM, RON, TSUMO))
CHANGES = LineKind("hand", "amounts", later("A hand"),
                   later("A hand looks like `hand NAME:+5 NAME:-5`, with no commas in the numbers."),
                   aliases="本局 一局", is_usual=True)
# fmt: on
_DRAW = DRAW._replace(shape="bare", advice=later("Here `draw` stands alone on its line."))


class Pad(Rules):
    PLAYERS = 8
    FEWEST_PLAYERS = 2
    SCORES_HANDS = False
    FALSE_WIN = false_win(None, source="‡", formula="off")
    WORDS = (PAYERS, RON, TSUMO)
    OPTIONS = (STAKE, START)


class _PadFlow(PlainFlow):
    LINES = (CHANGES, _DRAW)
    PLAYER_LINE = PAYMENT
    GAME_OPTIONS = (STAKE, START)
    EXAMPLES = (
        ("{0} 8 from:{1}", later("each one named pays 8")),
        ("{0} 8 tsumo", later("all the others pay 8")),
        ("hand {0}:+5 {1}:-5", later("any changes that add up to zero")),
        ("draw", later("nobody won")),
    )

    def step(self, state: State, event: Event) -> Step[State]:
        if event.kind is CHANGES:
            owed = list(debts(event.amounts))  # as payments, they still sum to zero when a stake rounds them
            winners = tuple(seat for seat, change in enumerate(event.amounts) if change > 0)
            parties = Parties(others=winners)
        elif event.kind is PAYMENT:
            winners, named = event.seats, _named_payers(event.hand.words.facts, event.seats[0])
            payers = named or [seat for seat in range(self.players) if seat not in winners]
            owed, parties = [(payer, winners[0], event.points) for payer in payers], Parties(winners, named)
        else:
            return super().step(state, event)
        transfers = [staked(*debt, self.options) for debt in owed]
        return Step(self.moved_on(state.after(transfers), winners), transfers, parties=parties)

    def ladder(self, state: State) -> Ladder:
        return Ladder(range(1, int((max(state.scores) - min(state.scores)) / self.options[STAKE]) + 2))


def _named_payers(facts: Facts, winner: int) -> tuple[int, ...]:
    discarder = facts[FROM]  # as in `NAME 点炮`
    named = facts[PAYERS] + (() if discarder is None else (discarder,))
    if not named and TSUMO not in facts:
        raise HandError("missing", tr("Say who pays with `from:NAME`, or add `tsumo` if all the others do."))
    if winner in named or len(set(named)) < len(named):
        raise conflict(tr("`from:` names each payer once, and never the winner."))
    return named


_PRESET = Preset("pad", ("Score pad", "记分板", "点数記録"), aliases="计分板 记分 计分 记账")
REGIONS = (Region([_PRESET], Pad, _PadFlow, form=FormLayout(options="stake start")),)
