"""Whether a hand scores a pattern, and if not, each thing that stands in the way."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from scorer.model.advice import Why
from scorer.model.errors import HandError
from scorer.model.hand import Hand
from scorer.model.phrases import later
from scorer.model.tiles import KIND, KINDS
from scorer.notation.words import NAMED, Flag
from scorer.rules.base import Value
from scorer.rules.needs import NOTHING_ELSE, Lack, Need, View
from scorer.rules.patterns import Pattern, glossed
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import checked, concealed_tiles, own_melds
from scorer.scoring.evaluate import Scored, attempt, contenders, standing
from scorer.scoring.outcomes import result_of, sets_line
from scorer.scoring.reasons import has, lack_of, other_patterns, sentence, strays, telling, unmet
from scorer.text.display import draw_each, turned_off
from scorer.text.language import language, local_name, tr

_MOST_READINGS = 200  # wilds give thousands


def _not_counted(rules: RuleSet, pattern: Pattern, value: Value) -> str | None:
    for hit, by in value.dropped:
        if hit.pattern.id != pattern.id:
            continue
        # A principle, such as account once, is better explained by the need that it fails.
        if by.id not in rules.patterns and value.view.reading and (lacks := _lacks(pattern, value.view)):
            return sentence(pattern, *lacks[0])
        message = later("The hand has {name}, but it is not counted, because of {other}.")
        return tr(message, name=local_name(pattern.names), other=glossed(by))
    return None


def _without_a_reading(rules: RuleSet, pattern: Pattern, hand: Hand) -> list[str]:
    """What the tiles alone rule out."""
    wild, melds = rules.scoring.wild(hand.words.facts), own_melds(hand)
    held = (*concealed_tiles(rules, hand), *(tile for meld in melds for tile in meld.tiles))
    tiles = sorted(KIND[tile] for tile in held if tile != wild and KIND[tile] in KINDS)
    lacks = {
        need: lack
        for need in pattern.needs
        if (lack := strays(tiles, need.outline.within) or _tiles_short(rules, need, tiles, held.count(wild)))
    }
    return [sentence(pattern, need, lacks[need]) for need in telling(list(lacks))]


def _tiles_short(rules: RuleSet, need: Need, tiles: Sequence[int], wilds: int) -> Lack | None:
    """Of the choice of sets that the tiles come nearest to."""
    choices, held = (need.sketch or need.outline).holds, Counter(tiles)
    wanted = (Counter(tile for group in choice for tile in group.tiles) for choice in (choices() if choices else ()))
    possible = (each - held for each in wanted if all(tile in rules.forms.kinds for tile in each))
    short = min(possible, key=Counter.total, default=Counter[int]())
    if not tiles or short.total() <= wilds:
        return None
    return Lack(tr("It lacks {tiles}", tiles=draw_each(sorted(short.elements()))))


def _without_tiles(pattern: Pattern, value: Value) -> list[str]:
    if NAMED in value.view.facts:
        return [tr("`as:` does not name {name}, and there are no tiles to look at.", name=local_name(pattern.names))]
    return [tr("The line states a value, so there are no tiles to look at.")]


def reasons_against(rules: RuleSet, pattern: Pattern, best: Value) -> tuple[list[str], Value]:
    """For a pattern that `best` does not count. They speak of the reading that comes nearest, which is given too."""
    name, win = local_name(pattern.names), best.view.win
    if pattern.id not in rules.patterns:
        return [turned_off(name)], best
    pattern = rules.patterns[pattern.id]
    if dropped := _not_counted(rules, pattern, best):
        return [dropped], best
    if not best.view.reading:
        return _without_tiles(pattern, best), best
    if NOTHING_ELSE in pattern.needs:
        return [sentence(pattern, NOTHING_ELSE, other_patterns(rules, best))], best
    readings = [best.view.reading, *rules.scoring.readings(win)]
    views = sorted(map(best.view.read_as, readings), key=lambda view: len(unmet(pattern, view)))[:_MOST_READINGS]
    view = min(views, key=partial(distance, pattern))
    value = best if view.reading is best.view.reading else rules.scoring.judge(win, view.reading)
    if lacks := _lacks(pattern, view):
        first_of_each = {lack.text: (need, lack) for need, lack in reversed(lacks)}  # seven pairs fail many needs
        return [sentence(pattern, *each) for each in lacks if each in first_of_each.values()], value
    if has(value, pattern):
        worth = rules.wording.worth(best) or sets_line(best)
        message = later("Read as {sets} it has {name}, but the best reading counts: {best}.")
        return [tr(message, sets=sets_line(value), name=name, best=worth)], value
    # Nothing is against it, so it is the plain win, which gives way to any other pattern.
    return [_not_counted(rules, pattern, value) or sentence(pattern, NOTHING_ELSE, other_patterns(rules, value))], value


def _lacks(pattern: Pattern, view: View) -> list[tuple[Need, Lack]]:
    return [(need, lack_of(need, view)) for need in unmet(pattern, view)]


def distance(pattern: Pattern, view: View) -> int:
    """About how many tiles stand between this reading and the pattern."""
    return sum(lack.distance for _, lack in _lacks(pattern, view))


def why(rules: RuleSet, pattern: Pattern, hand: Hand, text: str = "") -> Why:
    """A hand that is refused for want of a yaku, or the like, is judged as it stands."""
    outcome = attempt(rules, hand)
    value, refusal = None, ""
    if isinstance(outcome, Scored):
        reasons, value = _reasons(rules, pattern, hand, outcome.value)
    elif outcome.code in ("no-yaku", "below-minimum", "furiten", "not-allowed") and (values := _values(rules, hand)):
        reasons, value = _reasons(rules, pattern, hand, max(values, key=standing))
        refusal = outcome.message
    else:
        reasons = [*_without_a_reading(rules, pattern, hand), outcome.message]
    return Why(
        ok=True,
        input=text,
        rules=rules.name,
        pattern=pattern.id,
        name=local_name(pattern.names),
        holds=not reasons,
        reasons=tuple(reasons),
        gloss=pattern.gloss_in(language.get()),
        reading=result_of(Scored(rules, value)) if value else None,
        refusal=refusal,
    )


def _reasons(rules: RuleSet, pattern: Pattern, hand: Hand, best: Value) -> tuple[list[str], Value]:
    """None if the pattern counts. They speak of the reading that is given with them."""
    if has(best, pattern):
        return [], best
    if pattern in rules.teaching.families:
        return _of_a_family(rules, pattern, best), best
    reasons, value = reasons_against(rules, pattern, best)
    return _word_would_clash(rules, pattern, hand, value.view) or reasons, value


def _of_a_family(rules: RuleSet, family: Pattern, best: Value) -> list[str]:
    """Why none of its patterns counts. No reason means that one does."""
    members = [each for each in rules.scoring.PATTERNS if each.id in rules.teaching.families[family]]
    if any(has(best, each) for each in members):
        return []
    if not best.view.reading:
        return _without_tiles(family, best)
    held = [each for each in members if not unmet(each, best.view)]  # but not counted
    reasons = [reason for each in held for reason in reasons_against(rules, each, best)[0]]
    return reasons or [sentence(family, *each) for each in _lacks(family, best.view)]


def _word_would_clash(rules: RuleSet, pattern: Pattern, hand: Hand, view: View) -> list[str]:
    """Where only a word is missing, but adding it would not do: `rinshan` with no kong."""
    needs = unmet(pattern, view) if view.reading and pattern.id in rules.patterns else []
    if len(needs) != 1 or not isinstance(word := needs[0].word, Flag) or word in view.facts:
        return []
    try:
        checked(rules, hand.saying([*hand.words, word.said(word.name, True)]))
    except HandError as clash:
        message = later("{name} needs `{word}`, which does not fit this line: {reason}")
        return [tr(message, name=local_name(pattern.names), word=word, reason=clash.message)]
    return []


def _values(rules: RuleSet, hand: Hand) -> list[Value]:
    try:
        return contenders(rules, checked(rules, hand))
    except HandError:
        return []
