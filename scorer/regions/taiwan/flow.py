"""A Taiwanese game, which counts the dealer's streak."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorer.model.facts import Key, Settings
from scorer.model.payments import Transfer
from scorer.model.phrases import later
from scorer.regions.chinese import FOR_A_FALSE_WIN
from scorer.regions.hongkong_taiwan.flow import RoundsFlow
from scorer.regions.taiwan import payments
from scorer.regions.taiwan.words import DOOR, MAX_STREAK, STREAK
from scorer.rules.flow import Ladder
from scorer.rules.steps import Claim, Counters, State
from scorer.text.language import tr

_FALSE_WIN_TAI = 8  # ‡
_MOST_TAI = 64  # that is worth naming as a way to gain a place


class TaiwanFlow(RoundsFlow):
    SUPPLIED = (*RoundsFlow.SUPPLIED, STREAK)
    GAME_OPTIONS = (*RoundsFlow.GAME_OPTIONS, MAX_STREAK)
    COUNTED = (STREAK,)
    EXAMPLES = (
        ("{0} 3tai from:{1}", later("a win on a discard")),
        ("{0} as:pengpeng tsumo", later("a self-draw")),
        ("also {2} 1tai from:{1}", later("another winner on the same discard")),
        ("draw", later("nobody won")),
        ("chombo {0}", later("a foul: the hand is replayed")),
    )

    def is_of_the_table(self, fact: Key, value: object) -> bool:
        return fact is DOOR or super().is_of_the_table(fact, value)

    def context(self, state: State, claims: Sequence[Claim]) -> list[Settings]:
        return [STREAK.being(state.stays) for _ in claims]

    def dealer_stays(self, state: State, winners: Sequence[int]) -> bool:
        most = self.options[MAX_STREAK]
        return (most is None or state.stays < most) and super().dealer_stays(state, winners)

    def false_win(self, state: State, seat: int, other: int) -> Transfer:
        more = payments.dealers_tai(state.stays, self.options)
        return payments.payment(seat, other, _FALSE_WIN_TAI, more, self.options, FOR_A_FALSE_WIN)

    def recounted(self, state: State, facts: Mapping[Key, int]) -> State:
        return replace(state, stays=facts.get(STREAK, state.stays))

    def ladder(self, state: State) -> Ladder:
        return Ladder(range(_MOST_TAI + 1), "{}tai")

    def counters(self, state: State) -> Counters:
        return Counters(streak=state.stays)

    def status(self, state: State) -> list[str]:
        return [tr("streak {count}", count=state.stays)] if state.stays else []
