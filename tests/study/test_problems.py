"""Generated problems are legal, keep to their topic, and have keys that pass `check`."""

from itertools import islice

import pytest

import scorer
from scorer.model.hand import KONGS
from scorer.notation.words import NAMED
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.regions.riichi.words import RIICHI
from scorer.study.problems import problems
from tests.support import HAND_RULES, cli, patterns, sample_size


def checked_key(folder, count, *flags, check_flags=()):
    """Writes a sheet and its key, and gives what `check` makes of the key."""
    assert cli("drill", "--count", count, "--seed", 1, "--sheet", folder / "s.txt", *flags).exit_code == 0
    return cli("check", folder / "s-key.txt", "--format", "csv", *check_flags).stderr


@pytest.mark.parametrize("name", HAND_RULES)
def test_every_problem_scores_and_its_key_passes(name, tmp_path):
    count = sample_size(120)
    assert checked_key(tmp_path, count, "--rules", name) == f"{count} of {count} right\n"
    assert ",invalid," not in cli("check", tmp_path / "s.txt", "--format", "csv").stdout


@pytest.mark.parametrize(
    "name", ["majsoul", "sanma", "harbin", "changchun", "tongxiang", "jipinghu", "tuidaohu", "jj", "hongkong", "taiwan"]
)
@pytest.mark.parametrize(
    "flags", ["--lang zh", "--lang zh-hant --topic payments", "--topic payments", "--tiles unicode"]
)
def test_keys_pass_in_any_script(name, flags, tmp_path):
    assert checked_key(tmp_path, 25, "--rules", name, *flags.split()) == "25 of 25 right\n"


def test_a_sheet_carries_its_options(tmp_path):
    assert checked_key(tmp_path, 20, "--rules", "mcr", "-o", "minimum=16", "-o", "stake=0.5") == "20 of 20 right\n"


def test_a_sheet_under_house_rules_says_how_to_check_it(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('base = "harbin"\n[values]\njia = 3\nmobao = false\n')
    assert checked_key(tmp_path, 20, "--rules", house, check_flags=["--rules", house]) == "20 of 20 right\n"
    assert "--rules house.toml" in (tmp_path / "s.txt").read_text(encoding="utf-8")


# The other presets have the patterns of one of these.
@pytest.mark.parametrize("name", HAND_RULES)
def test_every_pattern_is_a_topic(name, monkeypatch):
    monkeypatch.setattr("scorer.study.problems._RARE_HANDS_COMPARED", 1)
    rules = rules_named(name)
    # A preset, or JJ, deals the patterns that it inherits as its parent does.
    parents = [
        each
        for each in map(rules_named, HAND_RULES[: HAND_RULES.index(name)])
        if isinstance(rules.scoring, type(each.scoring))
    ]
    dealt = (id for id, each in rules.patterns.items() if all(need.word is not NAMED for need in each.needs))
    for topic in (id for id in dealt if not any(id in parent.patterns for parent in parents)):
        options = {"minimum": 0} if "minimum" in rules.options and not rules.patterns[topic].value else {}
        problem = next(problems(rules.variant(options), 1, topic))
        assert topic in patterns(write(problem.hand), name, **options)


def test_the_fu_topic_asks_for_fu():
    for problem in islice(problems(rules_named("riichi"), 1, "fu"), 50):
        assert problem.answer == f"{scorer.score(write(problem.hand)).fu}fu"


def test_payment_problems_keep_the_patterns_of_their_hands():
    dealt = list(islice(problems(rules_named("tongxiang"), 1, "payments"), 50))
    assert not any(problem.hand.tiles for problem in dealt)
    assert any("baotou" in write(problem.hand) for problem in dealt)


def test_everyday_hands_look_like_play():
    dealt = list(islice(problems(rules_named("riichi"), 1), 300))
    assert 0.3 < sum(RIICHI in each.scored.win.facts for each in dealt) / 300 < 0.7
    assert sum(any(meld.kind in KONGS for meld in each.hand.melds) for each in dealt) / 300 < 0.12
    assert sum(each.scored.value.limit == "yakuman" for each in dealt) / 300 < 0.04
