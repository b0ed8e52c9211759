"""Deal hands that hold wilds."""

from random import Random

from scorer.model.errors import HandError
from scorer.model.hand import Hand
from scorer.model.tiles import KINDS, mpsz
from scorer.notation.words import WILD
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import checked
from scorer.study.dealer import Plan, dealt_hand, everyday_recipe, rare_plan


def with_wilds(rng: Random, rules: RuleSet, hand: Hand, count: int) -> Hand:
    """Some tiles, perhaps the winning one, give way to a wild, whose kind the hand may also hold."""
    tiles, wild = [*hand.tiles, hand.winning], rng.choice(KINDS)
    for place in rng.sample(range(len(tiles)), min(count, len(tiles))):
        tiles[place] = wild
    words = (*(said for said in hand.words if said.word is not WILD), *rules.vocabulary.say("wild:" + mpsz([wild])))
    return hand._replace(tiles=tuple(tiles[:-1]), winning=tiles[-1]).saying(words)


def wild_hand(rng: Random, rules: RuleSet, count: int) -> Hand:
    """A hand that passes the checks and holds `count` wilds. One whose discard became a wild may be no win."""
    while True:
        plan = rare_plan(rng, rules) if rng.random() < 0.5 else Plan(everyday_recipe(rng, rules))
        if hand := dealt_hand(rng, rules, plan):
            hand = with_wilds(rng, rules, hand, count)
            try:
                if checked(rules, hand).wilds_held == count:
                    return hand
            except HandError:
                continue
