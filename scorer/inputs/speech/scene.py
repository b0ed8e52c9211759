"""Where a line is said: who sits where, and what the table already knows."""

from collections.abc import Mapping
from typing import NamedTuple

from scorer.inputs.speech.lexicon import Lexicon, lexicon_of
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS
from scorer.rules.ruleset import RuleSet
from scorer.text.language import tr

_OFFSETS = {"right": 1, "across": 2, "left": -1}
NON_DEALER = "non-dealer"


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

    def seat(self, who: str, winner: int | None = None) -> int:
        """`who` is the value of a WHO or a WIND. The player on the left, and the like, count from the winner."""
        if who.startswith("@"):
            return self.seating.index(who[1:])
        if who in _OFFSETS and winner is not None and (who != "across" or self.players == 4):
            return (winner + _OFFSETS[who]) % self.players
        if who in _OFFSETS or who == NON_DEALER:
            raise Unclear(tr("Say which player is meant, by name or by seat."))
        seat = int(who[-1]) if who.startswith("seat") else SEAT_LETTERS.index(who)
        if seat >= self.players:
            raise Unclear(tr("With three players the seats are E, S and W."))
        return seat

    def name(self, seat: int) -> str:
        return self.seating[seat] if self.seating else SEAT_LETTERS[seat]
