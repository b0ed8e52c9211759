"""The mistakes that can be made under any rule set, each as the value that it would give."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from string import ascii_lowercase

from scorer.model.amounts import Amount
from scorer.model.errors import HandError
from scorer.model.payments import HAND, Transfer
from scorer.model.phrases import later
from scorer.rules.base import Rules, Value
from scorer.rules.needs import View
from scorer.rules.options import MINIMUM
from scorer.rules.patterns import Hit, Pattern, pattern_names
from scorer.rules.region import Slip
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import Scored, every_value, paid
from scorer.scoring.outcomes import sets_line
from scorer.scoring.why import distance
from scorer.study.solutions import payments
from scorer.text.language import local_name, tr

_NEAR = 2  # tiles
_MISSED = later("You missed {what}.")
_EXCLUDED = later("You counted {what}, which does not count here.")


def slips(scored: Scored, listed: Collection[str] = (), states_value: bool = True) -> Iterator[Slip]:
    """The region's own come first, as they are the more specific. `listed` are the ids that the answer names."""
    rules, value = scored.rules.scoring, scored.value
    for some in (
        scored.rules.teaching.slips(rules, value),
        _missed(rules, value),
        _excluded_counted(rules, value),
        _other_readings(scored.rules, value),
        _as_listed(rules, value, listed),
        _nearly_held(rules, value, listed),
        _other_amounts(scored, states_value),
    ):
        with suppress(HandError):  # a slip may lead to a value too large to pay
            yield from some


def paid_for(rules: RuleSet, slip: Slip) -> Scored:
    return paid(rules, slip.value) if slip.transfers is None else Scored(rules, slip.value, tuple(slip.transfers))


def lacks_any_pattern(rules: Rules, value: Value) -> bool:
    """Whether nothing is left to score, under rules by which any complete hand wins."""
    shortfall = rules.shortfall(value)
    has_minimum = MINIMUM in rules.options and rules.options[MINIMUM] > 0
    return shortfall is not None and shortfall.code != "no-yaku" and not has_minimum


def _missed(rules: Rules, value: Value) -> Iterator[Slip]:
    view = value.view
    held = rules.held(view)
    for index, hit in enumerate(value.hits):
        pattern, name = hit.pattern, local_name(hit.pattern.names)
        # The learner either counted what it had excluded instead, or just left it out.
        instead = rules.value(view, rules.select([each for each in held if each.pattern.id != pattern.id])[0], [])
        yield Slip("pattern-missed", _MISSED, instead, name)
        without = rules.value(view, [each for each in value.hits if each.pattern.id != pattern.id], [])
        if lacks_any_pattern(rules, without):  # so the learner took it for the plainest win, which heads the table
            plainest = next(iter(rules.patterns.values()))
            without = rules.value(view, [Hit(plainest, plainest.value), *without.hits], [])
        yield Slip("pattern-missed", _MISSED, without, name)
        if sum(each.value for each in value.hits if each.pattern.id == pattern.id) > pattern.value > 0:
            fewer = [hit._replace(value=hit.value - pattern.value)] if hit.value > pattern.value else []
            one_short = rules.value(view, [*value.hits[:index], *fewer, *value.hits[index + 1 :]], [])
            yield Slip("pattern-missed", _MISSED, one_short, tr("one of the {name}", name=name))


def _excluded_counted(rules: Rules, value: Value) -> Iterator[Slip]:
    dropped = [hit for hit, _ in value.dropped]
    for hit in dropped:
        counted = rules.value(value.view, [*value.hits, hit], [])
        yield Slip("excluded-counted", _EXCLUDED, counted, local_name(hit.pattern.names), about=[hit.pattern])
    if len([hit for hit in dropped if hit.value]) > 1:
        text = later("You counted all of these, and none counts here: {what}.")
        yield Slip("excluded-counted", text, rules.value(value.view, value.hits + dropped, []), pattern_names(dropped))


