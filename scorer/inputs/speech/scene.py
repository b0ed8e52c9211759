"""Where a line is said: who sits where, and what the table already knows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from scorer.inputs.speech.lexicon import THE_DEALER, Lexicon, Term, Who, lexicon_of
from scorer.model.amounts import Amount
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS, Meld
from scorer.model.phrases import later
from scorer.notation.words import IS_SELF_DRAW
from scorer.rules.region import Slang
from scorer.rules.ruleset import RuleSet
from scorer.text.language import tr

Role = Literal["to", "toward", "from", "by", "object"]  # of a player. `toward` is に, whose sense depends on the verb

NO_WINNER = later("Say who won, by name.")
UNNAMED = later("Say which player is meant, by name or by seat.")
ONE_THING = later("A line tells of one thing: a win, a draw or a foul.")
NO_NEWS = later("That is a forecast, or a remark about the past. Say what has just happened.")
UNCOUNTED = later("Say what the number counts, as in `8fan`.")
WHOSE = later("Say of whom `{word}` is true, as in `{word}:{name}`.")
UNKNOWN = later("`{word}` is not understood here. Say it another way, or write the line in notation.")


class Unclear(HandError):
    """Words that are each understood, but make no one line of notation."""

    def __init__(self, message: str) -> None:
        super().__init__("syntax", message)


class Misread(Unclear):
    """Its words may have been grouped wrongly, so a dearer cover is worth a try."""


class Stray(Misread):
    """A known word that fits no clause."""

    def __init__(self, word: str, place: int) -> None:
        super().__init__(tr(UNKNOWN, word=word))
        self.word, self.place = word, place


class Scene(NamedTuple):
    rules: RuleSet
    seating: tuple[str, ...] = ()  # from the dealer; empty for a hand alone
    known: Mapping[str, str] = {}  # `round`, `deal`, `honba` and so on in a game; `seat` from a `set` line
    discarder: str = ""  # of a win that the line may join
    kongs: Sequence[Meld] = ()  # those of this hand that are paid already
    changes: Callable[[tuple[str, ...]], Sequence[Amount]] = lambda lines: ()  # what lines would do to the scores
    is_scored_later: bool = False  # so a line that has only one reading needs no trial

    @property
    def lexicon(self) -> Lexicon:
        return lexicon_of(self.rules, bool(self.seating))

    @property
    def players(self) -> int:
        return len(self.seating) or self.rules.scoring.PLAYERS

    @property
    def slang(self) -> Slang:
        return self.rules.slang

    @property
    def pays_kongs(self) -> bool:
        return "ankan" in self.lexicon.melds_alone

    @property
    def dealer(self) -> Who:
        return self.known_as(THE_DEALER)

    def knows(self, word: str) -> bool:
        return self.lexicon.word_of(word) is not None

    def is_a_value(self, term: Term) -> bool:
        word = self.lexicon.word_of(str(term))
        return word is not None and word.role == "value"

    def implied(self, fact: object, terms: Iterable[Term], patterns: Iterable[str] = ()) -> object:
        """What the last word that bears on a fact says of it."""
        said = map(self.lexicon.facts_of, [*(Term("has", id) for id in patterns), *terms])
        return [None, *(facts[fact] for facts in said if fact in facts)][-1]

    def is_self_draw(self, terms: Iterable[Term], patterns: Iterable[str] = ()) -> bool:
        return bool(self.implied(IS_SELF_DRAW, terms, patterns))

    def known_as(self, who: Who) -> Who:
        """In a game 庄家 and the dealer's name are one player."""
        return Who(self.named(who)) if self.seating and who.seat is not None else who

    def all_but(self, people: Iterable[Who]) -> list[Who]:
        seats = {self.seat(who) for who in people}
        return [self.known_as(Who(seat=seat)) for seat in range(self.players) if seat not in seats]

    def seat(self, who: Who, winner: int | None = None) -> int:
        if who.name:
            return self.seating.index(who.name)
        if who.offset and winner is not None and (who.offset != 2 or self.players == 4):
            return (winner + who.offset) % self.players
        if who.seat is None:
            raise Unclear(tr(UNNAMED))
        if who.seat >= self.players:
            raise Unclear(tr("With three players the seats are E, S and W."))
        return who.seat

    def name(self, seat: int) -> str:
        return self.seating[seat] if self.seating else SEAT_LETTERS[seat]

    def named(self, who: Who, winner: int | None = None) -> str:
        return self.name(self.seat(who, winner))
