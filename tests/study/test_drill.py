"""The `drill` command: its prompt and its sheets."""

import re
import sys

import pytest

from scorer.api.study import Tutor
from scorer.model.errors import SettingError
from scorer.text.safe import width
from tests.support import COMMAND, ENV, cli, cli_records


def answers(*flags):
    return [each["answer"] for each in cli_records("drill", "--seed", 1, "--count", 3, *flags)]


def drill(typed, *flags):
    return cli("drill", "--seed", 1, "--count", 3, *flags, stdin="\n".join(typed) + "\n")


def test_a_seed_decides_the_problems():
    one, again, other = (cli("drill", "--seed", seed, "--format", "csv").stdout for seed in (1, 1, 2))
    assert one == again != other


def test_right_answers():
    done = drill(answers())
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (0, "3 of 3 right")


def test_a_miss_is_explained_and_enter_shows_the_answer():
    done = drill(["1234", "1234", "", answers()[2]])
    assert (done.exit_code, "1 of 3 right\nTo practise: " in done.stdout) == (1, True)
    assert [done.stdout.count(text) for text in ("You answered", "The answer is", "Base points")] == [1, 2, 2]
    assert max(map(width, done.stdout.splitlines())) <= 80


def test_a_second_try_is_not_shown_the_answer_and_does_not_count_as_right():
    done = drill(["1234", answers()[0], "skip", "hint", answers()[2]])
    assert "Try again" in done.stdout and "The answer is" not in done.stdout
    assert "The sets are" in done.stdout and "1 of 2 right, 1 skipped" in done.stdout


def test_a_missed_kind_comes_round_again():
    tutor = Tutor("riichi")
    turn = tutor.first_turn(1, seed=1, topic="pinfu")
    turn = tutor.turn(turn.state, "show")
    assert (turn.is_again, turn.of, turn.to_practise) == (True, 2, {"pinfu": "Pinfu"})
    assert "pinfu" in [item.id for item in turn.exercise.problem.outcome.patterns]
    assert Tutor("riichi").turn(turn.state).exercise.problem.solution == turn.exercise.problem.solution
    assert tutor.turn(turn.state, "show").exercise is None


@pytest.mark.parametrize("rules", ["riichi", "mcr", "harbin", "taiwan"])
@pytest.mark.parametrize("topic", [None, "payments", "can-win", "patterns", "waits"])
def test_taps_can_answer_and_hints_do_not(rules, topic):
    tutor = Tutor(rules)
    turn = tutor.first_turn(1, seed=4, topic=topic)
    offered, expected = list(turn.choices.labels), turn.exercise.problem.expected
    if topic == "waits":
        offered = [", ".join(each for each in offered if re.search(f"{each[0]}[0-9]*{each[1]}", expected))]
    elif turn.choices.are_many:
        offered = [", ".join(each for each in offered if each in expected.split())]
    verdicts = [tutor.turn(turn.state, "answer", each).reply.mark.verdict for each in offered]
    assert sorted(verdicts) == ["right", *["wrong"] * (len(offered) - 1)]
    while turn.has_hint:
        turn = tutor.turn(turn.state, "hint")
    assert turn.hints and turn.exercise.problem.solution not in " ".join(turn.hints)


@pytest.mark.parametrize("state", ["", "1~0~~~", "1~3~~9~", "1~3~nonsense~~", "1~3~~~g.nonsense~"])
def test_a_damaged_state_is_refused(state):
    with pytest.raises(SettingError):
        Tutor("riichi").turn(state)


def test_a_pasted_sheet_is_answered_and_handed_in(tmp_path):
    text = "set rules:mcr\n1. 8fan tsumo =>\n2. 123456789m23p55s+4p tsumo patterns? =>\n3. 9fan ron =>\n"
    sheet, given = Tutor("riichi").sheet(text), ["8+8=16 each\n48 in all", "清龙"]
    assert [bool(each.hand.tiles) for each in sheet.exercises()] == [False, True, False]
    assert [each.verdict for each in sheet.marks(given)] == ["right", "wrong", "blank"]
    (tmp_path / "sheet.txt").write_text(text)
    (tmp_path / "ann.txt").write_text(sheet.handed_in(given), "utf-8")
    (ann,) = cli_records("check", "--against", tmp_path / "sheet.txt", tmp_path / "ann.txt")
    assert [each["verdict"] for each in ann["marks"]] == ["right", "wrong", "blank"]


def test_a_part_of_the_answer_is_shown_the_rest():
    first = answers()[0]
    assert f"Right: {first}" in drill([first.split()[0]]).stdout


def test_an_unreadable_answer_is_asked_for_again():
    done = drill(["lots", answers()[0], "quit", "1"])
    assert "`lots` is not an answer" in done.stdout
    assert done.stdout.endswith("1 of 1 right\n")


def test_asked_for_fu_a_bare_number_is_fu():
    typed = [answer.removesuffix("fu") for answer in answers("--topic", "fu")]
    assert drill(typed, "--topic", "fu").stdout.endswith("3 of 3 right\n")


@pytest.mark.parametrize("topic", ["pinfu", "Pinfu", "平和"])
def test_a_topic_by_any_name(topic):
    lines = [each["input"] for each in cli_records("drill", "--topic", topic, "--count", 3)]
    results = cli_records("batch", "-", stdin="\n".join(lines))
    assert ["pinfu" in [item["id"] for item in each["patterns"]] for each in results] == [True] * 3


@pytest.mark.parametrize(("flags", "said"), [("--topic pinfoo", "`pinfu`"), ("--rules mcr --topic fu", "no topic")])
def test_an_unknown_topic(flags, said):
    done = cli("drill", *flags.split())
    assert done.exit_code == 2
    assert said in done.stderr


@pytest.mark.parametrize("taken", ["week.txt", "week-key.txt"])
def test_a_sheet_never_overwrites(taken, tmp_path):
    (tmp_path / taken).write_text("mine")
    assert cli("drill", "--sheet", tmp_path / "week.txt").exit_code == 2
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(taken, "mine")]


def test_a_solved_sheet_is_its_key(tmp_path):
    cli("drill", "--seed", 1, "--sheet", tmp_path / "s.txt", "--lang", "zh")
    solved = cli("check", "--key", tmp_path / "s.txt", "--lang", "zh").stdout
    assert solved == (tmp_path / "s-key.txt").read_text(encoding="utf-8")
    assert "番" in solved and "han" not in solved.partition("set")[2]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal():
    import pexpect

    env = ENV | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "drill", "--seed", "1"], env=env, encoding="utf-8", timeout=60)
    child.expect_exact("=>")
    child.sendline(answers()[0])
    child.expect_exact("Right")
    child.expect_exact("=>")
    child.sendeof()
    assert "1 of 1 right" in child.read()
