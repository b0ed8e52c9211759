"""Wild tiles: worked cases, and the search against substituting every tile for every wild."""

from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement
from random import Random

import pytest

import scorer
from scorer.model.hand import Hand
from scorer.model.payments import deltas
from scorer.model.tiles import counts, mpsz, tally
from scorer.regions.registry import rules_named
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import Scored, attempt, best_of, every_value
from scorer.study.dealer import dealt_hand, rare_plan, scored_hand
from tests.support import cli, patterns, refusal, sample_size

ORPHANS = {0, 8, 9, 17, 18, 26, *range(27, 34)}

# fmt: off
BEST_USE = [
    ("jipinghu", "345s 888s 23s 9s 5m [567s] +1s wild:5m", "qingyise"),
    ("jipinghu", "555z 77z 66z 23s 99m 11p +1s wild:1p", "dasanyuan"),
    ("jipinghu", "19m 19p 19s 123z 5555m +7z wild:5m", "shisanyao"),
    ("jipinghu", "11123456789p 77z +9p wild:7z", "jiulian"),
    ("jipinghu", "345s 888s 23s 99s [567s] +1s wild:2s", "qingyise"),  # as itself
    ("jipinghu", "345s 888s 23s 99s [567s] +5m tsumo wild:5m", "qingyise"),
    ("jipinghu", "345s 888s 23s 99s (5555m) +1s wild:5m", "jihu"),  # at face value
    ("jipinghu", "345s 888s 99s 11m [567s] +1m wild:1m", "jihu"),  # the discard is only 1m
    ("tuidaohu", "22m 5m 11p 8p 33s 77s 777z +1z wild:7z", "qidui"),
    ("tuidaohu", "222m 888p 33s 4s 9m 777z +9m wild:7z", "sianke"),
]
REFUSED = [
    ("jipinghu", "345s 888s 23s 99s [567s] +5m ron wild:5m", "not-a-win"),
    ("tuidaohu", "345s 888s 23s 99s 567s +5m chankan wild:5m", "not-a-win"),
    ("jipinghu", "345s 888s 23s 99s [567s] +1s wild:6s", "bad-meld"),
    ("jipinghu", "345s 888s 23s 99s [5555m] +1s wild:5m", "bad-meld"),
    ("tuidaohu", "345s 888s 23s 99s 567s +1s wild:5m W:[5555m@N]", "bad-meld"),
    ("jipinghu", "1111z 5m 345s 888s 23s +1s wild:5m", "not-a-win"),  # a fifth East
    ("jipinghu", "345s 888s 23s 99s [567s] +1s wild:1f", "tile-not-in-set"),
    ("riichi", "345s 888s 23s 99s 567s +1s wild:5m", "unknown-word"),
]
# fmt: on


@pytest.mark.parametrize(("rules", "hand", "best"), BEST_USE)
def test_a_wild_stands_for_what_scores_best(rules, hand, best):
    assert next(iter(patterns(hand, rules))) == best


@pytest.mark.parametrize(("rules", "hand", "code"), REFUSED)
def test_what_a_wild_cannot_do(rules, hand, code):
    assert refusal(hand, rules).code == code


def test_only_tongxiang_lets_a_wild_be_a_fifth_copy():
    assert patterns("1111z 5m 345s 888s 23s +1s wild:5m", "tongxiang") == {"pinghu": 1}


def test_the_result_shows_what_each_wild_stands_for():
    hand = "35s 13p 55m 88m 99p [567s] +9p wild:5m rules:jipinghu"
    stand_ins = {group.tiles: group.wilds for group in scorer.score(hand).reading if group.wilds}
    assert stand_ins == {"123p": ("2p",), "345s": ("4s",)}
    assert "5m stands for 2p in 123p; 4s in 345s" in cli(hand).stdout


def test_a_refusal_counts_the_wilds():
    message = refusal("147m 258p 1199s 77z 1z +2z wild:7z", "jipinghu").message
    assert "best use of 2 wilds" in message


# The oracle shares nothing with `scorer.readings`.


@cache
def melts(tiles):
    """Whether sorted tiles are nothing but pungs and chows."""
    if not tiles:
        return True
    first = tiles[0]
    if tiles[:3] == (first,) * 3 and melts(tiles[3:]):
        return True
    if first >= 27 or first % 9 > 6 or first + 1 not in tiles or first + 2 not in tiles:
        return False
    return melts(without(tiles, first, first + 1, first + 2))


def without(tiles, *taken):
    left = list(tiles)
    for tile in taken:
        left.remove(tile)
    return tuple(left)


def sets_and_pair(tiles):
    return any(melts(without(tiles, kind, kind)) for kind in set(tiles) if tiles.count(kind) > 1)


def might_win(tiles):
    pairs = len(tiles) == 14 and tiles[::2] == tiles[1::2]
    return pairs or set(tiles) == ORPHANS or sets_and_pair(tiles)


def substitutions(tiles, wild, kinds):
    real = [tile for tile in tiles if tile != wild]
    for chosen in combinations_with_replacement(range(kinds), len(tiles) - len(real)):
        yield tuple(sorted([*real, *chosen]))


def last_tiles(win, kinds):
    return range(kinds) if win.tiles[-1] == win.wild and win.discarder is None else win.tiles[-1:]


