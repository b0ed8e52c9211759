"""Every fan and its value, beside PyMahjongGB's."""

from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

from scorer.model.errors import HandError
from scorer.model.hand import Hand
from scorer.notation.writer import write
from scorer.readings.shapes import CHOWS, PUNGS
from scorer.regions.registry import rules_named
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import best_of
from scorer.study.dealer import Plan, dealt_hand, everyday_recipe, rare_plan
from tests.support import sample_size

pytest.importorskip("MahjongGB")

from tests.oracles.mcr_peer import by_name, peer_fans

RULES = rules_named("mcr").variant({"minimum": 0})


def both(hand):
    win = checked(RULES, hand)
    ours = Counter()
    for hit in best_of(RULES, RULES.scoring.contenders(win)).value.hits:
        ours[hit.pattern.names[1]] += hit.value
    return dict(ours), by_name(peer_fans(win))


def dealt(rng, count):
    while count:
        plan = rare_plan(rng, RULES) if rng.random() < 0.6 else Plan(everyday_recipe(rng, RULES))
        if hand := dealt_hand(rng, RULES, plan):
            try:
                checked(RULES, hand)
            except HandError:  # a word that these tiles contradict
                continue
            count -= 1
            yield hand


def test_dealt_hands_agree_and_reach_every_fan():
    reached = set()
    for hand in dealt(Random(1), sample_size(6000)):
        ours, theirs = both(hand)
        assert ours == theirs, write(hand)
        reached.update(ours)
    assert reached == {fan.names[1] for fan in RULES.scoring.PATTERNS}


def test_flushes_agree_even_where_readings_tie():
    sets = [group.tiles for group in (*PUNGS, *CHOWS.values()) if group.first < 9]
    hands = {
        tuple(sorted(sum(four, (pair, pair)))) for four in combinations_with_replacement(sets, 4) for pair in range(9)
    }
    wins = [
        (tiles, tiles.index(winning), way)
        for tiles in sorted(hands)
        if max(map(tiles.count, tiles)) <= 4
        for winning in sorted(set(tiles))
        for way in ("ron", "tsumo")
    ]
    for tiles, place, way in Random(2).sample(wins, min(sample_size(2000), len(wins))):
        hand = Hand(tiles[:place] + tiles[place + 1 :], tiles[place], (), RULES.vocabulary.say_all([way]))
        ours, theirs = both(hand)
        assert ours == theirs, write(hand)
