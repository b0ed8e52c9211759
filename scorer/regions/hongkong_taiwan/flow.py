"""A game of either: when the dealer stays, when it ends, several winners, and a false win."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from scorer.model.facts import Settings
from scorer.model.hand import DEALER
from scorer.model.payments import Transfer
from scorer.regions.hongkong_taiwan.words import DEALER_STAYS, LENGTH, OF_A_GAME, SHARED_DISCARD, WINNERS
from scorer.rules.flow import PlainFlow
from scorer.rules.lines import DRAW, FALSE_WIN
from scorer.rules.options import START, AnyOption
from scorer.rules.steps import Claim, Event, Parties, State, Step
from scorer.text.display import seat_name
from scorer.text.language import tr

_ROUND_WINDS = {"full": 4, "hanchan": 2, "east": 1}


class RoundsFlow(PlainFlow):
    LINES = (DRAW, FALSE_WIN)
    GAME_OPTIONS: ClassVar[tuple[AnyOption, ...]] = (START, *OF_A_GAME)
    SEVERAL_WINNERS = True

    def false_win(self, state: State, seat: int, other: int) -> Transfer:
        """What `seat` pays one other player."""
        raise NotImplementedError

    def dealer_stays(self, state: State, winners: Sequence[int]) -> bool:
        after = self.options[DEALER_STAYS]
        return after != "never" and (DEALER in winners if winners else after == "both")

    def context(self, state: State, claims: Sequence[Claim]) -> list[Settings]:
        return [SHARED_DISCARD.being(len(claims[: self.options[WINNERS]]) > 1) for _ in claims]

    def won(self, state: State, claims: Sequence[Claim], paid: Sequence[Sequence[Transfer]]) -> Step[State]:
        most = self.options[WINNERS]
        step = super().won(state, claims[:most], paid[:most])
        if len(claims) <= most:
            return step
        note = tr("Head bump: only {seat}, first after the discarder, wins.", seat=seat_name(claims[0].seat))
        return step._replace(notes=(note,))

    def step(self, state: State, event: Event) -> Step[State]:
        if event.kind is not FALSE_WIN:
            return super().step(state, event)
        (seat,) = event.seats
        paid = [self.false_win(state, seat, other) for other in range(self.players) if other != seat]
        return Step(state.after(paid), paid, parties=Parties(others=event.seats))

    def moved_on(self, state: State, winners: Sequence[int]) -> State:
        after = state.next_deal(self.dealer_stays(state, winners))
        return replace(after, finished=after.passes >= self.length())

    def length(self) -> int:
        return self.players * _ROUND_WINDS[self.options[LENGTH]]
