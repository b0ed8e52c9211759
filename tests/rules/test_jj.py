"""JJ's own fans and its payment. The winner is South unless a line says otherwise."""

from decimal import Decimal

import pytest

import scorer
from scorer.regions.jj import Jj
from scorer.regions.mcr.scoring import Mcr
from tests.support import deltas, patterns, refusal

STRAIGHT = "123m456m789m34p33z+5p"  # 19 fan on a discard
SMALL = "123m567p678s34s33z+2s"  # 2 fan

# Each fan, its value, a hand in which it holds and one in which it just fails
FANS = [
    ("sifang-dafacai", 168, "111222333444z6z+6z", "111222333444z7z+7z"),
    ("tianhu", 168, f"{SMALL} tenhou", f"{SMALL} tsumo seat:E"),
    ("dihu", 158, f"{SMALL} chiihou", f"{SMALL} renhou"),
    ("renhu", 108, f"{SMALL} renhou", f"{SMALL} chiihou"),
    ("hungang", 88, "123m567p34s33z (7777z) +2s wild:7z", "123m567p34s33z (7777z) +2s wild:6z"),
    ("hungang", 88, "123m567p34s33z (9999m) +2s wild:9m", "123m567p34s3z9999m+2s wild:9m"),
    ("baxian", 88, f"{SMALL} flowers:12345678f", f"{SMALL} flowers:1234567f"),
    ("baxian", 88, f"{SMALL} flowers:8", f"{SMALL} flowers:7"),
    ("qiqiangyi", 32, f"{SMALL} flowers:7 qiqiangyi", f"{SMALL} flowers:7"),
    ("tianting", 32, f"{SMALL} tianting", f"{SMALL} tianting tenhou"),
    ("hunsijie", 6, "222m333p444m55p11z+5p", "222m333p444m66p11z+6p"),
    ("hunsijie", 6, "222m333p444s55p11z+5p", "11z55m [222m@E] [333m@E] [444m@E] +5m"),
    ("hunsibu", 4, "123m234p345m45p11z+6p", "123m234p345m56p11z+7p"),
    ("hunsibu", 4, "123m234p345s45p11z+6p", "11z45m [123m] [234m] [345m] +6m"),
    ("hunsanjie", 4, "222m333p444m67s11z+8s", "222m333p444s67s11z+8s"),
    ("hunsanjie", 4, "777m888m999p67s11z+8s", "888s999s111z67m22z+8m"),
    ("hunsanjie", 4, "222m333p444m99s11z+1z", "222m333p444s33m11z+3m"),
    ("hunsanbu", 2, "123m234p345m99s11z+9s", "123m345p567m99s11z+9s"),
    ("hunsanbu", 2, "123m234m345p99s11z+9s", "123m234m345p23s11z+4s"),
    ("hunsanbu", 2, "123m234p345m78m11z+9m", "123m234p345m56m11z+7m"),
    ("hunlong", 2, "123m456m789p99s11z+9s", "123m456s789p99s11z+9s"),
    ("hunlong", 2, "123m456p789m34s11z+5s", "123m456p789m45m11z+6m"),
    ("hunlong", 2, "123m456m789p34s11z+5s", "123m456m789p45s11z+6s"),
    ("wuhun", 2, f"{SMALL} wild:7z", SMALL),
    ("wuhun", 2, f"{SMALL} ron wild:2s", f"{SMALL} tsumo wild:2s"),
    ("wuhun", 2, "123m567p34s33z (7777z) +2s wild:6z", "123m567p34s33z (7777z) +2s wild:7z"),
    ("lizhi", 2, "123m567p34s33z (7777z) +2s riichi", f"{SMALL} riichi tianting"),
    ("jiang-258", 1, "123m567p678s34s88m+2s", "123m567p678s34s77m+2s"),
    ("jiang-258", 1, "147m258p369s111z2m+2m", "2255m2288p2255s8s+8s"),
    ("yaojiu-tou", 1, "123m567p678s34s99m+2s", "123m567p678s34s11z+2s"),
    ("yaojiu-tou", 1, "147m258p369s111z9m+9m", "19m19p19s1234567z+1m"),
    ("seasons", 1, f"{SMALL} flowers:1234f", f"{SMALL} flowers:1235f"),
    ("seasons", 1, "123m567p678s34s33z1234f+2s", f"{SMALL} flowers:4"),
    ("plants", 1, f"{SMALL} flowers:5678f", f"{SMALL} flowers:4678f"),
    ("seat-flower", 1, f"{SMALL} flowers:6f", f"{SMALL} flowers:5f"),
    ("seat-flower", 2, f"{SMALL} flowers:48f seat:N", f"{SMALL} flowers:8 seat:N"),
]


@pytest.mark.parametrize(("id", "value", "holds", "fails"), FANS)
def test_a_fan_holds_and_just_fails(id, value, holds, fails):
    assert patterns(holds, "jj", minimum=0)[id] == value
    assert id not in patterns(fails, "jj", minimum=0)


