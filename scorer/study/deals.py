"""Dealt hands with the words of a plausible win."""

from random import Random
from typing import NamedTuple

from scorer.model.errors import HandError
from scorer.model.hand import KONGS, SEAT_LETTERS, Hand
from scorer.model.tiles import in_order, mpsz
from scorer.notation.words import IS_SELF_DRAW
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import Scored, best_of, contenders
from scorer.study.dealer import Recipe, deal, rare_recipe

_WILDS_HELD = ((0, 1, 2, 3), (30, 45, 20, 5))


class Plan(NamedTuple):
    recipe: Recipe
    words: str = ""  # said whatever their usual chance


def rare_plan(rng: Random, rules: RuleSet) -> Plan:
    return Plan(rare_recipe(rng, rules), rng.choice(["", rng.choice(rules.teaching.drill_words)[1]]))


def _with_wilds(rng: Random, rules: RuleSet, hand: Hand) -> tuple[Hand, int]:
    used = {*hand.tiles, hand.winning, *(tile for meld in hand.melds for tile in meld.tiles)}
    usual = rules.scoring.wild(hand.words.facts)
    wild = rng.choice(sorted(rules.forms.kinds - used)) if usual is None or usual in used else usual
    count = min(rng.choices(*_WILDS_HELD)[0], len(hand.tiles))
    return hand._replace(tiles=in_order([*rng.sample(hand.tiles, len(hand.tiles) - count), *[wild] * count])), wild


def dealt_hand(rng: Random, rules: RuleSet, plan: Plan) -> Hand | None:
    """A complete hand with the words of a plausible win. The rules may still refuse it."""
    seat = rng.randrange(rules.scoring.PLAYERS)
    others = [other for other in range(rules.scoring.PLAYERS) if other != seat]
    hand = deal(rng, rules, plan.recipe, others)
    if hand is None or hand.winning is None:
        return None
    chosen = [plan.words, *(words for chance, words in rules.teaching.drill_words if rng.random() < chance)]
    by_key: dict[str, str] = {}
    for word in " ".join(chosen).split():
        by_key.setdefault(word.partition(":")[0], word)
    template = " ".join(by_key.values())
    winning, held = hand.winning, rng.choice([*hand.tiles, *(meld.tiles[0] for meld in hand.melds)])
    hand, wild = _with_wilds(rng, rules, hand) if "{wild}" in template else (hand, 0)
    kinds, flowers = sorted(rules.forms.kinds), sorted(rules.scoring.SET_ASIDE)
    indicators = 1 + sum(meld.kind in KONGS for meld in hand.melds)
    fields = {
        "tile": mpsz([rng.choice(kinds)]),
        "indicators": mpsz(rng.choices(kinds, k=indicators)),
        "ura": mpsz(rng.choices(kinds, k=indicators)),
        "winning": mpsz([winning]),
        "held": mpsz([held]),
        "wild": mpsz([wild]),
        "flowers": mpsz(sorted(rng.sample(flowers, rng.randint(1, 3)))) if flowers else "",
        "other": SEAT_LETTERS[rng.choice(others)],
        "die": rng.randint(1, 6),
    }
    try:
        words = rules.vocabulary.say_all(template.format(**fields).split())
    except HandError:
        return None
    if words.states_value:  # a win that needs no hand, as of eight flowers
        hand = Hand((), None, ())
    usual = rng.random() < (0.95 if rules.scoring.ASSUMES_SELF_DRAW else 0.4)
    self_draw = words.facts.get(IS_SELF_DRAW, usual)
    way = ["tsumo"] if self_draw else ["ron", f"from:{SEAT_LETTERS[rng.choice(others)]}"]
    place = [f"seat:{SEAT_LETTERS[seat]}", f"round:{rng.choice('EES')}"]
    first, last = rules.vocabulary.say_all(way), rules.vocabulary.say_all(place)
    # `double-riichi` says `riichi` too.
    needed = (said for said in words if not any({*said.facts} < {*other.facts} for other in words))
    return hand.saying([*first, *(said for said in needed if said.word is not first.said[0].word), *last])


def scored_hand(rng: Random, rules: RuleSet, plan: Plan) -> tuple[Hand, Scored] | None:
    hand = dealt_hand(rng, rules, plan)
    try:
        values = contenders(rules, checked(rules, hand)) if hand else []
        return (hand, best_of(rules, values)) if hand and values else None
    except HandError:
        return None