def _other_readings(rules: RuleSet, best: Value) -> Iterator[Slip]:
    chosen = best.view.reading
    seen = set()
    for value in every_value(rules, best.view.win) if chosen else ():
        assert chosen and value.view.reading
        same_wilds = value.view.reading.stand_ins == chosen.stand_ins
        worth = (same_wilds, value.base, value.fan, value.fu, tuple(hit.pattern.id for hit in value.hits))
        if value.unmet or worth in seen or worth[1:4] == (best.base, best.fan, best.fu):
            continue
        seen.add(worth)
        if same_wilds:
            text = later("You read the hand as {what}, but another reading ranks higher.")
            yield Slip("worse-reading", text, value, sets_line(value))
        else:
            text = later("You used a wild to make {what}, but it is worth more as another tile.")
            yield Slip("wild-misused", text, value, sets_line(value))


def _as_listed(rules: Rules, value: Value, listed: Collection[str]) -> Iterator[Slip]:
    """An answer that names its patterns shows what went wrong, even if that is several of them."""
    if not listed or not value.view.reading:
        return
    kept = [hit for hit in value.hits if hit.pattern.id in listed or hit.pattern.id in rules.BONUS]
    missed = [hit for hit in value.hits if hit not in kept]
    counted = {hit.pattern.id for hit in value.hits}
    extra = [Hit(each, each.value) for each in rules.PATTERNS if each.id in {*listed} - counted]
    as_listed = rules.value(value.view, kept + extra, [])
    if len({hit.pattern.id for hit in missed}) > 1 and not extra:
        yield Slip("pattern-missed", later("You missed all of these: {what}."), as_listed, pattern_names(missed))
    elif extra:
        names = pattern_names(extra)
        yield Slip("pattern-not-held", later("You named {what}, which this hand does not score."), as_listed, names)


@lru_cache(maxsize=256)  # a class gives many wrong answers to each problem
def _near(rules: Rules, view: View) -> list[Pattern]:
    looked_for = (each for each in rules.patterns.values() if not each.spoken and each.worth(view.closed))
    near = {each: distance(each, view) for each in looked_for}
    return sorted((each for each in near if 0 < near[each] <= _NEAR), key=near.__getitem__)


def _nearly_held(rules: Rules, value: Value, listed: Collection[str]) -> Iterator[Slip]:
    """An answer that names no pattern may still have counted one that the hand only comes near, the nearest first."""
    view = value.view
    for pattern in _near(rules, view) if view.reading and not listed else ():
        hits, _ = rules.select([*rules.held(view), Hit(pattern, pattern.worth(view.closed))])
        text = later("You counted {what}, which this hand does not have.")
        yield Slip("pattern-not-held", text, rules.value(view, hits, []), local_name(pattern.names), about=[pattern])


def _other_amounts(scored: Scored, states_value: bool) -> Iterator[Slip]:
    """A number that is right, but is not the one asked for."""
    rules, value, transfers, winner = scored.rules, scored.value, scored.transfers, scored.win.seat

    def just(amount: Amount) -> list[Transfer]:
        return [Transfer(None, winner, amount)]

    if any(not each.reason.for_the_hand for each in transfers):
        text = later("You included other payments, such as honba or kongs. The answer is for the hand alone.")
        received = [each._replace(reason=HAND) for each in transfers if each.payee == winner]
        spent = [Transfer(each.payee, winner, -each.amount) for each in transfers if each.payer == winner]
        from_players = [each for each in received if each.payer is not None]
        for some in (received, from_players, received + spent):
            yield Slip("extras-included", text, value, transfers=some)
    if len(shares := payments(scored)) > 1:
        text = later("You gave one player's share. Give the total, or the shares as in `1300/2600` or `4000all`.")
        yield Slip("one-share", text, value, transfers=just(shares[-1]))
    for word in rules.stated(value) if not states_value else ():
        if number := word.rstrip(ascii_lowercase):
            text = later("A bare number means points. If you meant {what}, write it so.")
            yield Slip("unit-left-out", text, value, f"`{word}`", just(int(number)))
