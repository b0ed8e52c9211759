"""What a learner's answer says, and how the patterns that it names compare with those of a hand."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from scorer.model.amounts import Amount
from scorer.model.facts import Facts
from scorer.notation.characters import plain
from scorer.rules.base import Rules, Value
from scorer.rules.view import View

INVALID = "invalid"
Ids = tuple[str, ...]


class Named(NamedTuple):
    """A pattern in an answer, with what is said of it."""

    ids: Ids  # several for a word such as `yakuhai`
    times: Amount | None = None
    worth: Amount | None = None
    bare: Amount | None = None  # either of those
    pung: int | None = None  # in place of ids: whatever a pung of this honour scores
    is_aside: bool = False  # `tsumo` may only say how the hand was won


@dataclass
class Answer:
    stated: Facts = field(default_factory=Facts)  # by the words of a stated value
    total: Amount | None = None
    splits: list[list[Amount]] = field(default_factory=list)
    shares: list[tuple[str, Amount]] = field(default_factory=list)  # who pays what; nobody is named in `4000all`
    named: list[Named] = field(default_factory=list)
    refusals: set[str] = field(default_factory=set)  # `invalid`, or codes
    circumstances: set[str] = field(default_factory=set)  # words of the notation, such as `ron` and `dealer`
    fu_parts: list[tuple[str, Amount | None]] = field(default_factory=list)  # each by a part of its id
    extras: list[tuple[str, Amount]] = field(default_factory=list)  # by the words of `Teaching.extras`
    factors: list[Amount] = field(default_factory=list)  # 8倍
    working: list[Amount] = field(default_factory=list)  # results on the way
    waits: set[str] = field(default_factory=set)  # that the names of its patterns imply
    is_partial: bool = False  # a reason for a yes or a no, which need not name every pattern
    patterns: dict[str, Amount | None] = field(default_factory=dict)  # `named` as ids, once the hand is known

    @property
    def refusal(self) -> bool:
        return bool(self.refusals)

    @property
    def gives_points(self) -> bool:
        return self.total is not None or bool(self.splits or self.shares or self.factors)


def is_blank(text: str) -> bool:
    """Whether a sheet has only left room for an answer, as in `=> ____` or `=> ?`."""
    return not plain(text).strip(" ,;_?.-()")


def rounds_up_to(exact: Amount, rounded: Amount) -> bool:
    """Fu to ten, or a payment to a hundred."""
    step = 100 if rounded > 200 else 10
    return not rounded % step and 0 < rounded - exact < step


def _with_pungs(view: View, kinds: int) -> View:
    fewer = copy(view)
    fewer.pungs = [pung for pung in view.pungs if pung.mask & kinds]
    fewer.pung_kinds &= kinds
    return fewer


def _scored_by_pung(value: Value, tile: int) -> Ids:
    """The patterns that hold with this pung alone, and not without it."""
    if not value.view.reading:
        return tuple({hit.pattern.id: None for hit in value.hits if hit.pattern.most > 1})
    alone, none = _with_pungs(value.view, 1 << tile), _with_pungs(value.view, 0)
    return tuple(
        {hit.pattern.id: None for hit in value.hits if hit.pattern.holds(alone) and not hit.pattern.holds(none)}
    )


class _Comparison:
    def __init__(self, rules: Rules, value: Value, named: Sequence[Named]) -> None:
        self._rules, self._value = rules, value
        self.worth: dict[str, int] = {}
        self._once: dict[str, int] = {}  # what a pattern is worth each time
        self._repeated: set[str] = set()
        for pattern, worth, _ in value.hits:
            self.worth[pattern.id] = self.worth.get(pattern.id, 0) + worth
            is_repeated = pattern.most > 1 or pattern.id in rules.BONUS
            self._once[pattern.id] = pattern.value if is_repeated else worth
            self._repeated |= {pattern.id} if is_repeated else set()
        self.mentions: dict[Ids, list[Named]] = {}
        for each in named:
            ids = each.ids if each.pung is None else _scored_by_pung(value, each.pung)
            self.mentions.setdefault(ids, []).append(each)

    def meanings(self, ids: Ids) -> Iterator[Ids]:
        """What a word for several patterns may stand for: `dora 3` may or may not count the red five."""
        held = tuple(id for id in ids if id in self.worth)
        yield tuple(id for id in held if not any(id in other and len(other) < len(ids) for other in self.mentions))
        yield tuple(id for id in held if id == ids[0]) if self._rules.BONUS.issuperset(held) else held

    def _worths(self, named: Named, once: int, whole: int) -> set[Amount]:
        """What one mention may come to."""
        said = [each for each in (named.worth, named.bare) if each is not None]
        if named.times is not None:
            # Where patterns multiply, 爆头×2 says by how much.
            factor = whole if self._value.fan is None else 2**whole if self._value.base == 2**self._value.fan else None
            worth = whole if named.times == factor and whole == once else named.times * once
            return {worth} if all(each in (once, worth) for each in said) else set()
        if named.bare is None:
            return set(said) or {once}
        counted = named.bare * (1 if self._repeated.isdisjoint(named.ids) else once)
        return {each for each in (named.bare, counted) if named.worth in (None, each)}

    def fits(self, ids: Ids, mentions: Sequence[Named]) -> bool:
        mentions = [each for each in mentions if not each.is_aside]
        absent = [each for each in mentions if 0 in (each.times, each.bare) and not self._is_worthless(ids)]
        if not ids or absent:
            return not ids and all(each in absent or each == Named(()) for each in mentions)
        if not mentions or mentions == [Named(mentions[0].ids)]:  # `dora` need not say how many
            return True
        whole, each_time = sum(map(self.worth.__getitem__, ids)), [self._once[id] for id in ids]
        totals: set[Amount] = {0}
        for named in mentions:
            once = min(each_time) if named.pung is None else sum(each_time)
            totals = {a + b for a, b in product(totals, self._worths(named, once, whole)) if a + b <= whole}
        return whole in totals

    def _is_worthless(self, ids: Ids) -> bool:
        return bool(ids) and not any(map(self.worth.__getitem__, ids))


def is_a_list(answer: Answer, rules: Rules) -> bool:
    """`tsumo, dora 2, 2000all` does not set out to name the patterns."""
    named = [each for each in answer.named if 0 not in (each.times, each.bare)]
    if not (answer.stated or answer.gives_points or answer.refusals):
        return True
    return any(not each.is_aside and rules.BONUS.isdisjoint(each.ids) for each in named)


def _as_one(name: Named, gloss: Named, value: Value) -> Named | None:
    """`round wind east`, if that pung does score that pattern."""
    if name.pung is not None:
        name, gloss = gloss, name
    if gloss.pung is None or not (ids := tuple(id for id in _scored_by_pung(value, gloss.pung) if id in name.ids)):
        return None
    if name == Named(name.ids):
        return gloss._replace(ids=ids, pung=None)
    return name._replace(ids=ids) if gloss == Named((), pung=gloss.pung) else None


def _without_glosses(named: Sequence[Named], value: Value) -> list[Named]:
    kept: list[Named] = []
    rest = list(named)
    while rest:
        one = _as_one(rest[0], rest[1], value) if len(rest) > 1 else None
        kept.append(one or rest[0])
        del rest[: 2 if one else 1]
    return kept


def same_patterns(answer: Answer, rules: Rules, value: Value) -> bool:
    """A list of patterns must be whole, but may leave out dora and flowers."""
    if _same_list(answer, rules, value):
        return True
    named = _without_glosses(answer.named, value)
    return named != answer.named and _same_list(replace(answer, named=named), rules, value)


def _same_list(answer: Answer, rules: Rules, value: Value) -> bool:
    comparison = _Comparison(rules, value, answer.named)
    missing = {id for id, worth in comparison.worth.items() if worth} - rules.BONUS
    for ids, mentions in comparison.mentions.items():
        meanings = [*comparison.meanings(ids)]
        is_denied = any(each.times == 0 for each in mentions)  # `no yakuhai` leaves no room for `haku`
        fitting = [meant for meant in meanings[is_denied:] if comparison.fits(meant, mentions)]
        if not fitting:
            return False
        missing = missing.difference(*fitting)
    says_nothing = not value.hits and all(each.is_aside or each.times == 0 for each in answer.named)
    return answer.is_partial or not ((missing or says_nothing) and is_a_list(answer, rules))


def counted_once(answer: Answer, rules: Rules) -> Answer:
    """A pattern with no number counts once: a lone 老少副 must not pass for two, in place of a fan missed."""
    named = [
        each._replace(times=1) if each == Named(each.ids[:1]) and each.ids and each.ids[0] not in rules.BONUS else each
        for each in answer.named
    ]
    return replace(answer, named=named)


def listed_ids(answer: Answer, rules: Rules, value: Value) -> dict[str, Amount | None]:
    """The patterns that a list names, with any value given. A word for several names those that the hand has."""
    found: dict[str, Amount | None] = {}
    comparison = _Comparison(rules, value, answer.named)
    for ids, mentions in comparison.mentions.items() if is_a_list(answer, rules) else ():
        for named in mentions:
            held = [id for id in ids if id in comparison.worth]
            if 0 not in (named.times, named.bare):
                found |= dict.fromkeys(held or ids[: not named.is_aside], named.worth or named.bare)
    return found
