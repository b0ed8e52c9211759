"""The lines of a club night, written and spoken."""

import re
from contextlib import suppress

import pytest

import scorer
from tests.game.support import played, refused, saved, scores
from tests.support import ROOT

DRAWS = "draw;" * 4


@pytest.mark.parametrize(
    ("options", "lines", "expected"),
    [
        ("", "resume round:S2 honba:1 sticks:1 A:24000; B 2han 30fu from:C", (24000, 29200, 21800, 25000)),
        ("", "resume 本场:2; B 1han 30fu from:C", (25000, 26600, 23400, 25000)),
        ("", "resume round:南四局 A:20000 B:30000; C 1han 30fu from:A; penalty A:1", (19000, 30000, 26000, 25000)),
        ("", "final A:30000 B:25000 C:24000 D:20000 sticks:1", (31000, 25000, 24000, 20000)),
        ("", "draw riichi:A; final A:30000 B:25000 C:25000 D:20000", (30000, 25000, 25000, 20000)),
        ("", "final A:30000 B:29000 C:20000 D:20000 sticks:1; adjust A:-2000 B:2000", (28000, 32000, 20000, 20000)),
        ("", "riichi A", (24000, 25000, 25000, 25000)),
        ("", "riichi A B; B 1han 30fu from:C riichi:A,D", (24000, 28000, 24000, 24000)),
        ("", "riichi B; B 123m456p789s34m11z+5m from:C", (25000, 26300, 23700, 25000)),
        ("", "riichi B; draw; C 1han 30fu from:D", (24000, 27000, 26300, 22700)),
        ("", "riichi B; chombo C; C 1han 30fu from:D", (29000, 27000, 18000, 26000)),
        ("", "riichi A; abort four-riichi", (24000, 24000, 24000, 24000)),
        ("multi-ron-bonus:each", "riichi C; B 1han 30fu from:A; also C 1han 30fu from:A", (23000, 26000, 26000, 25000)),
        ("rules:mcr stake:2 chombo:5", "chombo A", (-30, 10, 10, 10)),
        ("rules:jj", "chombo A", (-30, 10, 10, 10)),
        ("rules:mcr change-seats:on", "resume round:W1; C 111z123m567m33z78m+9m from:A", (-19, -8, 35, -8)),
        ("rules:harbin", "replace A E; E as:plain tsumo; replace B A; A as:plain tsumo", (6, -2, -4, -4, 4)),
        ("rules:harbin", "replace A E; adjust A:1 E:-1", (1, 0, 0, 0, -1)),
        ("rules:pad start:10", "replace D E; hand E:+3 A:-3", (7, 10, 10, 10, 13)),
        ("rules:sichuan", "replace A E; E 0fan from:B; draw; E 0fan from:C", (0, -1, -1, 0, 2)),
        ("rules:taiwan", "resume streak:2; A 0tai from:B", (200, -200, 0, 0)),
        ("rules:tongxiang", "resume round:E3 after-draw; C as:baotou", (-4, -4, 12, -4)),
    ],
)
def test_scores(options, lines, expected):
    assert scores(options, lines) == expected


@pytest.mark.parametrize(
    ("options", "lines", "code"),
    [
        ("", "resume A:30000", "conflict"),
        ("", "resume round:N1", "conflict"),
        ("rules:sanma", "resume round:E4", "conflict"),
        ("rules:tongxiang", "resume round:S1", "conflict"),
        ("rules:hangzhou", "resume streak:0", "conflict"),
        ("", "resume round:S", "syntax"),
        ("", "resume A:25000 A:25000", "conflict"),
        ("", "resume honba:1 honba:2", "conflict"),
        ("", "resume dora:1", "conflict"),
        ("", "resume Z:25000", "unknown-word"),
        ("rules:mcr", "resume honba:1", "unknown-word"),
        ("", "riichi A; resume round:S1", "conflict"),
        ("", "riichi A; riichi A", "conflict"),
        ("", "riichi A; A 1han 30fu tsumo", "conflict"),
        ("", "riichi A; A 2han 25fu from:B", "conflict"),
        ("start:500", "riichi A", "conflict"),
        ("", "final A:50000 B:50000", "missing"),
        ("", "end; final A:25000 B:25000 C:25000 D:25000", "conflict"),
        ("", "penalty A:-8000", "conflict"),
        ("rules:harbin", "replace A B", "conflict"),
        ("rules:harbin", "replace A draw", "conflict"),
        ("rules:harbin", "replace A E; A as:plain tsumo", "conflict"),
        ("rules:sichuan", "A 0fan from:B; replace A E", "conflict"),
        ("rules:harbin", "A with pinfo", "unknown-word"),
        ("date:2026-02-30", "", "syntax"),
        ("date:1/3/2026", "", "syntax"),
        ("rules:mcr", "B 8fan from:A change-seats:on", "conflict"),
    ],
)
def test_refusals(options, lines, code):
    assert refused(options, lines).code == code


