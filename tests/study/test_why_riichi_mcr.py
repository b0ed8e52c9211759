"""What `why` says that a hand has in place of a need, in riichi, MCR and JJ."""

import pytest

import scorer
from scorer.regions.registry import rules_named
from tests.support import cli, cli_records

# Rules | pattern | hand | a part of each reason
_REASONS = """
riichi | pinfu | 123m456p789s45m77z+6m riichi | Its pair, 77z, is of dragons;
riichi | pinfu | 123m456p789s45m22z+6m riichi | Its pair, 22z, is of the seat wind;
riichi | pinfu | 999m456p789s45m11z+6m riichi | Its pungs are: 999m; | Its pair, 11z, is of the round wind;
riichi | sanshoku-doujun | 345m345p456s78s11z+9s riichi | It has 345m 345p, but not 345s;
riichi | sanshoku-doukou | [222m] [222p] 333s45s88p+6s | It has 222m 222p, but not 222s;
sanma | sanshoku-doukou | [222s] [222p] 333s45s88p+6s | Its pungs are: 333s [222s] [222p];
riichi | ittsu | 123456678m45p11z+6p riichi | It has 123m 456m, but not 789m;
riichi | ittsu | 1199m2255p3377s4z+4z | The hand is seven pairs;
riichi | iipeikou | 123234m789s45p11z+6p riichi | It has 123m, but not another 123m;
riichi | ryanpeikou | 123234m789s78s11z+9s riichi | It has 123m 789s 789s, but not another 123m;
riichi | chanta | 123m789p234s78m11z+9m riichi | It has 234s;
riichi | chun | 123m456p789s45m77z+6m riichi | 77z is only a pair; Red dragon needs a pung of 7z.
riichi | seat-wind | 123m456p789s45m22z+6m riichi | The seat wind is 2z. The hand has only a pair of it.
riichi | round-wind | 123m456p333z45m99s+6m riichi | no pung of it. If it was another wind, give `round:`.
riichi | shousangen | [555z] 66z123m456p78s+9s | It has 555z 66z, but not 777z;
riichi | ryuuiisou | [666z] 234s666s88p23s+4s | It has 8p;
riichi | chinroutou | [111m] [999p] 111s99s11z+9s | It has 1z; Chinroutou needs only suit tiles numbered 1, 9.
riichi | chuuren | 1112345667788p+8p | It lacks 999p;
riichi | junsei-chuuren | 1112345567899p+9p | Before the winning tile it was 1112345567899p;
riichi | junsei-chuuren | (1111p) 234p567p78p99p+9p | It has (1111p);
riichi | kokushi-13 | 119m19p19s123456z+7z | The winning 7z completes no chow, pung or pair;
riichi | dora | 123m456p789s46m99p+5m riichi | Give its indicator, as in `ind:3p`.
riichi | dora | 123m456p789s46m99p+5m riichi ind:4z | The indicator 4z makes the next tile, 1z, the dora.
riichi | dora | 123m456p789s46m99p+5m riichi dora:2s | The hand has no 2s,
sanma | dora | 123p567p46s789s11m+5s riichi ind:1m7z | The indicators 1m, 7z make the next tiles, 9m, 5z,
riichi | ura-dora | 123m456p789s46m99p+5m tsumo | add `riichi`.
riichi | aka-dora | 123m456p789s46m99p+5m riichi | Write one as 0
sanma | kita | 123p567p46s789s99m+5s riichi | `kita:1`
riichi | chankan | 123m456p789s46m99p+5m | says "robbed an added kong". If that is so, add `chankan`.
riichi | rinshan | 123m456p789s46m99p+5m tsumo | does not fit this line: `rinshan` needs a kong
mcr | edge-wait | 123m456p789s1112s+3s | It waits on 2s, 3s;
mcr | single-wait | 1199m2255p3377s4z+4z | The hand is seven pairs;
mcr | single-wait | 1233m456p789s111z+3m | The winning 3m also completes 123m.
mcr | short-straight | [123m] 456m789m34p99s+5p | already linked by Pure Straight ([123m] 456m 789m).
mcr | short-straight | [123m] 123p456p78s44z+9s | by Mixed Straight ([123m] 456p 789s), Mixed Double Chow
mcr | chicken-hand | [123m] [555p] 345s68p44z+7p flowers:2 | It scores Closed Wait;
mcr | pure-triple-chow | [123m] 456p789s23p44z+4p | and still lacks
mcr | all-types | [123m] 456p789s23p99s+4p | It lacks winds, dragons;
mcr | knitted-straight | 147m25p36s123456z+7z | It lacks 8p, 9s;
mcr | greater-honors-and-knitted-tiles | 147m258p36s12345z+6z | It lacks 7z;
mcr | seven-shifted-pairs | 1122334455669p+9p | It lacks 7p;
mcr | tile-hog | [123m] 456p789s23p44z+4p | It has no tile four times;
mcr | tile-hog | [8888m] 123m456p78s44z+9s | It has four alike only in [8888m];
mcr | concealed-kong | [8888m] 123m456p78s44z+9s | Its kongs are: [8888m];
mcr | last-tile | [888m] 123m456p78s44z+9s | the other three 9s.
mcr | last-tile | [888m] 123m456p789s4z+4z | It already held a concealed 4z;
mcr | flower-tiles | [888m] 123m456p78s44z+9s | The line names no flower with `flowers:`;
jj | wuhun | [123m] 456p789s23p44z+4p | The line names no wild.
jj | hungang | [123m] 456p789s23p4z7z+4p wild:7z | The wild is 7z, and it holds 1;
jj | seasons | [123m] 456p789s23p44z+4p flowers:124f | Its flowers are: 1f, 2f, 4f;
jj | seat-flower | [123m] 456p789s23p44z+4p flowers:3 | The line counts the flowers, but does not say which,
jj | baxian | [123m] 456p789s23p44z+4p flowers:3 | It has 3 flowers;
jj | yaojiu-tou | 119m19p19s123456z+7z | The hand is thirteen orphans;
"""


