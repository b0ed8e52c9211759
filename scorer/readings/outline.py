"""What is known of a hand without its tiles, and whether any hand fits it.

The answer errs only one way: a hand that exists always fits.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations_with_replacement, product
from operator import or_
from typing import Literal, NamedTuple, get_args

from scorer.model.tiles import HONOURS, KINDS, NUMBERS, ORPHANS, SUITS, counts, mask
from scorer.readings.shapes import CHOWS, KNITS, PAIRS, PUNGS, Form, Forms, Group, Wait

_CountOfSets = Literal["chows", "pungs", "concealed", "kongs", "open kongs", "open", "melds"]
Count = Literal[_CountOfSets, "suits", "wilds", "flowers", "four alike", "sides"]
Choices = Callable[[], Sequence[Sequence[Group]]]

_ANY = mask(KINDS)
_MANY = 21


class Outline(NamedTuple):
    forms: Sequence[Form] | None = None  # the first is the one that it is named for
    within: int = _ANY  # the kinds that it may hold
    has: tuple[int, ...] = ()  # masks, of each of which it holds a tile
    each_has: int = _ANY  # a mask of which every set and the pair hold a tile
    holds: Choices | None = None  # all the groups of one of these choices
    wait: Wait | None = None
    counts: Mapping[Count, Collection[int]] = {}  # "concealed" is of pungs; "open" of melds; "sides" of the wait


def at_least(count: int) -> range:
    return range(count, _MANY)


def can_be(outlines: Sequence[Outline], forms: Forms, melds: Sequence[Group]) -> bool:
    """Whether one hand can fit all the outlines. It has these melds, and perhaps more."""
    return _Search(outlines, forms, melds).succeeds()


class _Search:
    def __init__(self, outlines: Sequence[Outline], forms: Forms, melds: Sequence[Group]) -> None:
        kongs = [meld for meld in melds if meld.kind == "kong"]
        self._open_kongs, self._closed_kongs = sum(kong.open for kong in kongs), sum(not kong.open for kong in kongs)
        self._open_pungs = sum(meld.open and meld.kind != "chow" for meld in melds)
        self._melds, self._outlines, self._sets = melds, outlines, forms.sets
        self._forms = [form for form in ("sets", *forms.special) if all(form in (o.forms or [form]) for o in outlines)]
        self._within = mask(forms.kinds)
        for outline in outlines:
            self._within &= outline.within
        self._has = [kinds for outline in outlines for kinds in outline.has]
        self._waits = {outline.wait for outline in outlines if outline.wait}
        choices = (outline.holds() for outline in outlines if outline.holds)
        self._choices = sorted(choices, key=lambda each: -max(map(len, each), default=0))  # which may meet the rest
        self._allowed = {
            count: set(range(_MANY)).intersection(*(each.counts[count] for each in outlines if count in each.counts))
            for count in get_args(Count)
        }

    def _may_lack(self, *counts: Count) -> bool:
        return all(0 in self._allowed[count] for count in counts)

    def succeeds(self) -> bool:
        if len(self._waits) > 1 or not all(self._allowed.values()):
            return False
        return any(self._has_sets([]) if form == "sets" else self._has_special(form) for form in self._forms)

    def _shows(self, present: int) -> bool:
        suits = sum(present & suit > 0 for suit in SUITS)
        return all(present & kinds for kinds in self._has) and suits in self._allowed["suits"]

    def _has_special(self, form: Form) -> bool:
        if form == "knitted-straight":
            return any(self._has_sets(list(knit)) for knit in KNITS)
        if form == "eight-pairs":
            return self._has_eight_pairs()
        needs_sets = self._melds or self._choices or self._waits - {"pair"}
        if needs_sets or not self._may_lack("chows", "pungs", "concealed", "kongs", "open"):
            return False
        if form == "seven-pairs":
            return self._has_pairs(4)
        present = ORPHANS if form == "orphans" else NUMBERS | HONOURS
        return not present & ~self._within and self._shows(present) and self._may_lack("four alike")

    def _has_pairs(self, least_kinds: int, beside: int = 0) -> bool:
        by_suits = map(sum, product(*((0, family) for family in (*SUITS, HONOURS))))
        pools = (kinds & self._within | beside for kinds in by_suits)
        return any(kinds.bit_count() >= least_kinds and self._shows(kinds) for kinds in pools)

    def _has_eight_pairs(self) -> bool:
        if self._melds or self._waits - {"pair", "pung"} or 1 not in self._allowed["pungs"]:
            return False
        if not self._allowed["concealed"] & {0, 1} or not self._may_lack("chows", "kongs", "open"):
            return False
        return any(
            self._has_pairs(5, pung.mask)
            for pung in filter(self._may_hold, PUNGS)
            if all([pung] in map(list, choices) for choices in self._choices)
        )

    def _may_hold(self, group: Group) -> bool:
        is_touched = all(group.mask & outline.each_has for outline in self._outlines)
        return is_touched and not group.mask & ~self._within

    def _likeness(self, group: Group) -> tuple[bool, ...]:
        return tuple([group.mask & kinds > 0 for kinds in (*SUITS, *self._has)])

    def _has_sets(self, start: list[Group]) -> bool:
        # A region's own meld fills a place, as a pung of no kind in particular.
        as_concealed: dict[str, Sequence[Group] | Mapping[int, Group]] = {"chow": CHOWS, "pung": PUNGS, "kong": PUNGS}
        start += [as_concealed[meld.kind][meld.first] if isinstance(meld.kind, str) else meld for meld in self._melds]
        # Groups that differ in nothing that is asked about stand for one another.
        usable = [*filter(self._may_hold, (*CHOWS.values(), *PUNGS, *PAIRS))]
        pool = {(each.kind, self._likeness(each)): each for each in usable}
        sets, pairs = ([each for each in pool.values() if (each.kind == "pair") == wanted] for wanted in (False, True))
        kinds_left = Counter(self._likeness(pung) for pung in usable if pung.kind == "pung")
        chow_counts = [count for count in self._allowed["chows"] if count <= self._sets and self._can_meld(count)]
        starts = self._with_choices(start, self._choices) if chow_counts and all(map(self._may_hold, start)) else ()
        unlike = {tuple(sorted((str(each.kind), self._likeness(each)) for each in one)): one for one in starts}
        for groups in unlike.values():
            has_pair = any(group.kind == "pair" for group in groups)
            for more in combinations_with_replacement(sets, self._sets + has_pair - len(groups)):
                if sum(group.kind in ("chow", "knit") for group in (*groups, *more)) not in chow_counts:
                    continue
                for hand in [(*groups, *more)] if has_pair else [(*groups, *more, pair) for pair in pairs]:
                    taken = (self._likeness(group) for group in hand if group.kind in ("pung", "pair"))
                    if self._shows(reduce(or_, [group.mask for group in hand])) and Counter(taken) <= kinds_left:
                        return True
        return False

    def _with_choices(self, groups: list[Group], choices: Sequence[Sequence[Sequence[Group]]]) -> Iterator[list[Group]]:
        """The groups, with one of each choice. A group may serve several."""
        pairs = sum(group.kind == "pair" for group in groups)
        if pairs > 1 or len(groups) - pairs > self._sets or max(counts(sum(group.tally for group in groups))) > 4:
            return
        if not choices:
            yield groups
            return
        to_add = [
            [each for n, each in enumerate(one) if one[: n + 1].count(each) > groups.count(each)] for one in choices[0]
        ]
        for lacking in to_add if all(to_add) else [[]]:  # once a choice is met, the others only narrow the hand
            if all(map(self._may_hold, lacking)):
                yield from self._with_choices(groups + lacking, choices[1:])

    def _can_meld(self, chows: int) -> bool:
        """Whether so many chows leave room for the kongs, the concealed pungs, the open melds and the wait."""
        pungs, is_in_a_chow = self._sets - chows, bool(self._waits - {"pair"})
        if chows < is_in_a_chow or pungs not in self._allowed["pungs"] or not (chows or self._may_lack("four alike")):
            return False
        least_open, names = sum(meld.open for meld in self._melds), ("kongs", "open kongs", "concealed", "open")
        choices = ([n for n in self._allowed[count] if n <= self._sets] for count in names)
        return any(
            self._open_kongs <= open_kongs
            and self._closed_kongs <= kongs - open_kongs <= concealed <= pungs - max(open_kongs, self._open_pungs)
            and max(open_kongs, least_open) <= open <= self._sets - concealed - is_in_a_chow
            for kongs, open_kongs, concealed, open in product(*choices)
        )
