"""The `drill` command: its prompt and its sheets."""

import sys

import pytest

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
    done = drill(["1234", "", answers()[2]])
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (1, "1 of 3 right")
    assert [done.stdout.count(text) for text in ("You answered", "The answer is", "Base points")] == [1, 2, 2]
    assert max(map(width, done.stdout.splitlines())) <= 80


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
