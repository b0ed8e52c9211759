import pytest

import scorer
from scorer.regions.registry import rules_named
from tests.support import HAND_RULES, cli_records


@pytest.mark.parametrize("name", HAND_RULES)
def test_every_pattern_has_a_meaning_and_an_example_that_scores_it(name):
    rules = rules_named(name)
    assert all(each.meaning and each.examples and len(each.names) == 3 for each in rules.scoring.PATTERNS)
    for entry in cli_records("rules", name)[0]["patterns"]:
        assert entry["example"], entry["id"]
        assert entry["id"] in [each.id for each in scorer.score(entry["example"], name).patterns]


@pytest.mark.parametrize("name", ["mcr", "jj"])
def test_a_word_that_counts_tiles_names_the_pattern_that_counts_them(name):
    assert scorer.Scorer(name).why("flowers", "123456789m23p55s+4p tsumo flowers:2").pattern == "flower-tiles"
