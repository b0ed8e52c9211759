"""What `why` says under the regional games, and their glossaries and Japanese names."""

import pytest

import scorer
from scorer.inputs.speech.folding import folded, key_of
from scorer.inputs.speech.lexicon import lexicon_of
from scorer.regions.registry import rules_named
from scorer.rules.patterns import by_any_name, name_key
from scorer.study.glossary import example

GAMES = "harbin changchun tongxiang tongxiang-hua jipinghu tuidaohu hongkong taiwan sichuan hangzhou"

# The rules, a pattern and a hand; then what the hand has in its place
LACKS = """\
harbin mobao [123m] 555p789s45s99p+3s tsumo
    The line names no treasure tile with `bao:`
harbin mobao [123m] 555p789s45s99p+3s tsumo bao:2p
    It drew 3s, and the treasure is 2p
harbin mobao [123m] 555p789s45s99p+3s from:W bao:3s
    West gave the winning tile
harbin baozhongbao [123m] 555p789s46s99p+2p tsumo bao:2p
    The treasure, 2p, only stands in for 5s
harbin baozhongbao [123m] 555p789s46s99p+5s tsumo bao:2p
    It drew 5s, and the treasure is 2p
changchun jia [123m] 555p789s45s99p+3s
    It waits on 3s, 6s
changchun jia [123m] 555m789s45s99m+3s
    No tile would make it a legal win
changchun haohua-qidui 1144m2277p3333s6s+6s
    The winning 6s only completes 66s
changchun mobao [123m] 555p789s45s99p+3s tsumo bao:2p
    It drew 3s, and the treasure is 2p
tongxiang pinghu 123m456p777s23s99p+4s wild:5m
    The wild is 5m, and it holds none
tongxiang wuhun 123m456p777s55m99p+4s wild:5m
    The wild is 5m, and it holds 2
tongxiang wuhun [123m] [456p] [777s] [234s] 9p+9p wild:5m from:W
    West gave the winning tile
tongxiang baotou 123m456p777s23s99p+5m wild:5m
    Before the winning tile it had no wild (5m) in hand
tongxiang baotou 123m456p777s2s5m99p+4s wild:5m
    It has no wild to spare, since 5m stands for 3s
tongxiang piaohua 123m456p777s234s5m+9p wild:5m
    The line does not say so
tongxiang duopiao 123m456p777s234s5m+9p wild:5m piao:1
    The line says `piao:1`
tongxiang dadiao [123m] (7777s) 456p23s99p+4s wild:5m
    Its melds are: [123m] (7777s)
tongxiang dadiao 123m456p777s23s99p+4s wild:5m
    It has no meld
tongxiang wuhua-dadiao [123m] [456p] [777s] [234s] 9p+9p wild:5m flowers:7z1f
    Its flowers are: 7z, 1f
tongxiang sanhua 123m456p777s23s99p+4s wild:5m flowers:2
    It has 2 flowers
tongxiang-hua sanhua 123m456p777s234s5m+9p wild:5m piao:1
    Its wilds, held or thrown, come to 2
tongxiang dice 123m456p777s23s99p+4s wild:5m dice:2,5
    The dice show 2 and 5
tongxiang dice 123m456p777s23s99p+4s wild:5m
    The line does not say so
jipinghu renhu 123m456p777s23s99p+4s renhou from:W
    West gave the winning tile
hongkong dihu 123m456p777s23s99p+4s renhou from:W
    West gave the winning tile
hongkong haitei [123m] 456p789s23s99p+4s wall-end
    West gave the winning tile
hongkong jiulian 1112345567899m+9m
    West gave the winning tile
hongkong no-flowers [123m] 456p789s23s99p+4s flowers:38f
    Its flowers are: 3f, 8f
hongkong seat-flower [123m] 456p789s23s99p+4s seat:W flowers:1f
    Its flowers are: 1f (this seat's are 3f, 7f)
hongkong seat-flower [123m] 456p789s23s99p+4s seat:W
    The line names no flower with `flowers:` (this seat's are 3f, 7f)
hongkong seat-flower [123m] 456p789s23s99p+4s flowers:1234f
    Its flowers are: 1f, 2f, 3f, 4f (this seat's are 2f, 6f)
hongkong flower-set [123m] 456p789s23s99p+4s flowers:4
    The line counts the flowers, but does not say which, as `flowers:125f` would
taiwan baxian [123m] 678m456p777s23s99p+4s flowers:7
    It has 7 flowers
taiwan duting [123m] 678m456p777s23s99p+4s
    It waits on 1s, 4s
taiwan duting 1144m2277p3399s444z6s+6s eight-pairs:8
    The hand is a pung and seven pairs
taiwan seat-wind [222z] 123m678m456p78s11z+9s seat:S door:S
    The seat wind is 1z, and it holds 2
taiwan seat-flower [222z] 123m678m456p78s11z+9s seat:S door:S flowers:2f
    Its flowers are: 2f (this seat's are 1f, 5f)
taiwan seat-wind [123m] 678m456p777s23s99p+4s
    The seat wind is 2z, and it holds none
taiwan qiqiangyi [123m] 678m456p777s23s99p+4s flowers:7
    The line does not say so
hangzhou shifeng 123m456p777s23s99p+4s
    The line does not say so
sichuan gen (7777m) 123m555p78p22p+9p
    Kongs aside, it has no more than 3 of any tile: 555p
sichuan jingoudiao [222m@W] [777m] [444p] 88p99p+8p
    Its melds are: [222m] [777m] [444p]
sichuan dihu 123m777m456p78p22p+9p tiandihu:on
    The line does not say so
hangzhou wuhun 123m456p777s2s5z99p+4s
    The wild is 5z, and it holds 1
hangzhou baotou 123m456p777s2s5z99p+4s
    It has no wild to spare, since 5z stands for 3s
hangzhou baotou 123m456p777s234s5z+9p streak:3 dealer-ron:on from:E
    East gave the winning tile
hangzhou caipiao 123m456p777s234s5z+9p
    The line does not say so
hangzhou haohua-qidui 111m5z2277p3399s6s+6s
    Wilds and melds aside, it has no more than 3 of any tile: 111m
""".splitlines()


