"""Generated hands, rich in flushes, kongs and yakuman, against the `mahjong` package."""

from collections import Counter
from random import Random

from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules

from scorer.model.tiles import FIVES
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.scoring.evaluate import Scored, attempt
from scorer.study.dealer import Plan, dealt_hand, everyday_recipe, rare_plan
from tests.oracles import peer_mahjong
from tests.support import sample_size

PEER_RULES = {
    "riichi": {"has_double_yakuman": False},
    "majsoul": {"has_double_yakuman": True},
    "wrc": {"has_double_yakuman": False, "kiriage": True, "kazoe_limit": HandConfig.KAZOE_SANBAIMAN},
}
OPTIONS = {"wrc": {"double-wind-fu": 4, "renhou-mangan": False}}  # the peer has neither
PEER_NAMES = {
    "iipeiko": "iipeikou",
    "chantai": "chanta",
    "rinshankaihou": "rinshan",
    "haiteiraoyue": "haitei",
    "houteiraoyui": "houtei",
    "kokushimusou": "kokushi",
    "kokushimusoujuusanmenmatchi": "kokushi13",
    "chuurenpoutou": "chuuren",
    "daburuchuurenpoutou": "junseichuuren",
}


def peer_id(yaku):
    name = yaku.name.lower().removeprefix("yakuhai (").removesuffix(")")
    name = "".join(name.split()[:2] if " wind " in name else name.split())
    return PEER_NAMES.get(name, name)


def has_four_plain_fives(hand):
    tiles = [*hand.tiles, hand.winning, *(tile for meld in hand.melds for tile in meld.tiles)]
    return any(tiles.count(five) == 4 for five in FIVES)


def dealt(count):
    rng = Random(2)
    while count:
        name = rng.choice(list(PEER_RULES))
        rules = rules_named(name).variant(OPTIONS.get(name, {}))
        hand = dealt_hand(
            rng, rules, rare_plan(rng, rules) if rng.random() < 0.7 else Plan(everyday_recipe(rng, rules))
        )
        if hand and has_four_plain_fives(hand):  # the peer would take one for red
            rules = rules.variant({"red-fives": False})
        outcome = hand and attempt(rules, hand)
        if isinstance(outcome, Scored) or (outcome and outcome.code == "no-yaku"):
            count -= 1
            yield OptionalRules(True, rules.options["red-fives"], **PEER_RULES[name]), write(hand), outcome


def test_han_fu_yaku_and_points_agree():
    reached = Counter()
    for peer_rules, line, ours in dealt(sample_size(6000)):
        theirs = peer_mahjong.score(peer_mahjong.arguments(line, peer_rules))
        if not isinstance(ours, Scored):
            assert theirs.error == "no_yaku", line
            continue
        ids = {hit.pattern.id for hit in ours.value.hits}
        reached.update(ids)
        assert theirs.error is None, line
        assert ours.points == theirs.cost["total"], line
        if ours.value.fu is not None:
            assert (ours.value.fan, ours.value.fu) == (theirs.han, theirs.fu), line
        assert {id.replace("-", "") for id in ids} == set(map(peer_id, theirs.yaku)), line
    assert set(rules_named("riichi").patterns) - set(reached) == set()