@pytest.mark.parametrize("row", _REASONS.strip().splitlines())
def test_reasons(row):
    rules, pattern, hand, *parts = row.split(" | ")
    given = scorer.Scorer(rules).why(pattern, hand).reasons
    assert len(given) == len(parts) and all(part in each for part, each in zip(parts, given, strict=True)), given


def test_an_example_is_drawn_in_the_readers_tiles():
    (reason,) = scorer.Scorer("mcr", lang="zh").why("花龙", "123m456p678s234s9m+9m").reasons
    assert "123万 456筒 789条" in reason


@pytest.mark.parametrize(
    ("hand", "way"),
    [
        ("[123m] [555p] 345s68p44z+7p", "It scores Closed Wait; Chicken Hand needs no other fan."),
        ("[234m] 567p345s67s88p+8s", "With `fourth-tile`, this is 9 fan (Last Tile)."),
    ],
)
def test_ways_out_in_mcr(hand, way):
    assert way in cli_records(hand, "--rules", "mcr")[0]["error"]["ways_out"]


def test_the_general_hint_gives_way_to_the_ways_out():
    hand, hint = "123m456p789s46m99p+5m", "add `riichi` or `tsumo`"
    assert hint not in " ".join(cli(hand).stdout.split())
    assert hint in cli_records(hand)[0]["error"]["message"]


def test_japanese_names_are_glossed_within_80_columns():
    in_english = {"seat-wind", "round-wind", "haku", "hatsu", "chun", "aka-dora"}
    assert {each.id for each in rules_named("sanma").scoring.PATTERNS if not each.gloss} == in_english
    assert "Sanshoku doujun (three-suit chow)  三色同顺" in cli("rules", "riichi").stdout