@pytest.mark.parametrize(("question", "lack"), list(zip(LACKS[::2], LACKS[1::2], strict=True)))
def test_the_one_reason(question, lack):
    rules, pattern, hand = question.split(" ", 2)
    (reason,) = scorer.Scorer(rules).why(pattern, hand).reasons
    assert reason.startswith(f"{lack.strip()}; ")


@pytest.mark.parametrize(("rules", "pattern"), [("tongxiang", "piaohua"), ("hangzhou", "caipiao")])
def test_floating_a_wild_needs_one_to_spare(rules, pattern):
    reasons = scorer.Scorer(rules).why(pattern, "123m456p777s2s5m99p+4s wild:5m").reasons
    assert reasons[0].startswith("It has no wild to spare")


def test_the_wait_of_nine_gates_goes_unsaid_without_its_tiles():
    reasons = scorer.Scorer("hongkong").why("jiulian", "1112345567888m+5m").reasons
    assert reasons and not any("gave the winning tile" in each for each in reasons)


@pytest.mark.parametrize("name", GAMES.split())
def test_a_pattern_that_is_off_has_an_example_too(name):
    rules = rules_named(name)
    assert [each.id for each in rules.scoring.PATTERNS if not example(rules, each)] == []


@pytest.mark.parametrize("name", GAMES.split())
def test_a_japanese_name_means_its_own_pattern(name):
    rules = rules_named(name)
    known, heard = by_any_name(rules.scoring.PATTERNS), lexicon_of(rules, False).words.meanings
    for pattern in rules.scoring.PATTERNS:
        _, chinese, japanese = pattern.names
        assert known[name_key(japanese)] is pattern
        meanings, of_the_chinese = (set(heard[key_of(folded(each))]) for each in (japanese, chinese))
        assert meanings and meanings <= of_the_chinese, japanese


def test_japanese_output():
    result = scorer.Scorer("hongkong", lang="ja").score("[222m] [777p] 444s88s99p+8s")
    assert [each.name for each in result.patterns] == ["無花", "対対糊"]
