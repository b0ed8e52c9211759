"""Generated problems are legal, keep to their topic, and have keys that pass `check`."""

from itertools import islice

import pytest

import scorer
from scorer.model.hand import KONGS
from scorer.notation.words import NAMED
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.regions.riichi.words import RIICHI
from scorer.study.homework import house_words
from scorer.study.problems import problems
from tests.support import HAND_RULES, cli, patterns, sample_size


def checked_key(folder, count, *flags):
    """Writes a sheet and its key, and gives what `check` makes of the key."""
    assert cli("drill", "--count", count, "--seed", 1, "--sheet", folder / "s.txt", *flags).exit_code == 0
    return cli("check", folder / "s-key.txt", "--format", "csv").stderr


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


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "text",
    [
        'base = "harbin"\nstake = 0.5\n[values]\njia = 3\nmobao = false\n',
        'base = "tenhou"\nkiriage = true\n[values]\nriichi = 2\nchinitsu-open = 4\nippatsu = false\n',
        'base = "mcr"\nminimum = 6\n',
    ],
)
def test_a_sheet_carries_its_house_rules(tmp_path, text, lang):
    house, other = tmp_path / "house.toml", tmp_path / "other.toml"
    house.write_text(text)
    other.write_text('base = "harbin"\nstake = 7\n')
    assert cli("drill", "--rules", house, "--seed", 1, "--sheet", tmp_path / "s.txt", "--lang", lang).exit_code == 0
    house.unlink()
    key = (tmp_path / "s-key.txt").rename(tmp_path / "ann.txt")
    for flags in ([], ["--rules", other]):
        assert cli("check", key, "--format", "csv", *flags).stderr == "10 of 10 right\n"
        assert cli("check", "--against", tmp_path / "s.txt", key, *flags).exit_code == 0


def test_a_sheet_for_paper_names_its_house_rules(tmp_path):
    (tmp_path / "house.toml").write_text('base = "harbin"\nstake = 2\n[values]\njia = 3\n')
    cli("drill", "--rules", tmp_path / "house.toml", "--count", 1, "--sheet", tmp_path / "s.html")
    assert "stake:2, values:jia=3" in (tmp_path / "s.html").read_text("utf-8")


@pytest.mark.parametrize("name", HAND_RULES)
def test_a_sheet_can_state_the_options_of_every_preset_of_its_game(name):
    rules = rules_named(name)
    for other in (each for each in map(rules_named, HAND_RULES) if type(each.scoring) is type(rules.scoring)):
        changed = {key: value for key, value in other.options.items() if value not in (None, rules.options[key])}
        assert [word.partition(":")[0] for word in house_words(rules.variant(changed))] == list(changed)


def test_rules_that_no_line_can_state_are_refused():
    with pytest.raises(scorer.HandError, match="cannot state"):
        house_words(rules_named("riichi").variant({"kiriage": "perhaps"}))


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
