"""What a pattern is, and how to choose among those that hold."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorer.model.facts import Settings
from scorer.model.phrases import Names, later
from scorer.notation.spelling import in_chinese
from scorer.rules.needs import Need, Outcome, Sets
from scorer.rules.options import Source
from scorer.rules.view import View
from scorer.text.language import language, listed, local_name, with_aside


@dataclass(frozen=True, eq=False, slots=True)
class Pattern:
    """With no needs it always holds, or else only names a line of a breakdown, as a kind of fu does."""

    id: str
    value: int
    names: Names
    needs: Sequence[Need] = ()  # the last says how many times the pattern holds, or with which sets
    excludes: str = ""  # ids, separated by spaces
    open_value: int | None = None  # where an open hand gets less; 0 for nothing
    spoken: bool = False  # the words decide it, so it is added to `as:`
    implies: Settings = ()  # what naming it in `as:` says about the win
    implies_alone: Settings = ()  # and what naming nothing else says
    most: int = 1  # how often `as:` may name it
    source: Source = ""
    aliases: str = ""  # what else players call it, in any language, separated by commas
    gloss: str = ""  # in plain English, where its English name is a Japanese word
    meaning: str = ""  # one line, for someone who does not know the game's terms
    examples: Sequence[str] = ()  # lines that score it: the first that does under the rules in force is shown
    excluded: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "excluded", frozenset(self.excludes.split()))

    def __format__(self, spec: str) -> str:
        return in_chinese(self.id, *self.names[1:])

    def worth(self, closed: bool) -> int:
        return self.value if closed or self.open_value is None else self.open_value

    def holds(self, view: View) -> Outcome:
        outcome: Outcome = True
        for need in self.needs:
            if not (outcome := need.test(view)):
                break
        return outcome

    def given(self, view: View) -> Outcome:
        """What the words and the melds prove of it, on a line with no other tiles."""
        is_decided = self.spoken or (bool(self.needs) and all(need.is_lasting for need in self.needs))
        return is_decided and self.holds(view)


class Requirement(NamedTuple):
    text: str  # completes "a win needs ..."
    met: Callable[[View], object]
    needs_tiles: bool = True
    source: Source = ""


NO_CALLED_CHOW = Requirement(
    later("no called chow"), lambda view: all(meld.kind != "chow" for meld in view.win.melds), needs_tiles=False
)


class Hit(NamedTuple):
    """A pattern that holds."""

    pattern: Pattern
    value: int
    sets: Sets = ()

    def times(self, outcome: Outcome) -> list["Hit"]:
        if isinstance(outcome, list):
            return [Hit(self.pattern, self.value, sets) for sets in outcome]
        return [Hit(self.pattern, self.value * outcome)] if outcome else []


class Dropped(NamedTuple):
    hit: Hit
    by: Pattern  # or a principle, declared as one


Chosen = tuple[list[Hit], list[Dropped]]


def check_exclusions(patterns: Sequence[Pattern], also_named: Iterable[str]) -> None:
    """Run at import, so that a misspelt id cannot quietly exclude nothing."""
    ids = [pattern.id for pattern in patterns]
    unknown = {other for pattern in patterns for other in pattern.excluded}.union(also_named) - set(ids)
    if unknown or len(set(ids)) < len(ids):
        raise ValueError(f"unknown or repeated pattern ids: {unknown or [id for id in ids if ids.count(id) > 1]}")


def without_excluded(held: list[Hit]) -> Chosen:
    excluder_of: dict[str, Pattern] = {}
    for hit in held[::-1]:  # so that the first stands
        if hit.pattern.excludes:
            excluder_of |= dict.fromkeys(hit.pattern.excluded, hit.pattern)
    if not excluder_of:
        return held, []
    dropped = [Dropped(hit, excluder_of[hit.pattern.id]) for hit in held if hit.pattern.id in excluder_of]
    return [hit for hit in held if hit.pattern.id not in excluder_of] if dropped else held, dropped


def only_highest(held: list[Hit]) -> Chosen:
    """Of equals, the later in its table."""
    if not held:
        return [], []
    best = max(reversed(held), key=lambda hit: hit.value)
    return [best], [Dropped(hit, best.pattern) for hit in held if hit is not best]


def glossed(pattern: Pattern) -> str:
    return with_aside(local_name(pattern.names), pattern.gloss if language.get() == "en" else "")


def pattern_names(hits: Iterable[Hit]) -> str:
    return listed(dict.fromkeys(local_name(hit.pattern.names) for hit in hits))
