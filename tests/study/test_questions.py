"""Drills of waits, patterns and "can this win?", their levels, and sheets for paper."""

import re
from itertools import islice

import pytest

from scorer.regions.registry import rules_named
from scorer.study.problems import level_of, problems
from tests.support import HAND_RULES, cli, cli_records

READY = "23456m456p789s99p waits?"
WIN, NO_YAKU = "234m456p678s34s88p+5s", "123m456p789s46m99p+5m"


@pytest.mark.parametrize(
    ("problem", "answer", "verdict"),
    [
        *((READY, each, "right") for each in ("147m", "1-4-7m", "1m, 4m and 7m", "一四七万", "1、4、7萬待ち")),
        *((READY, each, "wrong") for each in ("14m", "1478m", "none")),
        (READY, "3900", "unreadable"),
        (READY, "", "solved"),
        ("123m456p789s1122z 听哪些牌？", "东和南", "right"),
        ("123m456p789s1234z waits?", "none", "right"),
        ("1112345678999m waits?", "1-9m", "right"),
        ("1112345678999m waits?", "1到9万", "right"),
        ("1112345678999m waits?", "19m", "wrong"),
        ("1199m456p789s234s waits?", "1-9m", "right"),
        ("1199m456p789s234s waits?", "1到9万", "wrong"),
        ("19m19p19s1234567z waits?", "1-9m 1-9p 1-9s 1234567z", "right"),
        *((f"{WIN} wins?", each, "right") for each in ("yes", "能和", "○", "2000")),
        *((f"{WIN} wins?", each, "wrong") for each in ("no", "no yaku", "3900")),
        *((f"{NO_YAKU} wins?", each, "right") for each in ("No.", "不能", "no yaku")),
        (f"{NO_YAKU} wins?", "yes", "wrong"),
        *((f"{WIN} wins?", each, "right") for each in ("√", "对", "⭕", "あがれる", "yes, tanyao", "はい、ピンフ")),
        *((f"{WIN} wins?", each, "right") for each in ("yes (pinfu)", "tanyao, so yes", "能和2000", "Yes - 2han")),
        *((f"{WIN} wins?", each, "wrong") for each in ("✕", "不行", "yes, riichi", "No, no yaku", "对对和")),
        *((f"{NO_YAKU} wins?", each, "right") for each in ("✕", "不行", "No, no yaku", "不能，没有役", "no no yaku")),
        *((f"{NO_YAKU} wins?", each, "wrong") for each in ("no, furiten", "yes, pinfu")),
        *((f"{NO_YAKU} wins?", each, "unreadable") for each in ("はい、役なし", "役なし、はい", "yes, no", "yes, 0")),
        (f"{WIN} wins?", "no, 2000", "unreadable"),
        *((f"{WIN} fu?", each, "right") for each in ("30", "30.", "三十", "30符", "2han 30", "20+10=30", "30fu 2000")),
        *((f"{WIN} fu?", each, "wrong") for each in ("40", "40fu", "3han 30fu")),
        *((f"{WIN} fu?", each, "unreadable") for each in ("tanyao pinfu", "2han")),
        *(("8han 30fu", each, "unreadable") for each in ("8han 30fu", "8han", "30fu ron")),
        *(("8han 30fu", each, "right") for each in ("8han 30fu 16000", "baiman")),
        ("mangan", "mangan", "unreadable"),
        ("rules:mcr 8fan", "8番", "unreadable"),
        ("rules:harbin as:jia pays?", "jia", "unreadable"),
        *(("8han 30fu pays?", each, "unreadable") for each in ("8han 30fu", "baiman")),
        ("8han 30fu pays?", "baiman 16000", "right"),
        (WIN, "yes", "unreadable"),
        (f"{WIN} patterns?", "tanyao pinfu", "right"),
        (f"{WIN} patterns?", "tanyao", "wrong"),
        (f"{WIN} patterns?", "2000", "unreadable"),
    ],
)
def test_marking(problem, answer, verdict):
    line = f"{problem} => {answer}\n"
    assert cli_records("check", "-", stdin=line)[0]["verdict"] == verdict
    assert cli("check", "-", stdin=line).exit_code == (verdict in ("wrong", "unreadable"))


@pytest.mark.parametrize(
    ("line", "slip", "reason"),
    [
        (f"{NO_YAKU} riichi => 2han 30fu 2000", "pattern-not-held", "4m 6m waits on the middle tile"),
        (f"{NO_YAKU} riichi => riichi pinfu", "pattern-not-held", "4m 6m waits on the middle tile"),
        (f"{NO_YAKU} => 1000", "pattern-not-held", "4m 6m waits on the middle tile"),
        ("234m456p678s23s88p+1s riichi => 3900", "pattern-not-held", "It has 1s"),
    ],
)
def test_a_pattern_that_is_not_there_is_explained(line, slip, reason):
    (marked,) = cli_records("check", "-", stdin=line)
    assert slip in [each["id"] for each in marked["slips"]] and any(reason in each for each in marked["reasons"])


