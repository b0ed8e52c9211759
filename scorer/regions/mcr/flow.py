"""A game of MCR: false wins, the sixteen hands, changing seats and table points."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import ClassVar

from scorer.model.amounts import Amount, to_cents
from scorer.model.payments import Transfer
from scorer.model.phrases import later
from scorer.regions import chinese
from scorer.regions.mcr.scoring import CHANGE_SEATS, CHOMBO
from scorer.rules.flow import Ladder, PlainFlow
from scorer.rules.lines import DRAW, FALSE_WIN
from scorer.rules.options import START, AnyOption
from scorer.rules.steps import Claim, Event, Parties, State, Step
from scorer.text.language import tr

_HANDS = 16
_MOST_FAN = 332
_CHAIRS_BY_ROUND = ((0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 1, 0), (3, 2, 0, 1))  # ABCD, BADC, CDBA, DCAB
_TABLE_POINTS = (4, 2, 1, 0)
_FALSE_WIN = FALSE_WIN._replace(words=(CHOMBO.word,), aliases=f"{FALSE_WIN.aliases} 错和 錯和", is_a_hand=False)


class FanFlow(PlainFlow):
    """What MCR and its kin share."""

    LINES = (DRAW, _FALSE_WIN)
    GAME_OPTIONS: ClassVar[tuple[AnyOption, ...]] = (START, CHOMBO)
    EXAMPLES = (
        ("{0} 8fan from:{1}", later("a win on a discard")),
        ("{0} 8fan tsumo", later("a self-draw")),
        ("draw", later("nobody won")),
        ("chombo {0}", later("a false win: the hand goes on")),
    )

    def step(self, state: State, event: Event) -> Step[State]:
        if event.kind is not _FALSE_WIN:
            return super().step(state, event)
        facts, (seat,) = event.hand.words.facts, event.seats
        each = facts[CHOMBO.word] if CHOMBO.word in facts else self.options[CHOMBO]
        others = (other for other in range(self.players) if other != seat)
        paid = [chinese.staked(seat, other, each, self.options, reason=chinese.FOR_A_FALSE_WIN) for other in others]
        return Step(state.after(paid), paid, parties=Parties(others=event.seats))

    def ladder(self, state: State) -> Ladder:
        return Ladder(range(1, _MOST_FAN + 1), "{}fan")


class SixteenHands(FanFlow):
    GAME_OPTIONS = (*FanFlow.GAME_OPTIONS, CHANGE_SEATS)

    def length(self) -> int:
        return _HANDS

    def moved_to(self, state: State, passes: int) -> State:
        changes = self.options[CHANGE_SEATS] and passes < _HANDS
        chairs = _CHAIRS_BY_ROUND[passes // self.players] if changes else state.chairs
        return replace(super().moved_to(state, passes), chairs=chairs, finished=passes == _HANDS)

    def moved_on(self, state: State, winners: Sequence[int]) -> State:
        return self.moved_to(state, state.passes + 1)

    def won(self, state: State, claims: Sequence[Claim], paid: Sequence[Sequence[Transfer]]) -> Step[State]:
        return self._noting_seats(state, super().won(state, claims, paid))

    def step(self, state: State, event: Event) -> Step[State]:
        step = super().step(state, event)
        return self._noting_seats(state, step) if event.kind is DRAW else step

    def _noting_seats(self, before: State, step: Step[State]) -> Step[State]:
        if before.passes != self.players or self.options[CHANGE_SEATS]:
            return step
        note = tr("Seats are as in the first round. If you changed them, put `change-seats:on` on the `game` line.")
        return step._replace(notes=(*step.notes, note))

    def table_points(self, state: State) -> list[Amount]:
        places = self.places(state)
        shared = (_TABLE_POINTS[place : place + places.count(place)] for place in places)
        return [to_cents(Decimal(sum(points)) / len(points)) for points in shared]