@pytest.mark.parametrize(
    ("rules", "said", "notation"),
    [
        (
            "riichi",
            "final scores: Ann 42,300, Ben 25000, 小明 33900, 田中 -1200",
            "final Ann:42300 Ben:25000 小明:33900 田中:-1200",
        ),
        ("riichi", "最终 Ann四万 Ben三万 小明三万一 田中负一千", "final Ann:40000 Ben:30000 小明:31000 田中:-1000"),
        (
            "riichi",
            "終局 Ann 40000点 Ben 30000点 小明 20000点 田中さん 9000点 供託1",
            "final sticks:1 Ann:40000 Ben:30000 小明:20000 田中:9000",
        ),
        (
            "riichi",
            "resume at South 2, 1 honba, Ann has 30000 and Ben 20000",
            "resume round:S2 honba:1 Ann:30000 Ben:20000",
        ),
        ("riichi", "从南二局开始 一本场 小明24000 供托1", "resume round:S2 honba:1 sticks:1 小明:24000"),
        ("riichi", "南3局2本場から再開", "resume round:S3 honba:2"),
        ("riichi", "Ben is fined 8000", "penalty Ben:8000"),
        ("riichi", "8000 point penalty to Ben", "penalty Ben:8000"),
        ("mcr", "小明迟到扣10分", "penalty 小明:10"),
        ("riichi", "田中に20000点のペナルティ", "penalty 田中:20000"),
        ("mcr", "penalty: Ann pays Ben 8", "adjust Ann:-8 Ben:+8"),
        ("harbin", "Eve replaces Ann", "replace Ann Eve"),
        ("harbin", "Ann out, Eve in", "replace Ann Eve"),
        ("harbin", "replace Ann with Eve", "replace Ann Eve"),
        ("harbin", "现在老王替小明", "replace 小明 老王"),
        ("harbin", "小明換成老王", "replace 小明 老王"),
        ("harbin", "田中さんに代わって鈴木さんが入ります", "replace 田中 鈴木"),
        ("harbin", "Eve takes Ann's seat", "replace Ann Eve"),
        ("harbin", "Eve comes in for Ann", "replace Ann Eve"),
        ("harbin", "Ann leaves and Eve sits down", "replace Ann Eve"),
        ("harbin", "小王来替小明", "replace 小明 小王"),
        ("harbin", "小明走了，小王来了", "replace 小明 小王"),
        ("harbin", "小明走了小李上", "replace 小明 小李"),
        ("harbin", "小明走了，小王顶上", "replace 小明 小王"),
        ("harbin", "田中に代わってまこと", "replace 田中 まこと"),
        ("harbin", "田中に代わってともこ", "replace 田中 ともこ"),
        ("harbin", "田中の代わりにのぞみ", "replace 田中 のぞみ"),
        ("harbin", "田中からまことに交代します", "replace 田中 まこと"),
        ("harbin", "まことが田中と交代", "replace 田中 まこと"),
        ("harbin", "田中が抜けて井上さん", "replace 田中 井上"),
        ("mcr", "final scores: Ann +120, Ben -40, 小明 -30, 田中 -50", "final Ann:120 Ben:-40 小明:-30 田中:-50"),
        ("harbin", "结算 小明+20 Ann-10 Ben-10 田中0", "final 小明:20 Ann:-10 Ben:-10 田中:0"),
        ("mcr", "最后小明自摸8番", "小明 8fan tsumo"),
        ("mcr", "小明错和", "chombo 小明"),
        ("mcr", "Ben false win", "chombo Ben"),
        ("riichi", "Ann riichi", "riichi Ann"),
        ("riichi", "riichi:Ann,Ben", "riichi Ann Ben"),
        ("riichi", "小明立直了", "riichi 小明"),
        ("riichi", "田中がリーチ", "riichi 田中"),
    ],
)
def test_spoken_forms(tmp_path, rules, said, notation):
    assert scorer.open_game(saved(tmp_path, f"rules:{rules}", "", "Ann Ben 小明 田中")).add(said).read_as == notation