@pytest.mark.parametrize("rules", HAND_RULES)
@pytest.mark.parametrize(
    ("topic", "lang"), [("waits", "zh"), ("patterns", "en"), ("can-win", "ja"), ("patterns", "zh-hant")]
)
def test_a_key_passes_check(tmp_path, rules, topic, lang):
    cli(
        "drill",
        "--rules",
        rules,
        "--topic",
        topic,
        "--count",
        6,
        "--seed",
        3,
        "--lang",
        lang,
        "--sheet",
        tmp_path / "a.txt",
    )
    (marks,) = cli_records(
        "check", "--against", tmp_path / "a.txt", (tmp_path / "a-key.txt").rename(tmp_path / "ann.txt")
    )
    assert (marks["right"], marks["of"]) == (6, 6)


@pytest.mark.parametrize("rules", ["riichi", "mcr", "harbin", "taiwan", "hangzhou"])
def test_about_half_may_win(rules):
    answers = [each.answer for each in islice(problems(rules_named(rules), 1, "can-win"), 40)]
    assert 10 <= answers.count("yes") <= 30


@pytest.mark.parametrize("rules", HAND_RULES)
@pytest.mark.parametrize("level", [1, 2, 3])
def test_every_level_can_be_dealt(rules, level):
    assert {level_of(each.scored) for each in islice(problems(rules_named(rules), 1, None, level), 3)} == {level}


def test_harder_waits_have_more_sides():
    sides = (
        {
            len(re.findall("[0-9]", each["answer"]))
            for each in cli_records("drill", "--topic", "waits", "--level", level, "--seed", 1)
        }
        for level in ("easy", "2", "hard")
    )
    assert (max(next(sides)), next(sides), min(next(sides))) == (2, {3}, 4)


@pytest.mark.parametrize("topic", [[], *(["--topic", each] for each in ("waits", "can-win", "payments", "patterns"))])
@pytest.mark.parametrize("rules", ["riichi", "harbin", "jj", "tuidaohu"])
def test_a_sheet_for_paper_keeps_the_answers_in_its_key(tmp_path, rules, topic):
    assert cli("drill", "--rules", rules, "--seed", 1, "--sheet", tmp_path / "<w>.html", *topic).exit_code == 0
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("<w>.html", "<w>-key.html"))
    assert [each.count('<li class="problem">') for each in (sheet, key)] == [10, 10]
    assert [each.count('<div class="working">') for each in (sheet, key)] == [0, 10]
    assert set(re.findall('<use href="#(.+?)"', sheet)) == set(re.findall('<symbol id="(.+?)"', sheet))
    assert "<w>" not in sheet + key


def test_a_pdf_is_refused_with_advice(tmp_path):
    done = cli("drill", "--sheet", tmp_path / "week1.PDF")
    assert (done.exit_code, "week1.html" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize("lang", ["en", "zh", "zh-hant", "ja"])
def test_a_key_says_no_with_a_reason_that_check_reads(lang):
    hands = [
        NO_YAKU,
        "123m456p789s46m99p+1s",
        f"{WIN} discards:2s",
        "123m567p789s34m11z+5m rules:mcr",
        "123m456p789s34m99p+5m rules:harbin",
    ]
    key = cli("check", "--key", "-", "--lang", lang, stdin="".join(f"{each} wins?\n" for each in hands)).stdout
    marks = cli_records("check", "-", stdin=key)
    assert [each["verdict"] for each in marks] == ["right"] * len(hands), key
    codes = ("no-yaku", "not-a-win", "furiten", "below-minimum", "not-allowed")
    assert [each["expected"] for each in marks] == [f"no, {code}" for code in codes]


def test_a_class_may_answer_a_fu_sheet_in_bare_numbers_and_leave_the_question_uncopied(tmp_path):
    cli("drill", "--topic", "fu", "--seed", 1, "--sheet", tmp_path / "a.txt")
    key = (tmp_path / "a-key.txt").read_text("utf-8")
    (tmp_path / "ann.txt").write_text(re.sub(r"(?m)(?<=[0-9]\. ).*=> |fu$", "", key), "utf-8")
    (tmp_path / "ben.txt").write_text(key.replace(" fu?", ""), "utf-8")
    marks = cli_records("check", "--against", tmp_path / "a.txt", tmp_path / "ann.txt", tmp_path / "ben.txt")
    assert [each["right"] for each in marks] == [10, 10]


def test_a_sheet_for_paper_cannot_be_marked_against(tmp_path):
    cli("drill", "--count", 1, "--sheet", tmp_path / "a.html")
    done = cli("check", "--against", tmp_path / "a.html", tmp_path)
    assert (done.exit_code, "--seed" in done.stderr, ".txt" in done.stderr) == (2, True, True)