def best_by_substitution(rules, win):
    """The most points of any hand without wilds that these tiles could be."""
    melded = [tile for meld in win.melds for tile in meld.tiles]
    best = None
    for last in last_tiles(win, 34):
        for before in substitutions(win.tiles[:-1], win.wild, 34):
            tiles = (*before, last)
            if might_win(tuple(sorted(tiles))) and max(held := counts(tally([*tiles, *melded]))) <= 4:
                values = every_value(
                    rules, replace(win, tiles=tiles, concealed=counts(tally(tiles)), held=held, wild=None)
                )
                try:
                    best = max(best or 0, best_of(rules, values).points) if values else best
                except scorer.HandError:
                    continue
    return best


def tongxiang_by_substitution(rules, win):
    """Tongxiang's patterns count the wilds themselves, so its whole table is worked out here."""
    hua = rules.name == "tongxiang-hua"
    kinds, before, facts = 34 if hua else 31, win.tiles[:-1], {key.name: value for key, value in win.facts.items()}
    if not any(
        sets_and_pair(tuple(sorted((*tiles, last))))
        for last in last_tiles(win, kinds)
        for tiles in substitutions(before, win.wild, kinds)
    ):
        return None
    baotou = win.wild in before and any(map(melts, substitutions(without(before, win.wild), win.wild, kinds)))
    wilds = before.count(win.wild) + (win.tiles[-1] == win.wild and win.discarder is None)
    wilds += sum(meld.tiles.count(win.wild) for meld in win.melds)
    piao, rinshan, dadiao = facts.get("piao", 0), "rinshan" in facts, len(win.melds) == 4
    bare = dadiao and not wilds and not win.flower_count
    doublings = (wilds + piao if hua else win.flower_count) >= 3, len(set(facts.get("dice", ()))) == 1
    times = 2 ** (sum(doublings) + ("after-draw" in facts))
    if (piao and not baotou) or (win.discarder is not None and baotou):
        return None
    if win.discarder is not None and "chankan" not in facts:
        return min((10 if bare else 5) * times, 16) if dadiao else None
    table = [
        (1, True),
        (2, not wilds or rinshan or baotou),
        (4, (baotou and rinshan) or piao or dadiao),
        (8, piao > 1 or (piao and rinshan) or bare),
        (16, "tenhou" in facts),
    ]
    return 3 * min(max(value for value, holds in table if holds) * times, 16)


def hand_with_wilds(rng, rules, count):
    """A dealt hand with `count` tiles swapped for wilds; sometimes one more is changed, which may spoil it."""
    while True:
        hand = dealt_hand(rng, rules, rare_plan(rng, rules))
        if hand is None or len(hand.tiles) < count:
            continue
        kinds = sorted(rules.forms.kinds)
        tiles, wild = [*hand.tiles, hand.winning], rng.choice(kinds)
        if rng.random() < 0.3:
            tiles[rng.randrange(len(tiles))] = rng.choice(kinds)
        for place in rng.sample(range(len(tiles)), count):
            tiles[place] = wild
        words = [said for said in hand.words if said.word.name != "wild"] + [
            *rules.vocabulary.say(f"wild:{mpsz([wild])}")
        ]
        hand = Hand(tuple(tiles[:-1]), tiles[-1], hand.melds).saying(words)
        try:
            if tiles.count(wild) == count:
                return hand, checked(rules, hand)
        except scorer.HandError:
            continue


@pytest.mark.parametrize("name", ["tongxiang", "tongxiang-hua", "jipinghu", "tuidaohu"])
def test_the_search_agrees_with_substitution(name):
    rules, rng = rules_named(name), Random(name)
    if name == "jipinghu":
        rules = rules.variant({"seven-pairs": 3})
    oracle = tongxiang_by_substitution if name.startswith("tongxiang") else best_by_substitution
    size, most = sample_size(60), 3 if name == "tongxiang-hua" else 4
    wins = 0
    for count in [0, 1, 1, 2] * (size // 2) + [3] * (size // 12) + [most] * (size // 60):
        hand, win = hand_with_wilds(rng, rules, count)
        scored = attempt(rules, hand)
        points = scored.points if isinstance(scored, Scored) else None
        assert points == oracle(rules, win), (mpsz(win.tiles), hand.melds, [said.text for said in hand.words])
        wins += points is not None
    assert wins > size // 2


@pytest.mark.parametrize("name", ["harbin", "changchun", "tongxiang", "tongxiang-hua", "jipinghu", "tuidaohu"])
def test_payments_sum_to_zero(name):
    rules, rng = rules_named(name), Random(name)
    found = [scored_hand(rng, rules, rare_plan(rng, rules)) for _ in range(sample_size(60) * 10)]
    wins = [scored for _, scored in filter(None, found)]
    assert len(wins) > 5
    for scored in wins:
        assert sum(deltas(scored.transfers, 4)) == 0
        assert all(each.amount > 0 and each.payer != each.payee for each in scored.transfers)
        assert scored.points > 0


def test_a_concealed_kong_of_the_wild_is_only_itself():
    result = scorer.score("123m456p78s99s (1111z) +9s tsumo wild:1z", "tongxiang")
    assert [each.wilds for each in result.reading] == [(), (), (), (), ()]
