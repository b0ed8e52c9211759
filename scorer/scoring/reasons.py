"""What a hand has in place of a need, and the nearest ways in which one that is worth too little would have won."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import TypeVar

from scorer.model.hand import Hand
from scorer.model.phrases import later
from scorer.model.tiles import DRAGONS, HONOURS, KIND, KINDS, SUITS, TERMINALS, WINDS, mask
from scorer.notation.words import IS_SELF_DRAW, TSUMO
from scorer.readings.outline import Choices, Count, Outline
from scorer.readings.shapes import Form, Group, Wait
from scorer.rules.base import Value
from scorer.rules.needs import CLOSED, NOTHING_ELSE, ONE_SUIT, Lack, Need, View, kinds_text, sets_text, suit_count
from scorer.rules.patterns import Hit, Pattern, pattern_names
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import FallsShort, Scored, attempt, holding
from scorer.text.display import draw, draw_each
from scorer.text.language import listed, local_name, sentences, tr, with_aside, with_detail

T = TypeVar("T")
_Set = tuple[int, ...]

_FAR = 6
_MOST_NEAR_MISSES = 2
_FORMS: dict[Form, str] = {
    "sets": later("The hand is sets and a pair"),
    "seven-pairs": later("The hand is seven pairs"),
    "eight-pairs": later("The hand is a pung and seven pairs"),
    "orphans": later("The hand is thirteen orphans"),
    "knitted-straight": later("The hand is a knitted straight"),
    "knitted-singles": later("The hand is single tiles"),
}
_WAITS: dict[Wait, str] = {
    "two-sided": later("{tiles} waits on either side"),
    "closed": later("{tiles} waits on the middle tile"),
    "edge": later("{tiles} waits on one side only"),
    "pair": later("{tiles} waits for its pair"),
    "pung": later("{tiles} waits to become a pung"),
    "single": later("The winning {winning} completes no chow, pung or pair"),
}
_SETLESS: tuple[Form, ...] = ("seven-pairs", "orphans", "knitted-singles")
_FAMILIES = {
    **dict(zip(SUITS, (later("characters"), later("dots"), later("bamboo")), strict=True)),
    WINDS: later("winds"),
    DRAGONS: later("dragons"),
    HONOURS: later("honours"),
    TERMINALS: later("1s and 9s"),
}
# How to say that there are none, the name of those that there are, and which they are
_COUNTED: dict[Count, tuple[str, str, Callable[[View], Sequence[Group]]]] = {
    "chows": (later("It has no chow"), later("Its chows are"), lambda view: view.chows),
    "pungs": (later("It has no pung"), later("Its pungs are"), lambda view: view.pungs),
    "concealed": (later("It has no concealed pung"), later("Its concealed pungs are"), lambda v: v.concealed_pungs),
    "kongs": (later("It has no kong"), later("Its kongs are"), lambda view: view.kongs),
    "open": (later("It has no open meld"), later("Its open melds are"), lambda v: [g for g in v.groups if g.open]),
    "melds": (later("It has no meld"), later("Its melds are"), lambda v: [g for g in v.groups if g.melded]),
}


def held_tiles(view: View) -> list[int]:
    """With each wild as what it stands for."""
    return sorted(tile for group in view.groups for tile in group.tiles)


def strays(tiles: Sequence[int], within: int) -> Lack | None:
    found = [tile for tile in tiles if not within >> tile & 1]
    return Lack(tr("It has {tiles}", tiles=kinds_text(mask(found))), len(found)) if found else None


def _wait(view: View) -> Lack:
    assert view.reading and view.wait
    rest = list(view.groups[view.reading.place].tiles)
    rest.remove(view.reading.winning)
    tiles = " ".join(draw([tile]) for tile in rest) if len(set(rest)) > 1 else draw(rest)
    return Lack(tr(_WAITS[view.wait], tiles=tiles, winning=draw([view.reading.winning])))


def _suits(view: View, allowed: Iterable[int]) -> Lack:
    suits = sorted(filter(None, ([tile for tile in held_tiles(view) if suit >> tile & 1] for suit in SUITS)), key=len)
    if not suits:
        return Lack(tr("It has only honours"), 2)
    spare = suits[: max(len(suits) - max(allowed), 0)]
    text = tr("Its suit tiles are {tiles}", tiles=" ".join(map(draw, reversed(suits))))
    return Lack(text, sum(map(len, spare)) or 2)


def _count(view: View, count: Count, allowed: Sequence[int]) -> Lack | None:
    if count == "suits":
        return _suits(view, allowed)
    if count == "open kongs" and sum(kong.open for kong in view.kongs) not in allowed:
        return Lack(_listing(view, "kongs"), 2)
    if count not in _COUNTED or not (off := min(abs(len(_COUNTED[count][2](view)) - each) for each in allowed)):
        return None
    text = _listing(view, count)
    if count == "concealed" and view.reading and view.wait == "pung" and not view.self_draw:
        completed = sets_text([view.groups[view.reading.place]])
        text = tr("{lack}, since a discard completed {set}", lack=text, set=completed)
        return Lack(text, 2 * off - 1)
    return Lack(text, off if count in ("open", "melds") else 2 * off)


def _listing(view: View, count: Count) -> str:
    none, some, pick = _COUNTED[count]
    return with_detail(tr(some), sets_text(groups)) if (groups := pick(view)) else tr(none)


@cache
def _choices_among(kinds: frozenset[int], choices: Choices) -> list[list[_Set]]:
    return [[group.tiles for group in each] for each in choices() if all(group.first in kinds for group in each)]


def _less(some: Iterable[T], others: Iterable[T]) -> list[T]:
    """Each of `others` takes away one copy. For so few, a list is far quicker than a `Counter`."""
    left = list(some)
    for each in others:
        if each in left:
            left.remove(each)
    return left


def nearest_sets(view: View, choices: Choices) -> Lack | None:
    """The choice of sets that the hand comes nearest to, and which of them it lacks."""
    own, tiles = [group.tiles[:3] for group in view.groups], held_tiles(view)

    def tiles_short(choice: list[_Set]) -> int:
        """By the tiles that it has, or by the spare sets that would have to change, whichever is further."""
        spare = _less(own, choice)
        changes = (min((len(_less(one, each)) for each in spare), default=len(one)) for one in _less(choice, own))
        return max(len(_less(chain(*choice), tiles)), sum(changes))

    every = _choices_among(view.forms.kinds, choices)
    missing = [len(_less(choice, own)) for choice in every]
    if not (fewest := min(missing, default=0)):
        return None
    best = min((choice for choice, count in zip(every, missing, strict=True) if count == fewest), key=tiles_short)
    lacks = _less(best, own)
    has = _less(best, lacks)
    text = _has_but_not(has, lacks) if has else _has_none(view, best, is_the_only_choice=len(every) == 1)
    return Lack(text, tiles_short(best) or 1)


def _has_but_not(has: list[_Set], lacks: list[_Set]) -> str:
    if set(lacks).isdisjoint(has):
        message = later("It has {has}, but not {lacks}")
    elif len(lacks) == 1:
        message = later("It has {has}, but not another {lacks}")
    else:
        message = later("It has {has}, and still lacks {lacks}")
    return tr(message, has=" ".join(map(draw, has)), lacks=" ".join(map(draw, lacks)))


def _has_none(view: View, wanted: list[_Set], is_the_only_choice: bool) -> str:
    pairs = [group for group in view.groups if group.kind == "pair"]
    if all(len(group) == 2 for group in wanted) and view.pair:
        return tr("Its pair is {tiles}", tiles=sets_text(pairs))
    if len(wanted) == 1 and (nearly := [pair for pair in pairs if pair.tiles == wanted[0][:2]]):
        return tr("{tiles} is only a pair", tiles=sets_text(nearly))
    if is_the_only_choice and len(wanted) == 1:
        return tr("It has no {tiles}", tiles=draw(wanted[0]))
    return _listing(view, "pungs" if len(set(wanted[0])) == 1 else "chows")


def _is_next_to(group: Group, kinds: int) -> bool:
    """234m is one tile from 123m."""
    return group.kind == "chow" and (group.mask << 1 | group.mask >> 1) & kinds & SUITS[group.first // 9] > 0


def _by_outline(view: View, outline: Outline) -> Iterator[Lack | None]:
    """The plainest first."""
    if view.form and (view.form not in (outline.forms or [view.form]) or (outline.holds and view.form in _SETLESS)):
        yield Lack(tr(_FORMS[view.form]), _FAR)
    yield strays(held_tiles(view), outline.within)
    if absent := [kinds for kinds in outline.has if not view.present & kinds]:
        names = (tr(_FAMILIES[kinds]) if kinds in _FAMILIES else kinds_text(kinds) for kinds in absent)
        yield Lack(tr("It lacks {tiles}", tiles=listed(names)), 2 * len(absent))
    if bare := [group for group in view.groups if not group.mask & outline.each_has]:
        away = (1 if _is_next_to(group, outline.each_has) else len(group.tiles) for group in bare)
        yield Lack(tr("It has {tiles}", tiles=sets_text(bare)), sum(away))
    if outline.wait not in (None, view.wait):
        yield _wait(view)
    yield from (_count(view, count, list(allowed)) for count, allowed in outline.counts.items())
    yield outline.holds and nearest_sets(view, outline.holds)


def lack_of(need: Need, view: View) -> Lack:
    """`view` fails the need."""
    if need.lack and (lack := need.lack(view)):
        return lack
    if need.word and need.word not in view.facts:
        return Lack(tr("The line has no `{word}`", word=need.word))
    plainest = next(filter(None, _by_outline(view, need.sketch or need.outline)), None)
    return plainest or Lack(tr("Its sets are {sets}", sets=sets_text(view.groups)), _FAR)


def _is_within(narrow: Need, wide: Need) -> bool:
    if wide is ONE_SUIT:
        return suit_count(narrow.outline.within) == 1
    return wide.outline.within != mask(KINDS) and not narrow.outline.within & ~wide.outline.within


def telling(failed: Sequence[Need]) -> list[Need]:
    """Less those that a later one says more exactly, and those that an earlier one makes idle."""
    plain = [need for at, need in enumerate(failed) if not (at and need.is_fine)]
    return [
        need
        for at, need in enumerate(plain, 1)
        if not any(need.is_broad or _is_within(later, need) for later in plain[at:])
    ]


def unmet(pattern: Pattern, view: View) -> list[Need]:
    failed = telling([need for need in pattern.needs if not need.test(view)])
    is_barred = pattern.open_value == 0 and not view.closed and CLOSED not in failed
    return [CLOSED, *failed] if is_barred else failed


def sentence(pattern: Pattern, need: Need, lack: Lack) -> str:
    if lack.is_whole:
        return lack.text
    return tr("{lack}; {name} needs {need}.", lack=lack.text, name=local_name(pattern.names), need=need)


def has(value: Value, pattern: Pattern) -> bool:
    return any(hit.pattern.id == pattern.id for hit in value.hits)


def other_patterns(rules: RuleSet, value: Value) -> Lack:
    """What stands in the way of `NOTHING_ELSE`."""
    hits = [hit for hit in value.hits if hit.pattern.id not in rules.scoring.BONUS]
    return Lack(tr("It scores {names}", names=pattern_names(hits)), len(hits))


def _worth(scored: Scored) -> str:
    return scored.rules.wording.worth(scored.value) or scored.rules.wording.points(scored.points)


def _gained(scored: Scored, before: Value, left_out: Container[str] = ()) -> str:
    new = (hit for hit in scored.value.hits if not has(before, hit.pattern))
    return pattern_names(hit for hit in new if hit.pattern.id not in left_out)


def _other_tiles(rules: RuleSet, hand: Hand, value: Value) -> Iterator[str]:
    win = value.view.win
    rest, winning = win.tiles[:-1], win.tiles[-1]
    aside = tuple(tile for tile in hand.tiles if tile in rules.scoring.SET_ASIDE)
    by_worth: dict[tuple[str, str], list[int]] = {}
    for tile in holding(rules, rest, win.melds, win.wild).waits():
        if isinstance(outcome := attempt(rules, hand._replace(tiles=rest + aside, winning=tile)), Scored):
            by_worth.setdefault((_gained(outcome, value, rules.scoring.BONUS), _worth(outcome)), []).append(tile)
    for (names, worth), tiles in by_worth.items():
        wins = tr("{tiles} would win, with {worth}.", tiles=draw_each(tiles), worth=worth)
        miss = tr("{names} fails only on the {tile}.", names=names, tile=draw([KIND[winning]]))
        yield sentences(miss, wins) if names else wins


def _other_words(rules: RuleSet, hand: Hand, value: Value) -> Iterator[str]:
    tries = [(later("With `{word}`, this is {worth}."), word, [*hand.words]) for word in rules.teaching.declarations]
    if not value.view.self_draw:
        kept = [said for said in hand.words if IS_SELF_DRAW not in dict(said.facts)]
        tries.insert(0, (later("Self-drawn, this is {worth}."), TSUMO, kept))
    for message, word, others in tries:
        if isinstance(outcome := attempt(rules, hand.saying([*others, word.said(word.name, True)])), Scored):
            yield tr(message, word=word, worth=with_aside(_worth(outcome), _gained(outcome, value)))


def _near_misses(rules: RuleSet, value: Value) -> Iterator[tuple[str, str]]:
    """The name and the reason of each pattern that is one tile away, and would be enough."""
    view, scoring = value.view, rules.scoring
    for pattern in sorted(rules.patterns.values(), key=lambda each: each.value):
        if NOTHING_ELSE in pattern.needs and (lack := other_patterns(rules, value)).distance == 1:
            if not scoring.shortfall(scoring.value(view, [Hit(pattern, pattern.value)], [])):
                yield local_name(pattern.names), sentence(pattern, NOTHING_ELSE, lack)
            continue
        if pattern.spoken or pattern.implies or pattern.id in scoring.BONUS or len(needs := unmet(pattern, view)) != 1:
            continue
        hits = [*value.hits, Hit(pattern, pattern.worth(view.closed) or pattern.value)]
        with_it = scoring.value(view, *scoring.select(hits))
        if not needs[0].word and not scoring.shortfall(with_it) and (lack := lack_of(needs[0], view)).distance == 1:
            yield local_name(pattern.names), sentence(pattern, needs[0], lack)


def ways_out(refusal: FallsShort) -> list[str]:
    """Each is tried before it is offered."""
    (rules, value, _, _), hand = refusal.attempt, refusal.hand
    if hand is None or not value.view.reading:
        return []
    ways = [*_other_tiles(rules, hand, value), *_other_words(rules, hand, value)]
    near = [reason for name, reason in _near_misses(rules, value) if not any(name in way for way in ways)]
    return ways + near[:_MOST_NEAR_MISSES]
