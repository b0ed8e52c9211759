"""The tests that every regional game gets, from the tables in its own file."""

import pytest

import scorer
from scorer.regions.registry import rules_named
from tests.rules import (
    test_changchun,
    test_hangzhou,
    test_harbin,
    test_hongkong,
    test_jipinghu,
    test_sichuan,
    test_taiwan,
    test_tongxiang,
    test_tuidaohu,
)
from tests.support import outcome, patterns, refusal

REGIONS = (
    test_harbin,
    test_changchun,
    test_tongxiang,
    test_jipinghu,
    test_tuidaohu,
    test_sichuan,
    test_hangzhou,
    test_hongkong,
    test_taiwan,
)


def rows(table):
    return [(region.RULES, *row) for region in REGIONS for row in getattr(region, table)]


@pytest.mark.parametrize("region", REGIONS, ids=lambda region: region.RULES)
def test_the_tables_cover_every_declaration(region):
    rules = rules_named(region.RULES)
    assert {row[0] for row in region.PATTERNS} == {pattern.id for pattern in rules.scoring.PATTERNS}
    for_games = {option.name for option in rules.flow.GAME_OPTIONS}  # the tests of a flow have these
    assert {row[0] for row in region.OPTIONS} - for_games == {each.name for each in rules.scoring.OPTIONS} - for_games
    assert {row[0] for row in region.REQUIREMENTS} == {need.text for need in rules.scoring.REQUIREMENTS}


@pytest.mark.parametrize(("rules", "need", "met", "just_missed"), rows("REQUIREMENTS"))
def test_requirement(rules, need, met, just_missed):
    assert scorer.score(met, rules).points > 0
    refused = refusal(just_missed, rules)
    assert (refused.code, refused.message.partition("needs: ")[2]) == ("not-allowed", need + ".")


@pytest.mark.parametrize(("rules", "id", "value", "holds", "just_fails"), rows("PATTERNS"))
def test_pattern(rules, id, value, holds, just_fails):
    assert patterns(holds, rules).get(id) == value
    assert id not in patterns(just_fails, rules)


@pytest.mark.parametrize(("rules", "option", "setting", "hand", "before", "after"), rows("OPTIONS"))
def test_option(rules, option, setting, hand, before, after):
    assert outcome(hand, rules) == before
    assert outcome(f"{hand} {option}:{setting}", rules) == after


@pytest.mark.parametrize(("rules", "hand", "expected"), rows("PAYMENTS"))
def test_payments_and_refusals(rules, hand, expected):
    assert outcome(hand, rules) == expected
