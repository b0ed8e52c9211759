"""Every form of answer, right, wrong and unreadable."""

import random
from collections import Counter
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.study.answer_reader import read_answer
from scorer.study.marking import mark
from scorer.study.problems import problems
from scorer.text.language import LANGUAGES, name_in
from tests.study.support import marked
from tests.support import HAND_RULES, ROOT, cli, cli_records, sample_size

PINFU = "234m456p789s34m99p+5m ron riichi dora:9p"  # riichi, pinfu, 2 dora: 4 han 30 fu
ORPHANS = "19m19p19s1234566z+7z ron"
NO_YAKU = "123m456p789s34m11z+5m ron"
TIE = "3445566678p456s+3p ron rules:mcr"
SHORT = "123m567p789s34m11z+5m ron rules:mcr"  # 2 fan


@pytest.mark.parametrize(
    ("hand", "answer"),
    [
        (PINFU, "4han"),
        (PINFU, "30fu"),
        (PINFU, "7700"),
        (PINFU, "7,700"),
        (PINFU, "4han30fu 7700"),
        (PINFU, "7700, 30 FU, 4 Han."),
        (PINFU, "4 han 30 fu: 7,700 points"),
        (PINFU, "4han/30fu = 7700"),
        (PINFU, "30符4翻7700点"),
        (PINFU, "４番３０符，７７００點"),
        (PINFU, "riichi pinfu"),
        (PINFU, "Riichi + Pinfu + Dora"),
        (PINFU, "riichi pinfu dora2 7700"),
        (PINFU, "riichi pinfu dora 2"),
        (PINFU, "riichi pinfu dora 7700"),
        (PINFU, "riichi 7700"),
        (PINFU, "立直、平胡、宝牌2"),
        ("3han 40fu tsumo", "5200"),
        ("3han 40fu tsumo", "1300/2600"),
        ("3han 40fu tsumo", "2,600 - 1,300"),
        ("3han 40fu tsumo", "1300/1300/2600"),
        ("3han 40fu tsumo", "5200 (1300/2600)"),
        ("mangan tsumo dealer", "4000all"),
        ("mangan tsumo dealer", "4000 each"),
        ("mangan tsumo dealer", "4000点オール"),
        ("mangan tsumo dealer", "各4000"),
        ("4han 40fu", "mangan"),
        ("4han 40fu", "满贯8000"),
        ("3han 40fu honba:2 sticks:1", "5200"),
        (ORPHANS, "yakuman"),
        (ORPHANS, "Kokushi musou 32000"),
        (ORPHANS, "13han 30fu 32000"),
        ("19m19p19s1234567z+7z ron rules:majsoul", "kokushi-13 2yakuman 64000"),
        (NO_YAKU, "invalid"),
        (NO_YAKU, "invalid (no yaku)"),
        (NO_YAKU, "诈胡"),
        (NO_YAKU, "0"),
        (NO_YAKU, "0 points"),
        ("123m456p789s34m11z+9m ron", "invalid"),
        (SHORT, "2fan invalid"),
        ("rules:mcr 8fan ron", "8番 32"),
        ("rules:mcr 8fan ron", "16-8-8"),
        ("123456789m23p55s+4p tsumo rules:mcr", "Pure Straight, All Chows, Fully Concealed Hand"),
        ("rules:jj 9fan tsumo", "4.5all 13.50"),
        ("rules:harbin as:jia,mobao", "夹 摸宝 8all"),
        ("123m567p789s345m11z ron rules:jipinghu", "pinghu menqing"),
        # Either of two equal patterns, of which only one counts
        ("11224455778899m rules:tuidaohu", "qingyise 4all"),
        ("11224455778899m rules:tuidaohu", "qidui 4all"),
        # Either of two readings that tie
        (TIE, "all-simples all-chows concealed-hand one-voided-suit pure-double-chow mixed-double-chow"),
        (TIE, "all-simples all-chows concealed-hand one-voided-suit pure-double-chow short-straight"),
    ],
)
def test_right(hand, answer):
    assert marked(f"{hand} => {answer}")["verdict"] == "right"


@pytest.mark.parametrize(
    ("hand", "answer"),
    [
        (PINFU, "4han 40fu 7700"),
        (PINFU, "4han 30fu 8000"),
        (PINFU, "mangan"),
        (PINFU, "1+1+1=4han"),
        (PINFU, "3han 4han"),
        (PINFU, "riichi 4han 7700"),
        (f"{PINFU} patterns?", "riichi 7700"),
        (PINFU, "riichi pinfu tanyao"),
        (PINFU, "riichi pinfu dora1"),
        (PINFU, "7700all"),
        (PINFU, "invalid"),
        ("3han 40fu tsumo", "2600all"),
        ("3han 40fu tsumo", "1300/2600/2600"),
        ("3han 40fu tsumo", "1300/2600 3900"),
        ("6han", "mangan"),
        (ORPHANS, "30fu"),
        (ORPHANS, "2yakuman"),
        (NO_YAKU, "furiten"),
        (PINFU, "0"),
        (SHORT, "6fan invalid"),
        ("rules:tuidaohu as:qidui chankan", "4all"),  # the robbed player pays alone
        ("11224455778899m rules:tuidaohu", "xiaohu 4all"),
        ("19m19p19s1234567z+7z ron", "kokushi-13 kokushi"),
    ],
)
def test_wrong(hand, answer):
    assert marked(f"{hand} => {answer}")["verdict"] == "wrong"


