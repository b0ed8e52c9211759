"""Whether a hand scores a pattern, and if not, each thing that stands in the way."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorer.errors import HandError
from scorer.explaining.lacks import lack_of, strays
from scorer.hand import Hand
from scorer.notation.words import NAMED
from scorer.rules.base import Value
from scorer.rules.needs import CLOSED, Lack, Need
from scorer.rules.patterns import Pattern, glossed
from scorer.rules.ruleset import RuleSet
from scorer.rules.view import View
from scorer.scoring.checks import checked, concealed_tiles, own_melds
from scorer.scoring.evaluate import Scored, attempt, contenders, standing
from scorer.scoring.layout import sets_line
from scorer.text.language import later, local_name, tr
from scorer.tiles import KIND, KINDS, mask

_MOST_READINGS = 200  # wilds give thousands


class Verdict(NamedTuple):
    pattern: Pattern
    holds: bool
    reasons: list[str]
    value: Value | None  # of the reading that they speak of
    outcome: Scored | HandError


def _is_within(narrow: Need, wide: Need) -> bool:
    return wide.outline.within != mask(KINDS) and not narrow.outline.within & ~wide.outline.within


def _telling(failed: Sequence[Need]) -> list[Need]:
    """Less those that a later one says more exactly."""
    return [
        need
        for at, need in enumerate(failed, 1)
        if not any(need.is_broad or _is_within(later, need) for later in failed[at:])
    ]


def unmet(pattern: Pattern, view: View) -> list[Need]:
    failed = _telling([need for need in pattern.needs if not need.test(view)])
    return [CLOSED] * (pattern.open_value == 0 and not view.closed and CLOSED not in failed) + failed


def sentence(pattern: Pattern, need: Need, lack: Lack) -> str:
    return tr("{lack}; {name} needs {need}.", lack=lack.text, name=local_name(pattern.names), need=need)


def has(value: Value, pattern: Pattern) -> bool:
    return any(hit.pattern.id == pattern.id for hit in value.hits)


def _not_counted(pattern: Pattern, value: Value) -> str | None:
    for hit, by in value.dropped:
        if hit.pattern.id == pattern.id:
            message = later("The hand has {name}, but it is not counted, because of {other}.")
            return tr(message, name=local_name(pattern.names), other=glossed(by))
    return None


def _without_a_reading(rules: RuleSet, pattern: Pattern, hand: Hand) -> list[str]:
    """What the tiles alone rule out."""
    wild, melds = rules.scoring.wild(hand.words.facts), own_melds(hand)
    held = (*concealed_tiles(rules, hand), *(tile for meld in melds for tile in meld.tiles))
    tiles = sorted(KIND[tile] for tile in held if tile != wild and KIND[tile] in KINDS)
    lacks = {need: lack for need in pattern.needs if (lack := strays(tiles, need.outline.within))}
    return [sentence(pattern, need, lacks[need]) for need in _telling(list(lacks))]


def reasons_against(rules: RuleSet, pattern: Pattern, best: Value) -> tuple[list[str], Value]:
    """For a pattern that `best` does not count. They speak of the reading that comes nearest, which is given too."""
    name, win = local_name(pattern.names), best.view.win
    if pattern.id not in rules.patterns:
        return [tr("{name} is turned off under these rules.", name=name)], best
    pattern = rules.patterns[pattern.id]
    if dropped := _not_counted(pattern, best):
        return [dropped], best
    if not best.view.reading:
        if NAMED in win.facts:
            return [tr("`as:` does not name {name}, and there are no tiles to look at.", name=name)], best
        return [tr("The line states a value, so there are no tiles to look at.")], best
    readings = [best.view.reading, *rules.scoring.readings(win)]
    views = sorted(map(best.view.read_as, readings), key=lambda view: len(unmet(pattern, view)))[:_MOST_READINGS]
    lacks, view = min(((_lacks(pattern, view), view) for view in views), key=lambda each: _distance(each[0]))
    value = best if view.reading is best.view.reading else rules.scoring.judge(win, view.reading)
    if lacks:
        return [sentence(pattern, *each) for each in lacks], value
    if has(value, pattern):
        worth = rules.wording.worth(best) or sets_line(best)
        message = tr(
            "Read as {sets} it has {name}, but the best reading counts: {best}.",
            sets=sets_line(value),
            name=name,
            best=worth,
        )
        return [message], value
    return [_not_counted(pattern, value) or tr("These rules do not count {name} in this hand.", name=name)], value


def _lacks(pattern: Pattern, view: View) -> list[tuple[Need, Lack]]:
    return [(need, lack_of(need, view)) for need in unmet(pattern, view)]


def _distance(lacks: Iterable[tuple[Need, Lack]]) -> int:
    return sum(lack.distance for _, lack in lacks)


def distance(pattern: Pattern, view: View) -> int:
    """About how many tiles stand between this reading and the pattern."""
    return _distance(_lacks(pattern, view))


def why(rules: RuleSet, pattern: Pattern, hand: Hand) -> Verdict:
    """A hand that is refused for want of a yaku, or the like, is judged as it stands."""
    outcome = attempt(rules, hand)
    if isinstance(outcome, Scored):
        best = outcome.value
    elif outcome.code in ("no-yaku", "below-minimum", "furiten", "not-allowed") and (values := _values(rules, hand)):
        best = max(values, key=standing)
    else:
        return Verdict(pattern, False, [*_without_a_reading(rules, pattern, hand), outcome.message], None, outcome)
    if has(best, pattern):
        return Verdict(pattern, True, [], best, outcome)
    return Verdict(pattern, False, *reasons_against(rules, pattern, best), outcome)


def _values(rules: RuleSet, hand: Hand) -> list[Value]:
    try:
        return contenders(rules, checked(rules, hand))
    except HandError:
        return []
