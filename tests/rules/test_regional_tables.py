"""The tests that every regional game gets, from the tables in its own test_NAME.py, which sets `RULES`."""

from importlib import import_module
from pathlib import Path

import pytest

import scorer
from scorer.regions import registry
from scorer.regions.registry import NAMES, rules_named
from tests.support import outcome, patterns, refusal

_NAMED = [name for name in NAMES if Path(__file__).with_name(f"test_{name}.py").exists()]
REGIONS = [file for name in _NAMED if hasattr(file := import_module(f"tests.rules.test_{name}"), "RULES")]


def rows(table):
    return [(region.RULES, *row) for region in REGIONS for row in getattr(region, table)]


def test_every_region_has_its_tables():
    tested_otherwise = {"riichi", "mcr", "jj", "pad"}
    untested = set(registry._MODULES) - tested_otherwise - {registry._MODULE_OF[region.RULES] for region in REGIONS}
    assert not untested, "add tests/rules/test_NAME.py, with RULES and the four tables that test_harbin.py has"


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