def test_every_fan_of_its_own_is_tried():
    assert {id for id, *_ in FANS} == {fan.id for fan in Jj.PATTERNS} - {fan.id for fan in Mcr.PATTERNS}


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("6z [111z@E] [222z@E] [333z@W] [444z@N] +6z tsumo", "sifang-dafacai single-wait self-drawn"),
        ("123m567p678s24s33z+3s tenhou", "tianhu"),
        ("123m567p678s24s33z+3s chiihou", "dihu closed-wait"),
        ("1133m5577p2299s1z+1z chiihou", "dihu seven-pairs"),
        (f"{SMALL} renhou", "renhu"),
        (f"{SMALL} tianting riichi", "tianting"),
        (f"{SMALL} tianting tsumo", "tianting fully-concealed-hand"),
        (f"{SMALL} flowers:12345678f", "baxian concealed-hand flower-tiles seat-flower"),
        (f"{SMALL} flowers:1234567f qiqiangyi", "qiqiangyi concealed-hand flower-tiles seat-flower"),
        ("123m234p345m45p11z+6p", "hunsibu concealed-hand one-voided-suit"),
        ("123m234p345s45p11z+6p", "hunsibu mixed-shifted-chows concealed-hand"),
        ("55p11z [222m@E] [333m@E] [444m@E] +5p", "hunsijie pure-shifted-pungs all-pungs one-voided-suit"),
        ("123m456m789p34s33z+5s", "hunlong short-straight concealed-hand"),
        # Only starred fans and flowers may stand beside a Chicken Hand
        ("34m567p11z [222p@E] [888s@E] +2m wild:7z flowers:2f", "chicken-hand wuhun flower-tiles seat-flower"),
        ("34m567p11z [222p@E] [888s@E] +2m flowers:8", "baxian flower-tiles"),
        ("as:hunlong,dragon-pung riichi flowers:2f wild:7z", "hunlong dragon-pung lizhi flower-tiles seat-flower"),
    ],
)
def test_what_stands_beside_what(hand, expected):
    assert set(patterns(hand, "jj", minimum=0)) == set(expected.split())


def test_a_pair_fan_counts_towards_the_minimum_and_a_starred_one_does_not():
    assert scorer.score("123m567p678s34s88m+2s tsumo minimum:7", "jj").fan == 7
    assert refusal("123m567p678s34s77m+2s tsumo minimum:7 riichi wild:7z flowers:1234f", "jj").code == "below-minimum"


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        (f"{STRAIGHT} ron from:W", "0 19 -19 0"),
        (f"{STRAIGHT} tsumo", "-10.5 31.5 -10.5 -10.5"),
        ("456m789m34p33z [123m] +5p from:W stake:10", "-34 170 -136 0"),  # a chow is from the player before
        ("456m789m34p33z [123m] +5p from:E stake:10", "-170 170 0 0"),
        ("123m456m789m3z [222p+2p@N] +3z from:W", "0 19 -15.2 -3.8"),
        ("123m456m789m3z (2222p) +3z from:W", "0 22 -22 0"),  # nobody fed a concealed kong
        ("456m789m34p33z [123m] +5p chankan from:N", "-5 25 0 -20"),
        ("24fan tsumo seat:E fed:S stake:10", "360 -168 -96 -96"),
        ("10fan seat:E from:S fed:S,S,W,N", "10 -6 -2 -2"),
        ("10fan tsumo seat:E fed:W,W,W,W", "15 -1 -13 -1"),
        ("as:all-pungs,half-flush from:W fed:N", "0 12 -9.6 -2.4"),
        ("9fan tsumo stake:0.01", "-0.05 0.15 -0.05 -0.05"),  # 0.045 each, rounded half up
        ("20fan seat:E from:S stake:10 chips:30,1000,500,500", "30 -30 0 0"),
        ("14fan from:E stake:10 chips:120,1000,500,500", "-120 120 0 0"),
        ("20fan tsumo stake:10 chips:0,80,50,500", "0 130 -50 -80"),  # each payer is limited alone
        ("20fan from:E fed:E stake:10 chips:170,1000,0,0", "-170 170 0 0"),  # share and rest together
    ],
)
def test_payment(hand, expected):
    assert deltas(hand, "jj") == tuple(map(Decimal, expected.split()))


@pytest.mark.parametrize(
    ("hand", "code"),
    [
        ("7fan tsumo", "below-minimum"),
        ("123m456m789m3z [222p] +3z", "missing"),
        ("123m456m789m3z [2222p] +3z", "missing"),
        ("456m789m34p33z [123m] +5p riichi", "conflict"),
        ("8fan riichi fed:W", "conflict"),
        ("170fan tenhou fed:W", "conflict"),
        ("8fan fed:S", "conflict"),
        ("8fan fed:W,W,W,N,N", "conflict"),
        (f"{STRAIGHT} fed:W", "conflict"),
        (f"{STRAIGHT} qiqiangyi flowers:6", "conflict"),
        ("123m456m789m35p34z+9p flowers:8", "not-a-win"),
        ("8fan chips:1,2,3", "syntax"),
    ],
)
def test_refusals(hand, code):
    assert refusal(hand, "jj").code == code
