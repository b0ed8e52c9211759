"""The nearest ways in which a hand that is worth too little would have won. Each is tried before it is offered."""

from collections.abc import Iterator

from scorer.model.hand import Hand
from scorer.model.tiles import KIND
from scorer.notation.words import IS_SELF_DRAW, TSUMO
from scorer.rules.base import Value
from scorer.rules.needs import NOTHING_ELSE
from scorer.rules.patterns import Hit, pattern_names
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import concealed_tiles
from scorer.scoring.evaluate import FallsShort, Scored, attempt, holding
from scorer.scoring.reasons import has, lack_of, other_patterns, sentence, unmet
from scorer.text.display import draw, draw_each
from scorer.text.language import local_name, sentences, tr, with_aside

_MOST_NEAR_MISSES = 2


def _worth(scored: Scored, before: Value) -> str:
    """Such as `9 fan (Fully Concealed Hand)`: with what is new."""
    wording = scored.rules.wording
    new = pattern_names(hit for hit in scored.value.hits if not has(before, hit.pattern))
    return with_aside(wording.worth(scored.value) or wording.points(scored.points), new)


def _other_tiles(rules: RuleSet, hand: Hand, value: Value) -> Iterator[str]:
    win = value.view.win
    *rest, winning = concealed_tiles(rules, hand)
    aside = tuple(tile for tile in hand.tiles if tile in rules.scoring.SET_ASIDE)
    by_worth: dict[tuple[str, str], list[int]] = {}
    for tile in holding(rules, tuple(rest), win.melds, win.wild).waits():
        outcome = attempt(rules, hand._replace(tiles=(*rest, *aside), winning=tile))
        if isinstance(outcome, Scored):
            gained = pattern_names(
                hit
                for hit in outcome.value.hits
                if not has(value, hit.pattern) and hit.pattern.id not in rules.scoring.BONUS
            )
            by_worth.setdefault(
                (gained, rules.wording.worth(outcome.value) or rules.wording.points(outcome.points)), []
            ).append(tile)
    for (names, worth), tiles in by_worth.items():
        wins = tr("{tiles} would win, with {worth}.", tiles=draw_each(tiles), worth=worth)
        miss = tr("{names} fails only on the {tile}.", names=names, tile=draw([KIND[winning]]))
        yield sentences(miss, wins) if names else wins


def _other_words(rules: RuleSet, hand: Hand, value: Value) -> Iterator[str]:
    if not value.view.self_draw:
        kept = [said for said in hand.words if IS_SELF_DRAW not in dict(said.facts)]
        if isinstance(outcome := attempt(rules, hand.saying([*kept, TSUMO.said("tsumo", True)])), Scored):
            yield tr("Self-drawn, this is {worth}.", worth=_worth(outcome, value))
    for word in rules.teaching.declarations:
        if isinstance(outcome := attempt(rules, hand.saying([*hand.words, word.said(word.name, True)])), Scored):
            yield tr("With `{word}`, this is {worth}.", word=word, worth=_worth(outcome, value))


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
        with_it = scoring.value(
            view, *scoring.select([*value.hits, Hit(pattern, pattern.worth(view.closed) or pattern.value)])
        )
        if not needs[0].word and not scoring.shortfall(with_it) and (lack := lack_of(needs[0], view)).distance == 1:
            yield local_name(pattern.names), sentence(pattern, needs[0], lack)


def ways_out(refusal: FallsShort) -> list[str]:
    (rules, value, _, _), hand = refusal.attempt, refusal.hand
    if hand is None or not value.view.reading:
        return []
    ways = [*_other_tiles(rules, hand, value), *_other_words(rules, hand, value)]
    near = [reason for name, reason in _near_misses(rules, value) if not any(name in way for way in ways)]
    return ways + near[:_MOST_NEAR_MISSES]
