"""Where a line is said: who sits where, and what the table already knows."""

from collections.abc import Mapping
from typing import NamedTuple

from scorer.inputs.speech.lexicon import Lexicon, Who, lexicon_of
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS
from scorer.rules.ruleset import RuleSet
from scorer.text.language import tr


class Unclear(HandError):
    """Words that are each understood, but make no one line of notation."""

    def __init__(self, message: str) -> None:
        super().__init__("syntax", message)


class Misread(Unclear):
    """Its words may have been grouped wrongly, so a dearer cover is worth a try."""


class NoWinner(Misread):
    """A name that was read as someone else's may be the winner's after all."""

    def __init__(self) -> None:
        super().__init__(tr("Say who won, by name."))


class Scene(NamedTuple):
    rules: RuleSet
    seating: tuple[str, ...] = ()  # from the dealer; empty for a hand alone
    known: Mapping[str, str] = {}  # `round`, `deal`, `honba` and so on in a game; `seat` from a `set` line
    discarder: str = ""  # of a win that the line may join

    @property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.rules, bool(self.seating))

    @property
    def players(self) -> int:
        return len(self.seating) or self.rules.scoring.PLAYERS

    def seat(self, who: Who, winner: int | None = None) -> int:
        if who.name:
            return self.seating.index(who.name)
        if who.offset and winner is not None and (who.offset != 2 or self.players == 4):
            return (winner + who.offset) % self.players
        if who.seat is None:
            raise Unclear(tr("Say which player is meant, by name or by seat."))
        if who.seat >= self.players:
            raise Unclear(tr("With three players the seats are E, S and W."))
        return who.seat

    def name(self, seat: int) -> str:
        return self.seating[seat] if self.seating else SEAT_LETTERS[seat]

    def named(self, who: Who, winner: int | None = None) -> str:
        return self.name(self.seat(who, winner))
