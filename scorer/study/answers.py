"""What a learner's answer says, and how the patterns that it names compare with those of a hand."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, NamedTuple

from scorer.model.amounts import Amount
from scorer.model.tiles import EAST
from scorer.notation.characters import plain
from scorer.rules.base import Rules, Value
from scorer.rules.needs import View

INVALID = "invalid"
Ids = tuple[str, ...]
# fmt: off
ClaimKind = Literal[
    "pattern", "fan", "extra", "fu", "fu-item", "wait", "limit", "sum", "rounding", "how", "winner", "refusal",
    "amount", "factor", "split", "share", "alone", "worth-of",
]
# fmt: on
# A number is the hand's own; or that before rounding or a cap; or a part of it; or one that cannot be checked.
Role = Literal["result", "raw", "part", "loose", "denied"]
PAYMENTS = ("amount", "factor", "split", "share")


class Named(NamedTuple):
    """A pattern in an answer, with what is said of it."""

    ids: Ids  # several for a word such as `yakuhai`
    times: Amount | None = None
    worth: Amount | None = None
    bare: Amount | None = None  # either of those
    pung: int | None = None  # in place of ids: whatever a pung of this honour scores
    is_aside: bool = False  # `tsumo` may only say how the hand was won


class Assertion(NamedTuple):
    """One thing that an answer says. `claims.py` checks each kind by the method of that name."""

    kind: ClaimKind
    start: int
    end: int
    numbers: tuple[Amount, ...] = ()
    subject: str = ""  # who pays, the wait, a word of the notation, or what fu are for
    role: Role = "result"
    parts: tuple[Amount, ...] = ()  # from which a share was worked out
    named: tuple[Named, ...] = ()
    is_clear: bool = True  # it has a shape that cannot be misread


@dataclass
class Answer:
    claims: Sequence[Assertion]  # in the order written
    is_partial: bool = False  # its patterns are a reason for something, and need not be all
    adds_extras: bool = False  # it speaks of honba, sticks or the like
    is_terse: bool = True  # each word of it makes a claim
    must_be_whole: bool = False  # the problem asks for the patterns
    passed_over: Sequence[Assertion] = ()  # what numbers seem to say, where this reading makes little of them

    @property
    def circumstances(self) -> set[str]:
        """Words of the notation, such as `ron`."""
        return {each.subject for each in self.claims if each.kind == "how"}

    @property
    def named(self) -> list[Named]:
        return [each for claim in self.claims for each in claim.named]

    def gives(self, *kinds: str) -> bool:
        """As a result, and not only on the way."""
        return any(
            each.kind in kinds
            and each.role in ("result", "raw")
            and (each.kind != "share" or each.numbers or each.parts)
            for each in self.claims
        )

    @property
    def refusal(self) -> bool:
        return self.gives("refusal") or [each.numbers for each in self.claims if each.kind in PAYMENTS] == [(0,)]

    @property
    def gives_points(self) -> bool:
        amounts = (each for each in self.claims if each.kind == "amount" and each.role == "result")
        return (
            self.gives("split", "share", "factor")
            or any(each.numbers[0] for each in amounts)
            or (self.gives("amount") and not self.refusal)
        )

    @property
    def gives_value(self) -> bool:
        return self.gives("fan", "fu", "limit", "extra", "fu-item")

    @property
    def answers(self) -> bool:
        """Whether it answers any question."""
        return self.gives_value or self.gives_points or self.refusal or any(each.times != 0 for each in self.named)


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
    found = [hit.pattern.id for hit in value.hits if hit.pattern.holds(alone) and not hit.pattern.holds(none)]
    set_aside = [hit.pattern.id for hit in value.hits if hit.pattern.id == "kita" and tile == EAST + 3]  # 北2
    return tuple(dict.fromkeys(found or set_aside))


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
    if not (answer.gives_value or answer.gives_points or answer.refusal):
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
    if _same_list(answer, answer.named, rules, value):
        return True
    named = _without_glosses(answer.named, value)
    return named != answer.named and _same_list(answer, named, rules, value)


def _same_list(answer: Answer, named: Sequence[Named], rules: Rules, value: Value) -> bool:
    comparison = _Comparison(rules, value, named)
    missing = {id for id, worth in comparison.worth.items() if worth} - rules.BONUS
    for ids, mentions in comparison.mentions.items():
        meanings = [*comparison.meanings(ids)]
        is_denied = any(each.times == 0 for each in mentions)  # `no yakuhai` leaves no room for `haku`
        fitting = [meant for meant in meanings[is_denied:] if comparison.fits(meant, mentions)]
        if not fitting:
            return False
        missing = missing.difference(*fitting)
    says_nothing = not value.hits and all(each.is_aside or each.times == 0 for each in named)
    return answer.is_partial or not ((missing or says_nothing) and is_a_list(answer, rules))


def counted_once(answer: Answer, rules: Rules) -> Answer:
    """A pattern with no number counts once: a lone 老少副 must not pass for two, in place of a fan missed."""

    def once(each: Named) -> Named:
        is_lone = each == Named(each.ids[:1]) and each.ids and each.ids[0] not in rules.BONUS
        return each._replace(times=1) if is_lone else each

    return replace(answer, claims=[each._replace(named=tuple(map(once, each.named))) for each in answer.claims])


def named_ids(named: Sequence[Named], value: Value) -> set[str]:
    return {id for each in named for id in (each.ids if each.pung is None else _scored_by_pung(value, each.pung))}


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