@pytest.mark.parametrize(
    "said",
    [
        *("Ann out with tsumo", "Ann is out, tsumo", "Ann out with qidui", "Ann leaves early", "小明下桌 自摸"),
        *(
            "小明换三张",
            "小明换宝",
            "小明休息一下",
            "小明走了不打了",
            "小明替田中付8",
            "田中の親が交代",
            "小明换成老王上",
            "小明换座位",
        ),
    ],
)
def test_what_is_left_over_is_no_new_player(tmp_path, said):
    game = scorer.open_game(saved(tmp_path, "rules:harbin", "", "Ann Ben 小明 田中"))
    with suppress(scorer.GameError):
        game.add(said)
    assert len(game.sheet().scores) == 4


def test_a_date_is_kept_in_one_form():
    assert [played(each).get("date") for each in ("date:2026-03-01", "日期:2026年3月1日", "")] == ["2026-03-01"] * 2 + [
        None
    ]


def test_a_correction_after_the_end_changes_the_places():
    game = played("rules:wrc", "B 1han 30fu from:A; end; adjust A:+2000 B:-2000")
    assert tuple(game["results"].values()) == (16, -16, 0, 0)


def test_table_points_are_shared_and_only_for_a_finished_game():
    assert tuple(played("rules:mcr", "final A:1 B:1 C:1 D:-3")["table_points"].values()) == (2.33, 2.33, 2.33, 0)
    assert "table_points" not in played("rules:mcr", "draw") | played("rules:jj", "end")


@pytest.mark.parametrize(("options", "noted"), [("", [4]), ("change-seats:on", [])])
def test_the_fifth_hand_says_that_seats_can_change(options, noted):
    rounds = played(f"rules:mcr {options}", DRAWS * 2)["rounds"]
    assert [number for number, each in enumerate(rounds) if each["notes"]] == noted


def test_a_declared_riichi_is_part_of_its_hand():
    (hand,) = played("", "riichi C; B 1han 30fu from:C")["rounds"]
    assert (hand["kind"], hand["changes"]["C"], len(hand["notes"])) == ("win", -2000, 1)


def test_a_substitute_who_may_be_a_slip_is_pointed_out(tmp_path):
    game = scorer.open_game(saved(tmp_path, "rules:harbin", "replace Anna Eve", "Anna B C D"))
    assert "not Anna" in game.add("replace Eve Ana").book.happenings[-1].notes[1]


@pytest.mark.parametrize(
    ("name", "results"),
    [("game-1-names.txt", (-27.9, 39.1, 5.4, -16.6)), ("game-1-club.txt", (1, -4, -5, -7, 12))],
)
def test_released_files_keep_their_results(name, results):
    assert tuple(scorer.open_game(ROOT / "tests" / "formats" / name).sheet().to_dict()["results"].values()) == results


def test_the_manuals_spoken_forms_mean_what_it_says(tmp_path):
    page = (ROOT / "docs" / "game.md").read_text("utf-8").partition("| What happened |")[2].partition("\n\n")[0]
    rows = re.findall(r"\| `(.+)` \| `(.+)` \|", page)
    for written, said in rows:
        path = saved(tmp_path, "rules:harbin" * ("replace" in written), "", "Ann Ben Cho Dev")
        assert scorer.open_game(path).add(said).read_as == written
    assert len(rows) == 6
