"""The glossary, why not, the drill and homework, with no browser."""

import json
import re
import sys
from base64 import b64encode
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

import scorer
from scorer.api.games import Folder
from scorer.api.study import Tutor
from scorer.web.app import create_app
from tests.game.support import saved
from tests.support import HAND_RULES, cli

PINFU = "123m456p789s23s99m +4s riichi ron seat:S"
SHEET = f"# Week\n1. {PINFU} =>\n2. 3han 40fu ron seat:S =>\nset rules:mcr seat:W\n3. 12fan tsumo =>\n4. 8fan ron =>\n"
ANSWERS = ["2000", "40 x 2^5 = 1280, x4 = 5210 -> 5300", "每家12+8=20，一共60分", ""]


@pytest.fixture
def page(tmp_path):
    return create_app(Folder(str(tmp_path))).test_client()


def words(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def opens(response):
    """The addresses of what can be opened, by their buttons' first words."""
    found = re.findall(r'data-opens="([^"]*)">\s*(?:<b>)?([^<]*)', response.text)
    return {unescape(name): unescape(address) for address, name in found}


def link(response, text):
    return unescape(re.search(rf'href="([^"]*)">{re.escape(text)}<', response.text)[1])


def state_of(response):
    return unescape(re.search(r'name="state" value="([^"]*)"', response.text)[1])


def calculated(page, line, rules="riichi"):
    return page.post("/hand", query_string={"rules": rules}, data={"say": line})


@pytest.mark.parametrize("rules", HAND_RULES)
def test_each_pattern_opens_and_so_does_each_name_in_its_examples_breakdown(page, rules):
    listed, named = opens(page.get(f"/learn/glossary?rules={rules}")), set()
    for name, address in listed.items():
        entry = page.get(address)
        assert entry.status_code == 200 and name in words(entry)
        if example := re.search("<pre>(.*)</pre>", entry.text):
            named |= {*opens(calculated(page, unescape(example[1]), rules)).items()}
    assert {address for _, address in named if "/pattern" in address} <= {*listed.values()}
    assert len(named) >= len(listed) / 2


@pytest.mark.parametrize("wanted", ["tanyao", "TAN", "all simples", "断幺九", "斷么九", "タンヤオ", "ﾀﾝﾔｵ", "たんやお"])
def test_the_glossary_finds_any_name(page, wanted):
    found = opens(page.get("/learn/glossary", query_string={"find": wanted}))
    assert any("id=tanyao" in address for address in found.values()) and len(found) < 9


def test_a_search_may_find_nothing(page):
    found = page.get("/learn/glossary", query_string={"find": '"><zzz'})
    assert "no such pattern" in found.text and "<zzz" not in found.text


def test_a_name_opens_under_the_rules_in_force(page, tmp_path):
    (tmp_path / "ours.toml").write_text('base = "riichi"\n[values]\npinfu = 3\n')
    named = opens(calculated(page, PINFU, "ours.toml"))
    assert "Han: 3" in words(page.get(next(address for address in named.values() if "id=pinfu" in address)))
    game = saved(tmp_path, "open-tanyao:off", "B 234m456p678s23s55m +4s from:A")
    named = opens(page.get("/game/line", query_string={"file": game.name, "number": 3}))
    entry = page.get(next(address for address in named.values() if "id=tanyao" in address))
    assert "closed hands only" in entry.text and '<use href="#t' in entry.text


def test_a_page_that_stands_alone_has_no_dead_buttons(page):
    calculated(page, PINFU)
    assert "<button" not in cli("score", PINFU, "--format", "html").stdout


def test_a_hand_that_cannot_win_has_ways_out_and_can_be_asked_about(page):
    line = "123m456p789s13s99m +2s ron seat:S"
    shown = calculated(page, line)
    assert "Self-drawn, this is" in shown.text
    asked = opens(page.get(opens(shown)["Why not…?"]))["Pinfu"]
    assert scorer.Scorer().why("pinfu", line).reasons[0] in words(page.get(asked))
    assert "Yes: the hand has" in page.get(opens(page.get(opens(calculated(page, PINFU))["Why not…?"]))["Pinfu"]).text


@pytest.mark.parametrize("rules", HAND_RULES)
def test_a_drill_takes_the_right_tap(page, rules):
    assert page.get(f"/learn?rules={rules}").status_code == 200
    asked = page.get(f"/learn/drill?rules={rules}&state=1~10~~~")
    taps = re.findall(r'href="([^"]*pick=[^"]*)"', asked.text)
    assert ["Right:" in page.get(unescape(each)).text for each in taps].count(True) == 1


def test_a_drill_hints_allows_another_try_and_comes_round_again(page):
    def move(shown, **how):
        return page.get("/learn/drill", query_string={"state": state_of(shown), **how})

    solution = next(Tutor("riichi").drill(1, 5, "payments").exercises).problem.solution
    hinted = move(page.get("/learn/drill?state=5~1~payments~~"), move="hint", answer="half typed")
    assert 'class="banner"' in hinted.text and 'value="half typed"' in hinted.text
    missed = move(hinted, answer="100")
    assert "Try again" in missed.text and "The answer is" not in missed.text
    again = page.get(link(move(missed, answer=solution), "Go on"))
    assert "One more of a kind" in again.text
    end = page.get(link(again, "Skip"))
    assert "0 of 1 right, 1 skipped" in end.text
    assert "~payments~" in page.get(link(end, "who pays what")).location


def test_a_drill_starts_on_its_topic_and_level_and_can_be_stopped(page):
    started = page.get("/learn/drill?rules=mcr&topic=waits&level=2")
    assert parse_qs(urlsplit(started.location).query)["state"][0].endswith("~10~waits~2~")
    assert "Another drill" in page.get(link(page.get(started.location), "Stop here")).text
    assert "Start a new one" in page.get("/learn/drill?state=torn").text


def test_homework_is_marked_with_the_wrong_step_and_blanks_are_not_given_away(page):
    marked = words(page.post("/learn/homework", data={"sheet": SHEET, "answer": ANSWERS, "do": "mark"}))
    assert "2 of 4 right" in marked and re.search("The first wrong step: .{0,12}5210", marked)
    assert "Not answered yet" in marked and marked.count("The answer is") == 1


def test_saved_answers_are_marked_against_the_sheet_and_open_again(page, tmp_path):
    text = page.post("/learn/homework", data={"sheet": SHEET, "answer": ANSWERS, "do": "save"}).json["text"]
    (sheet := tmp_path / "week.txt").write_text(SHEET, "utf-8")
    (answers := tmp_path / "Ann.txt").write_text(text, "utf-8")
    student = json.loads(cli("check", "--against", str(sheet), str(answers), "--format", "jsonl").stdout)
    assert [each["verdict"] for each in student["marks"]] == ["right", "wrong", "right", "blank"]
    assert student["notes"] == []
    assert "2 of 4 right" in page.post("/learn/homework", data={"sheet": text, "do": "mark"}).text


@pytest.mark.parametrize(
    "data",
    [
        "7. 3番40符 南家 荣和 => 5200\r\n".encode("gbk"),
        "7. 3han 40fu ron seat:S => 5200\n".encode("utf-16"),
        b"no,hand,seat,answer\n7,3han 40fu ron,S,5200\n",
    ],
)
def test_a_sheet_opens_as_it_was_saved(page, data):
    text = page.post("/learn/homework/text?lang=zh", data={"name": "a", "data": b64encode(data).decode()}).json["text"]
    marked = words(page.post("/learn/homework?lang=en", data={"sheet": text, "do": "mark"}))
    assert "1 of 1 right" in marked and " 7. " in marked


@pytest.mark.parametrize(
    "sheet, said", [("", "no problems"), ("# a\n1. 123m456q =>", "sheet:2"), ("set rules:{}\n1. 3han 30fu", "sheet:")]
)
def test_a_faulty_sheet_is_refused_and_names_no_file_of_rules(page, tmp_path, sheet, said):
    (tmp_path / "ours.toml").write_text('base = "riichi"\n')
    refused = page.post("/learn/homework", data={"sheet": sheet.format(tmp_path / "ours.toml")})
    assert refused.status_code == 422 and said in refused.text


def test_with_no_reader_of_workbooks_the_cure_is_named(page, monkeypatch):
    monkeypatch.setitem(sys.modules, "scorer.inputs.files.workbook", None)
    refused = page.post("/learn/homework/text", data={"name": "a.xlsx", "data": b64encode(b"PK\3\4").decode()})
    assert refused.status_code == 422 and "Save it as CSV" in refused.text
