"""Cover a line with the phrases of a grammar, in each of the cheapest ways."""

from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, Protocol

from scorer.inputs.speech.lattice import Token
from scorer.notation.grammar import productions

# Fewer phrases are better. So are phrases that keep within commas and spaces, and then longer words.
PHRASE, FILLER, SPACE, _WORD = 10_000, 5_000, 100, 1
_MOST_COVERS = 48
_MOST_STEPS = 2_000
_MOST_PHRASES_MORE = 2

Parts = tuple[tuple[str, Token], ...]  # each word, with the rule above it


class Words(Protocol):
    """Every word that could stand at each place in a line."""

    typed: str
    has_tiles: bool

    def after_gap(self, place: int) -> tuple[int, bool]: ...
    def at(self, start: int) -> dict[str, list[Token]]: ...


class Phrase(NamedTuple):
    rule: str
    parts: Parts

    def tokens(self, *names: str) -> list[Token]:
        """Those of these kinds, or in these roles."""
        return [token for role, token in self.parts if role in names or token.kind in names]


class _Match(NamedTuple):
    end: int
    cost: int
    parts: Parts


class _Node:
    """A rule's alternatives, with their common beginnings shared."""

    def __init__(self) -> None:
        self.terminals: dict[str, _Node] = {}
        self.rules: dict[str, _Node] = {}
        self.is_end = False


@cache
def _rules_of(grammar: str) -> dict[str, _Node]:
    roots = {}
    for name, alternatives in productions(grammar).items():
        roots[name] = _Node()
        for symbols in alternatives:
            node = roots[name]
            for symbol in symbols:
                node = (node.terminals if symbol.isupper() else node.rules).setdefault(symbol, _Node())
            node.is_end = True
    return roots


@cache
def _first(grammar: str, rule: str) -> frozenset[str]:
    root = _rules_of(grammar)[rule]
    return frozenset(root.terminals).union(*(_first(grammar, each) for each in root.rules))


class Chart:
    def __init__(self, lattice: Words, grammar: str = "speech") -> None:
        self._lattice, self._grammar = lattice, grammar
        self._matches: dict[tuple[str, int], list[_Match]] = {}
        self._start, self._end = lattice.after_gap(0)[0], len(lattice.typed)
        self._edges: dict[int, list[tuple[int, int, Phrase]]] = {}
        waiting = {self._start}
        while waiting:
            place = waiting.pop()
            self._edges[place] = list(self._phrases_at(place))
            waiting |= {end for end, _, _ in self._edges[place]} - self._edges.keys()
        self.reached = max(self._edges)  # the end of the line, or the first place that makes no sense

    def _phrases_at(self, place: int) -> Iterator[tuple[int, int, Phrase]]:
        for rule in _rules_of(self._grammar)["start"].rules:
            if rule != "tiles" or self._lattice.has_tiles:
                matches = self._match(rule, place)
                if rule == "filler":  # of which kind makes no difference
                    matches = list({match.end: match for match in matches}.values())
                for end, cost, parts in matches:
                    base = FILLER if rule == "filler" else PHRASE
                    yield self._lattice.after_gap(end)[0], cost + base, Phrase(rule, parts)

    def _match(self, rule: str, place: int) -> list[_Match]:
        if _first(self._grammar, rule).isdisjoint(self._lattice.at(place)):
            return []
        if (rule, place) not in self._matches:
            role = "" if rule.startswith("_") else rule
            found = self._follow(_rules_of(self._grammar)[rule], _Match(place, 0, ()))
            self._matches[rule, place] = [
                _Match(end, cost, tuple((own or role, token) for own, token in parts)) for end, cost, parts in found
            ]
        return self._matches[rule, place]

    def _follow(self, node: _Node, so_far: _Match) -> Iterator[_Match]:
        if node.is_end:
            yield so_far
        if not (node.terminals or node.rules):
            return
        place, pauses = self._lattice.after_gap(so_far.end)
        tokens = self._lattice.at(place)
        cost = so_far.cost + (PHRASE if pauses and "OFFER" not in tokens else SPACE * (place > so_far.end))
        for kind in node.terminals.keys() & tokens.keys():
            for token in tokens[kind]:
                yield from self._follow(
                    node.terminals[kind], _Match(token.end, cost + _WORD, (*so_far.parts, ("", token)))
                )
        for rule, after in node.rules.items():
            for end, more, parts in self._match(rule, place):
                yield from self._follow(after, _Match(end, cost + more, so_far.parts + parts))

    def understood(self) -> list[Token]:
        """The words of the phrases that lead up to `reached`."""
        return [token for edges in self._edges.values() for _, _, phrase in edges for _, token in phrase.parts]

    def covers(self) -> tuple[list[tuple[int, list[Phrase]]], int]:
        """The cheapest first, each with its cost; and the cost from which some may have been left out."""
        rest = {self._end: 0}
        for place in sorted(self._edges, reverse=True):
            if costs := [cost + rest[end] for end, cost, _ in self._edges[place] if end in rest]:
                rest[place] = min(costs)
        found: list[tuple[int, list[Phrase]]] = []
        if self._start not in rest:
            return found, 0
        limit, order = rest[self._start] + (_MOST_PHRASES_MORE + 1) * PHRASE, count(0, -1)
        queue: list[tuple[int, int, int, list[Phrase]]] = [(rest[self._start], 0, self._start, [])]
        for _ in range(_MOST_STEPS):
            if not queue or len(found) == _MOST_COVERS:
                break
            total, _, place, phrases = heappop(queue)
            if place == self._end:
                found.append((total, phrases))
            for end, cost, phrase in self._edges[place]:
                if end in rest and (more := total - rest[place] + cost + rest[end]) < limit:
                    heappush(queue, (more, next(order), end, [*phrases, phrase]))
        return found, queue[0][0] if queue else limit
