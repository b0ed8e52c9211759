"""Find the patterns that a reading holds. Patterns that start with the same needs are skipped together."""

from collections.abc import Iterable
from operator import itemgetter

from scorer.model.facts import Key
from scorer.rules.needs import Outcome, Test
from scorer.rules.patterns import Hit
from scorer.rules.view import View

_Placed = tuple[int, Hit]  # with its place in the table
_Branch = tuple[Test, list[_Placed], list["_Branch"]]  # a need, the patterns that end with it, and the needs after it
_PLACE, _HIT = itemgetter(0), itemgetter(1)


class Finder:
    def __init__(self, sought: Iterable[Hit]) -> None:
        """`sought` are the hits that patterns give when they hold once."""
        self._always: list[_Placed] = []
        self._trunk: list[_Branch] = []
        self._by_word: dict[Key, list[_Branch]] = {}
        grown: dict[tuple[Test, ...], _Branch] = {}
        for place, hit in enumerate(sought):
            needs = hit.pattern.needs
            tests = tuple(need.test for need in needs)
            ending = self._always
            branches = self._by_word.setdefault(needs[0].word, []) if needs and needs[0].word else self._trunk
            for depth, test in enumerate(tests, 1):
                if tests[:depth] not in grown:
                    branches.append(grown.setdefault(tests[:depth], (test, [], [])))
                _, ending, branches = grown[tests[:depth]]
            ending.append((place, hit))
        self._words = frozenset(self._by_word)

    def __call__(self, view: View) -> list[Hit]:
        found = self._always.copy()
        branches = self._trunk.copy()
        for word in self._words.intersection(view.facts):
            branches += self._by_word[word]
        for test, ending, deeper in branches:
            if outcome := test(view):
                branches += deeper
                if outcome == 1:
                    found += ending
                elif ending:
                    found += _repeated(ending, outcome)
        found.sort(key=_PLACE)
        return [*map(_HIT, found)]


def _repeated(ending: list[_Placed], outcome: Outcome) -> list[_Placed]:
    return [(place, each) for place, hit in ending for each in hit.times(outcome)]
