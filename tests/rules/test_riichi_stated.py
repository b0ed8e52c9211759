"""A riichi win by its yaku or by its points."""

import pytest

import scorer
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
