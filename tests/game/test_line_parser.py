import pytest

from scorer.model.errors import HandError
from scorer.notation import game_lines
from scorer.notation.characters import plain
from scorer.regions.registry import rules_named
from tests.fuzz import Fuzzer


def comparable(parsed):
    names, hand = parsed
    melds = [(meld, [field.span() for field in fields]) for meld, fields in hand.melds]
    return names, hand.tiles, hand.winning, melds, hand.words, list(hand.rules), hand.label, hand.is_defaults


def compared(seed, games):
    fuzzer, count = Fuzzer(seed), 0
    for _ in range(games):
        rules = rules_named(fuzzer.rng.choice(list(fuzzer.hands)))
        for line in [
            *fuzzer.game(rules).split("\n"),
            "A " + fuzzer.hand(rules),
            "A 1. 3han",
            "A set dora:1",
            "A - 3han",
        ]:
            if quick := game_lines._as_a_hand(plain(line)):
                assert comparable(quick) == comparable(game_lines._parsed(plain(line), "win")), line
                count += 1
    return count


@pytest.mark.parametrize("more", ["", "date:2026-03-01", "length:east busting:off", "pon:555z", "rules:mcr", "set:1"])
def test_the_quick_way_to_the_settings_agrees_with_the_grammar(more):
    def read(parse):
        try:
            hand = parse(f"game rules:tenhou {more}".strip(), "settings")[1]
        except HandError as fault:
            return fault.args
        return hand.each_word(), hand.rules, hand.melds, hand.tiles

    assert read(game_lines.parse_game_line) == read(game_lines._parsed)


def test_the_quick_way_to_a_win_agrees_with_the_grammar():
    assert compared(1, 300) > 1000
