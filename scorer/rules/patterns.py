"""What a pattern is; how to find those that a reading holds or a line names, and to choose among them."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

from scorer.model.errors import HandError
from scorer.model.facts import Key, Settings
from scorer.model.phrases import Names, later
from scorer.notation.values import Kind, Seats, fold, items
from scorer.notation.vocabulary import nearest
from scorer.notation.words import CLAIMED, NAMED, Word, in_chinese, in_readers_script
from scorer.readings.outline import can_be
from scorer.readings.shapes import Form, Forms
from scorer.rules.needs import Need, Outcome, Sets, Test, View
from scorer.rules.options import Options, Source
from scorer.text.display import turned_off
from scorer.text.language import language, listed, local_name, sentences, tr, with_aside


@dataclass(eq=False, repr=False, slots=True)
class Pattern:
    """With no needs it always holds, or else only names a line of a breakdown, as a kind of fu does."""

    id: str
    value: int
    names: Names
    needs: Sequence[Need] = ()  # the last says how many times the pattern holds, or with which sets
    meaning: str = ""  # one line, for someone who does not know the game's terms
    examples: Sequence[str] = ()  # lines that score it: the first that does under the rules in force is shown
    excludes: str = ""  # ids, separated by spaces
    open_value: int | None = None  # where an open hand gets less; 0 for nothing
    spoken: bool = False  # the words decide it, so it is added to `as:`
    implies: Settings = ()  # what naming it in `as:` says about the win
    implies_alone: Settings = ()  # and what naming nothing else says
    most: int = 1  # how often `as:` may name it
    source: Source = ""
    aliases: str = ""  # what else players call it, in any language, separated by commas
    gloss: str = ""  # in plain English, where its English name is a Japanese word
    allows: Form | None = None  # a special form, which wins while a pattern that allows it is in force
    set_by: Callable[[Options], int | None] | None = None  # an option: a switch, or the value or None for off
    excluded: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        self.excluded = frozenset(self.excludes.split())

    def __format__(self, spec: str) -> str:
        return in_chinese(self.id, *self.names[1:])

    def gloss_in(self, lang: str) -> str:
        return self.gloss if lang == "en" else ""

    def worth(self, closed: bool) -> int:
        return self.value if closed or self.open_value is None else self.open_value

    def can_be_made(self, forms: Forms) -> bool:
        """With these tiles and this many sets, as far as the outlines of its needs tell."""
        special = frozenset([self.allows]) if self.allows else forms.special
        return can_be([need.outline for need in self.needs], forms._replace(special=special), ())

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


def without_excluded(held: list[Hit]) -> Chosen:
    excluder_of = {id: hit.pattern for hit in reversed(held) for id in hit.pattern.excluded}  # the first stands
    if not excluder_of:
        return held, []
    dropped = [Dropped(hit, excluder_of[hit.pattern.id]) for hit in held if hit.pattern.id in excluder_of]
    return [hit for hit in held if hit.pattern.id not in excluder_of] if dropped else held, dropped


def standing_alone(held: list[Hit], winner: Hit, also: Iterable[str] = ()) -> Chosen:
    """Only `winner` counts, and any of the ids in `also`."""
    kept = {winner.pattern.id, *also}
    dropped = [Dropped(hit, winner.pattern) for hit in held if hit.pattern.id not in kept and hit.value]
    return [hit for hit in held if hit.pattern.id in kept], dropped


def total_of(hits: Iterable[Hit]) -> int:
    return sum(map(_VALUE, hits))


def only_highest(held: list[Hit]) -> Chosen:
    """Of equals, the later in its table."""
    if not held:
        return [], []
    best = max(reversed(held), key=lambda hit: hit.value)
    return [best], [Dropped(hit, best.pattern) for hit in held if hit is not best]


def glossed(pattern: Pattern) -> str:
    return with_aside(local_name(pattern.names), pattern.gloss_in(language.get()))


def pattern_names(hits: Iterable[Hit]) -> str:
    return listed(dict.fromkeys(local_name(hit.pattern.names) for hit in hits))


_Placed = tuple[int, Hit]  # with its place in the table
_Ending = dict[int, list[_Placed]]  # the hits of the patterns that end with a need, by how many times it is met
_Branch = tuple[Test, _Ending, list["_Branch"]]  # a need, and the needs after it
_PLACE, _HIT, _VALUE = itemgetter(0), itemgetter(1), attrgetter("value")


class Finder:
    """Finds the patterns that a reading holds. Those that start with the same needs are skipped together."""

    def __init__(self, sought: Iterable[Hit]) -> None:
        """`sought` are the hits that patterns give when they hold once."""
        self._always: list[_Placed] = []
        self._trunk: list[_Branch] = []
        self._by_word: dict[Key, list[_Branch]] = {}
        grown: dict[tuple[Test, ...], _Branch] = {}
        for place, hit in enumerate(sought):
            needs = hit.pattern.needs
            tests = tuple(need.test for need in needs)
            ending = {1: self._always}
            branches = self._by_word.setdefault(needs[0].word, []) if needs and needs[0].word else self._trunk
            for depth, test in enumerate(tests, 1):
                if tests[:depth] not in grown:
                    branches.append(grown.setdefault(tests[:depth], (test, {1: []}, [])))
                _, ending, branches = grown[tests[:depth]]
            ending[1].append((place, hit))
        self._words = frozenset(self._by_word)

    def __call__(self, view: View) -> list[Hit]:
        found = self._always.copy()
        branches = self._trunk.copy()
        for word in self._words.intersection(view.facts):
            branches += self._by_word[word]
        for test, ending, deeper in branches:
            if outcome := test(view):
                branches += deeper
                found += ending[1] if outcome == 1 else _repeated(ending, outcome)
        found.sort(key=_PLACE)
        return [*map(_HIT, found)]


def _repeated(ending: _Ending, outcome: Outcome) -> list[_Placed]:
    if isinstance(outcome, list):
        return [(place, each) for place, hit in ending[1] for each in hit.times(outcome)]
    return ending.get(outcome) or ending.setdefault(outcome, [(at, hit.times(outcome)[0]) for at, hit in ending[1]])


def name_key(name: str) -> str:
    """和, 胡 and 糊 are the same word in the name of a hand."""
    return "".join(filter(str.isalnum, fold(name))).replace("胡", "和").replace("糊", "和")


def by_any_name(patterns: Iterable[Pattern]) -> dict[str, Pattern]:
    """Patterns by the `name_key` of their id, their name in each language, and their aliases."""
    patterns = list(patterns)
    by_alias = {name_key(name): pattern for pattern in patterns for name in pattern.aliases.split(",") if name}
    by_name = {name_key(name): pattern for pattern in patterns for name in pattern.names}
    return by_alias | by_name | {name_key(pattern.id): pattern for pattern in patterns}


def naming_words(
    rules: object, patterns: Sequence[Pattern], compounds: Mapping[str, str]
) -> list[Word[tuple[str, ...]]]:
    by_id = {pattern.id: pattern for pattern in patterns}
    parts_of = {name_key(name): ids.split() for name, ids in compounds.items()}
    by_name = cache(lambda: by_any_name(patterns))  # which most lines never need

    def find(name: str) -> str:
        if pattern := by_name().get(name_key(name)):
            return pattern.id
        hint = nearest(fold(name), [*by_id, *(fold(each.names[1]) for each in patterns)], in_readers_script)
        message = tr("{rules} has no pattern `{name}`. `scorer rules {rules}` lists them.", rules=rules, name=name)
        raise HandError("unknown-word", sentences(message, hint))

    def read(text: str, _: Seats) -> tuple[str, ...]:
        names = (part for name in items(text) for part in parts_of.get(name_key(name), [name]))
        ids = sorted(find(name) for name in names if fold(name) not in ("plain", "无"))
        for id in ids:
            if ids.count(id) > by_id[id].most:
                raise HandError("conflict", tr("`as:` names {name} more often than it can count.", name=by_id[id]))
        return tuple(ids)

    def implied(ids: tuple[str, ...]) -> Settings:
        alone = by_id[ids[0]].implies_alone if len(ids) == 1 else ()
        return tuple(fact for id in ids for fact in by_id[id].implies) + alone

    kind = Kind("plain", later("patterns, such as {example}"), read)
    help = later("in place of the tiles: the patterns that they would show")
    claims = later("patterns that the hand is said to have; they are checked, and add nothing")
    return [
        Word("as", help, "牌型", kind, (), "value", derive=implied, sets=NAMED),
        Word("has", claims, "含有", kind, (), derive=implied, sets=CLAIMED),
    ]


def check_in_force(named: Iterable[Pattern], in_force: Container[str]) -> None:
    for pattern in named:
        if pattern.id not in in_force:
            raise HandError("not-allowed", turned_off(format(pattern)))


def named_hits(view: View, patterns: Mapping[str, Pattern], declared: Iterable[Pattern]) -> list[Hit]:
    """What `as:` names, and what the words and the melds add. What is both named and shown counts once."""
    if NAMED not in view.facts:
        return []
    check_in_force((each for each in declared if view.names(each.id)), patterns)
    hits = []
    for pattern in patterns.values():
        hit = Hit(pattern, pattern.value)
        given, named = hit.times(pattern.given(view)), view.facts[NAMED].count(pattern.id)
        # The words give a whole count, but concealed tiles may hold more than the melds.
        hits += given if given and pattern.spoken else given + [hit for _ in range(named - len(given))]
    return hits