@pytest.mark.parametrize(
    ("hand", "answer", "said"),
    [
        (PINFU, "pinfoo", "`pinfu`"),
        (PINFU, "manggan", "`mangan`"),
        (PINFU, "8tai", "not an answer under riichi"),
        (PINFU, "7.700", "thousands"),
        (NO_YAKU, "invalid 1300", "paid nothing"),
    ],
)
def test_an_unreadable_answer_is_not_marked(hand, answer, said):
    record = marked(f"{hand} => {answer}")
    assert record["verdict"] == "unreadable"
    assert said in record["answer_error"]["message"]


@pytest.mark.parametrize("line", ["123m45 ron => invalid", "123m456p789s345m11z rules:tongxiang => 6", "3han => 3900"])
def test_a_faulty_line_is_not_marked(line):
    record = marked(line)
    assert (record["verdict"], record["expected"]) == ("unreadable", None)


@pytest.mark.parametrize("ending", ["", " =>", " => ?", " => ____", " => # later"])
def test_a_line_with_no_answer_is_solved(ending):
    record = marked(PINFU + ending)
    assert (record["verdict"], record["answer"], record["expected"]) == ("solved", None, "4han 30fu 7700")


@pytest.mark.parametrize("name", HAND_RULES)
def test_every_pattern_is_read_by_each_of_its_names(name):
    rules = rules_named(name)
    for pattern in rules.scoring.PATTERNS:
        for spelling in (pattern.id, *pattern.names):
            answer = read_answer(rules, f"{spelling}, 12")[0]
            assert ([each.ids[0] for each in answer.named], answer.claims[-1].numbers[0]) == ([pattern.id], 12), (
                spelling
            )


def written_answers():
    hand = ""
    for line in (ROOT / "tests" / "study" / "answers.txt").read_text("utf-8").splitlines():
        if line[:2] in ("+ ", "- ", "! "):
            yield line[0], f"{hand} => {line[2:]}"
        else:
            hand = line


def test_answers_as_people_write_them():
    signs, lines = zip(*written_answers(), strict=True)
    allowed = {"+": ["right"], "-": ["wrong"], "!": ["wrong", "unreadable"]}
    records = cli_records("check", "-", stdin="\n".join(lines))
    faults = [each["input"] for sign, each in zip(signs, records, strict=True) if each["verdict"] not in allowed[sign]]
    assert faults == []


STYLES = [
    (", ", "{name}"),
    (" ", "{name}"),
    ("、", "{name}"),
    ("+", "{name}{value}"),
    (" ", "{name} {value}"),
    (", ", "{name} ({value})"),
    ("; ", "{name}: {value}"),
    (", ", "{value} {name}"),
]


@pytest.mark.parametrize("name", HAND_RULES)
def test_a_whole_list_is_right_in_any_style_and_a_changed_one_never_is(name):
    rules, chance = rules_named(name), random.Random(1)
    for problem in islice(problems(rules, 1), sample_size(25)):
        worth = Counter()
        for hit in problem.scored.value.hits:
            worth[hit.pattern] += hit.value
        if not worth or any(each.names[0][-1].isdigit() for each in worth):
            continue
        (joint, style), lang = chance.choice(STYLES), chance.choice(LANGUAGES)

        def verdict(values, joint=joint, style=style, lang=lang, scored=problem.scored):
            text = joint.join(style.format(name=name_in(each.names, lang), value=n) for each, n in values.items())
            return mark(rules, scored, text).verdict, text

        assert verdict(worth)[0] == "right", (write(problem.hand), verdict(worth))
        changed = chance.choice([*worth])
        if "value" in style and len(worth) > 1:
            assert verdict({**worth, changed: 199})[0] != "right", verdict({**worth, changed: 199})


PIECES = ["3", "40", "0", "han", "fu", "yakuman", "all", "dora", "invalid", "各", "番", "²", *" ,./-:=#(\\\"'"]
PIECES += ["tsumo", "dealer", "no", *"x→中+×^)"]


@settings(max_examples=50)
@given(st.lists(st.sampled_from(PIECES) | st.sampled_from("é\u200b🀄＃\x1b"), max_size=6))
def test_any_text_gets_a_mark(pieces):
    assert cli("check", "-", stdin=f"{PINFU} => {''.join(pieces)}\n").exit_code in (0, 1)
