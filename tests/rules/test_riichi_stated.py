"""A riichi win by its yaku or by its points."""

from contextlib import suppress

import pytest

import scorer
from scorer.readings.outline import Outline
from scorer.regions.registry import rules_named
from tests.support import refusal


@pytest.mark.parametrize(
    ("stated", "same"),
    [
        ("as:pinfu,tanyao riichi", "3han 30fu"),
        ("as:pinfu tsumo", "2han 20fu tsumo"),
        ("as:chiitoitsu dora:2", "4han 25fu"),
        ("as:chinitsu open", "5han"),
        ("as:chinitsu menzen tsumo dora:1", "8han tsumo"),
        ("as:plain tsumo 30fu", "1han 30fu tsumo"),
        ("as:toitoi,honitsu dora:2", "haneman"),
        ("as:shousangen 30fu", "4han 30fu"),
        ("[555z] as:honitsu 30fu", "3han 30fu"),
        ("as:plain yakuhai:2 40fu", "2han 40fu"),
        ("as:daisangen,tsuuiisou", "2yakuman"),
        ("as:daisangen tsumo pao:W", "yakuman tsumo pao:W"),
        ("points:3900 honba:1", "3han 30fu honba:1"),
        ("points:2000/1000", "3han 30fu tsumo"),
        ("points:2000all", "3han 30fu tsumo dealer"),
        ("points:11600", "4han 30fu dealer"),
        ("points:7700 has:sanshoku-doujun riichi", "4han 30fu"),
    ],
)
def test_it_pays_as_its_han_and_fu_do(stated, same):
    assert scorer.score(stated).deltas == scorer.score(same).deltas


@pytest.mark.parametrize(
    ("stated", "code"),
    [
        ("as:tanyao riichi", "missing"),
        ("as:chinitsu", "missing"),
        ("as:plain dora:3 30fu", "no-yaku"),
        ("as:pinfu open", "conflict"),
        ("as:pinfu 40fu", "conflict"),
        ("as:tanyao 25fu", "conflict"),
        ("as:pinfu,toitoi", "conflict"),
        ("as:tanyao,chanta 30fu", "conflict"),
        ("as:pinfu ind:3p", "conflict"),
        ("as:pinfu 1han", "conflict"),
        ("points:8000 dealer", "conflict"),
        ("points:7700 kiriage:on", "conflict"),
        ("points:1000/3000", "conflict"),
        ("points:3900 tsumo", "conflict"),
        ("points:1000 has:chinitsu", "conflict"),
        ("123m456p789s34m11z+5m riichi open", "conflict"),
        ("123m456p789s34m11z+5m riichi yakuhai:1", "conflict"),
    ],
)
def test_what_cannot_be_is_refused(stated, code):
    assert refusal(stated).code == code


def test_points_state_no_han_or_fu():
    result = scorer.score("points:8000")
    assert (result.fan, result.fu, result.limit) == (None, None, "mangan")


PUNGS = "toitoi sanankou sankantsu sanshoku-doukou honroutou"


@pytest.mark.parametrize(
    ("one", "others"),
    [
        ("as:chanta", "tanyao ittsu chiitoitsu honroutou,chiitoitsu chinitsu,toitoi"),
        ("as:junchan", "tanyao ittsu chiitoitsu honroutou,shousangen"),
        ("yakuhai:1 as:riichi", "tanyao pinfu chiitoitsu chinitsu junchan ryanpeikou kokushi iipeikou,ittsu"),
        ("as:iipeikou", f"chiitoitsu {PUNGS} ittsu,haku"),
        ("as:ryanpeikou", f"chiitoitsu ittsu sanshoku-doujun {PUNGS} haku seat-wind shousangen"),
        ("as:ittsu", "chiitoitsu tanyao sanshoku-doujun"),
        ("as:sanshoku-doujun", "chiitoitsu honitsu chinitsu"),
        ("as:sanshoku-doukou", "honitsu chinitsu shousangen"),
    ],
)
def test_yaku_that_no_hand_has_together(one, others):
    for other in others.split():
        assert refusal(f"{one},{other} 40fu").message.startswith("No hand has these together"), other


@pytest.mark.parametrize(
    ("stated", "han"),
    [
        ("as:iipeikou,ittsu,chinitsu", 9),
        ("as:ryanpeikou,junchan,chinitsu", 12),
        ("as:iipeikou,sanshoku-doujun,junchan", 6),
        ("as:sanshoku-doukou,tanyao,toitoi open", 5),
        ("as:honroutou,chanta,toitoi yakuhai:1 open", 5),
        ("[123m] [456m] as:ittsu,honitsu yakuhai:2", 5),
    ],
)
def test_yaku_that_just_fit_one_hand(stated, han):
    assert scorer.score(stated).fan == han


def test_every_yaku_of_tiles_says_what_it_rules_out():
    of_tiles = [each for each in rules_named("sanma").scoring.PATTERNS if not each.spoken]
    silent = [each.id for each in of_tiles if each.needs[-1].outline == Outline()]
    narrower = {"junsei-chuuren"}  # than another yaku, and only in the wait
    assert set(silent) <= narrower, (
        "give its last need an `outline`, or `as:` will pay for it beside yaku that no hand has with it"
    )


@pytest.mark.parametrize("rules", ["riichi", "majsoul"])
def test_a_stated_count_is_cut_to_the_most_yakuman_that_go_together(rules):
    ids = [each.id for each in rules_named(rules).patterns.values() if each.value >= 13]
    possible, most = [()], 0
    for id in ids:
        for named in [(*others, id) for others in possible]:
            with suppress(scorer.HandError):
                most = max(most, scorer.score(f"as:{','.join(named)} tsumo", rules).fan)
                possible.append(named)
    assert scorer.score("9yakuman", rules).fan == most, "mend _FULLEST_HAND in scorer/regions/riichi/scoring.py"
