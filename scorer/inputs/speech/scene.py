"""Where a line is said: who sits where, and what the table already knows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorer.inputs.speech.lexicon import Lexicon, Term, Who, lexicon_of
from scorer.model.amounts import Amount
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS, Meld
from scorer.notation.words import IS_SELF_DRAW
from scorer.rules.region import Slang
from scorer.rules.ruleset import RuleSet
from scorer.text.language import tr


class Unclear(HandError):
    """Words that are each understood, but make no one line of notation."""

    def __init__(self, message: str) -> None:
        super().__init__("syntax", message)


class Misread(Unclear):
    """Its words may have been grouped wrongly, so a dearer cover is worth a try."""


class Stray(Misread):
    """A known word that fits no clause."""

    def __init__(self, word: str, place: int) -> None:
        super().__init__(not_understood(word))
        self.word, self.place = word, place


class NoWinner(Unclear):
    def __init__(self) -> None:
        super().__init__(tr("Say who won, by name."))


class Unnamed(Unclear):
    def __init__(self) -> None:
        super().__init__(tr("Say which player is meant, by name or by seat."))


def one_thing() -> Unclear:
    return Unclear(tr("A line tells of one thing: a win, a draw or a foul."))


def not_understood(word: str) -> str:
    return tr("`{word}` is not understood here. Say it another way, or write the line in notation.", word=word)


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

    def knows(self, word: str) -> bool:
        return self.lexicon.vocabulary.word_of(word) is not None

    def is_a_value(self, term: Term) -> bool:
        word = self.lexicon.vocabulary.word_of(str(term))
        return word is not None and word.role == "value"

    def implied(self, terms: Iterable[Term], patterns: Iterable[str] = ()) -> dict[object, object]:
        facts: dict[object, object] = {}
        for term in (*(Term("has", id) for id in patterns), *terms):
            with suppress(HandError):  # the notation will be refused
                facts.update(fact for said in self.lexicon.vocabulary.say(str(term)) for fact in said.facts)
        return facts

    def is_self_draw(self, terms: Iterable[Term], patterns: Iterable[str] = ()) -> bool:
        return bool(self.implied(terms, patterns).get(IS_SELF_DRAW))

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
            raise Unnamed
        if who.seat >= self.players:
            raise Unclear(tr("With three players the seats are E, S and W."))
        return who.seat

    def name(self, seat: int) -> str:
        return self.seating[seat] if self.seating else SEAT_LETTERS[seat]

    def named(self, who: Who, winner: int | None = None) -> str:
        return self.name(self.seat(who, winner))


def whose(word: str, scene: Scene) -> Unclear:
    return Unclear(tr("Say of whom `{word}` is true, as in `{word}:{name}`.", word=word, name=scene.name(0)))
