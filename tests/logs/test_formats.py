"""What each format says in its own way."""

import gzip
import json
import re
from urllib.parse import quote

import pytest

from scorer.inputs.logs.finding import logs_in, peeked
from scorer.inputs.logs.wins import hand_line
from scorer.model.errors import FileError
from tests.logs.support import READY, THREE_HANDS, botzone_match, game, hand, imported_from, logs_of, written
from tests.logs.writers import WRITERS, as_mjai, as_tenhou6, as_xml

RED_WIN = game(hand("~5 B<0s B:hora", B=READY))
LAST_HAND = "D 123456p34789s11z +2s tsumo ind:9m"


def header(text):
    return imported_from(text).text.split("\n")[0]


@pytest.mark.parametrize("format", WRITERS)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: gzip.compress(text[:99].encode()) + gzip.compress(text[99:].encode()),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: "\r\n " + text.replace("\n", "\r\n\r\n").replace("><", ">\r\n  <"),
    ],
)
def test_a_log_is_read_however_it_was_saved(format, saved):
    assert written(saved(WRITERS[format](THREE_HANDS))) == LAST_HAND


def test_json_may_be_indented_or_one_list():
    assert written(json.dumps(json.loads(as_tenhou6(THREE_HANDS)), indent=2)) == LAST_HAND
    assert written(json.dumps(THREE_HANDS, indent=1)) == LAST_HAND


@pytest.mark.parametrize(
    ("bits", "line"),
    [
        (0x09, "game rules:tenhou length:hanchan"),
        (0xE1, "game rules:tenhou length:east"),
        (0x0F, "game rules:tenhou length:hanchan red-fives:off open-tanyao:off"),
    ],
)
def test_xml_names_its_rules_in_bits(bits, line):
    assert header(as_xml(RED_WIN, bits)) == line
    assert ("+0s" in written(as_xml(RED_WIN, bits))) == ("red-fives" not in line)


def test_xml_passes_over_disconnects_chips_and_what_it_does_not_know():
    text = '<?xml version="1.0" encoding="UTF-8"?>' + as_xml(
        THREE_HANDS, 0x209, "218,0,272,0,261,0,249,0,1,0,-1,0,0,0,0,0"
    )
    text = text.replace("<U", '<BYE who="1"/><UN n1="%5A"/><NEW T1="2"/><U').replace(
        '<BYE who="1"/><UN n1="%5A"/>', "", 1
    )
    (log,) = logs_of(re.sub('( sc="[^"]*)', r"\1,0,1,0,-1,0,0,0,0", text))
    assert (log.names, log.scores, log.damage) == (list("ABCD"), (21800, 27200, 26100, 24900), "")
    assert log.deals[0].wins[0].changes == (-1300, 2300, 0, 0)


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        ({"disp": "鳳南喰赤", "aka": 1}, "game rules:tenhou length:hanchan"),
        ({"disp": "般東", "aka": 0}, "game rules:tenhou length:east red-fives:off open-tanyao:off"),
        ({"disp": "玉の間南", "aka51": 0, "aka52": 1, "aka53": 1}, "game rules:majsoul length:hanchan"),
        ({"disp": "Gold Room East"}, "game rules:majsoul length:east"),
        ({"disp": "金の間赤"}, "game rules:majsoul"),
        ({"disp": "Casual Match"}, "game rules:majsoul"),
        ({"disp": "Tounament East"}, "game rules:majsoul length:east"),
        ({}, "game rules:tenhou"),
    ],
)
def test_tenhou6_names_its_room(rule, line):
    assert header(as_tenhou6(RED_WIN, rule=rule)) == line


@pytest.mark.parametrize(
    ("ending", "line"),
    [
        ("全員聴牌", "draw tenpai:A,B,C,D"),
        ("全員不聴", "draw"),
        ("四開槓", "abort four-kongs"),
        ("三家和", "abort triple-ron"),
    ],
)
def test_tenhou6_may_end_a_hand_in_a_word(ending, line):
    log = json.loads(as_tenhou6(game(hand("~70 :ryukyoku"))))
    log["log"][0][-1] = [ending]
    assert written(json.dumps(log)) == line


def test_tenhou6_may_leave_off_the_zero_of_an_open_kong():
    text = as_tenhou6(game(hand("~5 B=1z A:daiminkan:111z A<2s A:hora", A="123p34789s11155z")))
    assert text.count("60, 0]") == 1
    assert written(text.replace("60, 0]", "60]")) == written(text)


def test_tenhou6_hands_on_lines_of_their_own_are_one_game_until_it_starts_again():
    whole = json.loads(as_tenhou6(THREE_HANDS))
    lines = "".join(json.dumps(whole | {"log": [each]}) + "\n" for each in whole["log"])
    assert [len(log.deals) for log in logs_of(lines * 2)] == [3, 3]


def one_hand_a_line():
    whole = json.loads(as_tenhou6(THREE_HANDS)) | {"name": ["東 100%41", "B", "C", "D"]}
    return [json.dumps(whole | {"log": [each]}, ensure_ascii=False) for each in whole["log"]]


@pytest.mark.parametrize("encoded", [str, quote, lambda text: quote(text, safe='{}[]",:')])
@pytest.mark.parametrize("between", ["\n", "&ts=0\r\n\r\n", " "])
def test_viewer_links_are_read_encoded_or_not(encoded, between):
    data = between.join(f"https://tenhou.net/6/#json={encoded(line)}" for line in one_hand_a_line()).encode()
    (log,) = logs_in("log", peeked(data[start : start + 7] for start in range(0, len(data), 7)))
    assert (log.deals, log.names[0], log.damage) == (logs_of(as_tenhou6(THREE_HANDS))[0].deals, "東 100%41", "")
    (cut,) = logs_of(data[:-40])
    assert (len(cut.deals), "cut short" in cut.damage) == (2, True)


def test_tenhou6_may_give_only_the_winner_and_the_loser():
    log = json.loads(as_tenhou6(THREE_HANDS))
    for each in log["log"][::2]:
        del each[-1][2][2:]
    assert imported_from(json.dumps(log)).text == imported_from(as_tenhou6(THREE_HANDS)).text


@pytest.mark.parametrize(("place", "scores"), [(1, (21800, 27200, 26100, 24900)), (2, (22200, 27800, 26500, 23500))])
def test_an_unfinished_hand_pays_nothing_and_loses_no_other(place, scores):
    log = json.loads(as_tenhou6(THREE_HANDS))
    log["log"][place][-1] = ["不明"]
    found = imported_from(json.dumps(log))
    assert (len(found.game.deals), found.game.state.scores, found.game.damage) == (2, scores, "")
    assert ["left out" in note for note in found.game.notes] == [True]


def test_an_ending_that_is_not_known_is_no_draw_while_the_wall_lasts():
    log = json.loads(as_tenhou6(THREE_HANDS))
    log["log"][0][-1] = ["中断"]
    with pytest.raises(FileError, match="do not lead to the draw"):
        logs_of(json.dumps(log))


@pytest.mark.parametrize(
    "text",
    [
        '{"player": ["A"], "log": [[{"qipai": {}}]]}',
        '{"log": "started"}',
        '{"log": []}',
        '{"type": "module"}',
        '{"type": "a"}\n{"b": 1}',
        "[[1, 2]]",
        "<!DOCTYPE html><html></html>",
        '<?xml version="1.0"?><game/>',
        "https://tenhou.net/0/?log=2026",
    ],
)
def test_another_format_is_unknown_and_not_damaged(text):
    with pytest.raises(FileError, match="no log in a known format"):
        logs_of(text)


@pytest.mark.parametrize(
    ("table", "scores"),
    [
        ({"scores": (29000, 26000, 17000, 27000), "sticks": 1}, (28700, 25500, 19100, 26700)),
        ({"scores": (29000, 27000, 17000, 27000), "sticks": 1}, (28700, 26500, 18100, 26700)),  # a stick from nowhere
    ],
)
def test_the_penalty_of_a_bot_is_a_correction(table, scores):
    broken = hand("~5 B<9p B:reach B>9p C<8p :ryukyoku:error", (4000, 2000, -8000, 2000), B=READY)
    events = game(broken, hand("~5 C<2s C:hora", round="E2", C=READY, **table))
    found = imported_from("".join(json.dumps(each) + "\n" for each in events))
    assert "\nadjust A:+4000 B:+2000 C:-8000 D:+2000  # E1\nresume round:E2 " in found.text
    assert (found.game.state.scores, len(found.game.deals), found.game.damage) == (scores, 1, "")


def test_mjai_may_have_no_red_fives():
    text = as_mjai([RED_WIN[0] | {"aka_flag": False, "kyoku_first": 4}, *RED_WIN[1:]])
    assert header(text) == "game rules:tenhou length:east red-fives:off"
    assert "+5s" in written(text)


def test_mjai_games_may_be_joined_in_one_file():
    assert [len(log.deals) for log in logs_of(as_mjai(THREE_HANDS + RED_WIN))] == [3, 1]


def test_the_full_dialect_of_mjai_may_hide_hands_and_give_scores_late():
    events = hand("~4 A<9p A:reach A>9p B=2s A:hora", (2300, -1300, 0, 0), round="S1")
    del events[0]["scores"], events[0]["kyotaku"]
    events[0]["tehais"] = [["?"] * 13] * 4
    events = [each | {"pai": "?"} if each["type"] == "tsumo" else each for each in events]
    shown = {"hora_tehais": hand("", A=READY)[0]["tehais"][0], "uradora_markers": ["W"]}
    events[-2] |= shown | {"scores": [31300, 18700, 25000, 25000]}
    assert written(as_mjai(events)) == "A 123456p34789s11z +2s from:B riichi ippatsu ind:9m uraind:3z"
    assert logs_of(as_mjai(events))[0].deals[0].start.scores == (30000, 20000, 25000, 25000)
    del events[-2]["hora_tehais"]
    with pytest.raises(FileError, match="line 15: The log hides the winner's tiles"):
        logs_of(as_mjai(events))


def test_mjai_may_count_the_sticks_in_the_changes_of_a_draw():
    events = hand("~69 B<9p B:reach B>9p :ryukyoku", (1000, 0, 1000, -3000), A=READY, B=READY, C=READY)
    assert written(as_mjai(events)) == "draw tenpai:A,B,C riichi:B"
    assert imported_from(as_mjai(events)).game.notes == []


def test_mjai_may_keep_a_fourth_chair_for_three_players():
    events = hand("A<4z A:nukidora A<2s A:hora", scores=(35000,) * 3, A=READY)
    events[0] |= {"scores": [35000, 35000, 35000, 0], "tehais": [*events[0]["tehais"], ["?"] * 13]}
    assert header(as_mjai(events)) == "game rules:sanma"
    assert "kita:1" in written(as_mjai(events))


def test_the_oldest_dialect_of_mjai_is_refused_by_name():
    events = [{"type": "start_game"}, {"type": "start_kyoku", "oya": 0}, {"type": "haipai", "actor": 0, "pais": []}]
    with pytest.raises(FileError, match="oldest mjai dialect, which deals with `haipai`"):
        logs_of(as_mjai(events))


def idle(turns):
    return "".join(f"{turn % 4} Draw W9, {turn % 4} Play W9, " for turn in range(turns))


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("0 Draw W9, 0 Play T5, 1 Hu T5 Ignore Player 2 Hu T5 ignore player 3 PENG T5", "+5s from:E"),
        (idle(1) + "1 Draw T2, 1 Hu T2, Fan 16 ?*1, Score -24 72 -24 -24", "+2s tsumo"),
        ("0 Draw W9, 0 Play T5, 2 Peng T5, 2 Play W1, 3 Draw W9, 3 Play T5, 1 Hu T5", "+5s from:N fourth-tile"),
        ("0 Draw W9, 0 Play T5, 2 Peng T5, 2 Play W1, 3 Draw W9, 3 Play W9, 0 Draw W9, 0 Play W9, 1 Draw T5, 1 Hu T5",
         "+5s tsumo fourth-tile"),
        ("0 Draw W9, 0 Play T5, 2 Peng T5, 2 Play W1, 3 Draw W9, 3 Play W1, 2 Peng W1, 2 BuGang T5, 1 Hu T5",
         "+5s from:W chankan"),
        (idle(83) + "3 Draw T2, 3 Play T2, 1 Hu T2", "+2s from:N wall-end"),
        (idle(82) + "2 Draw T2, 2 Play T2, 1 Hu T2", "+2s from:W"),
    ],
)  # fmt: skip
def test_a_botzone_win_has_its_circumstances(moves, words):
    (log,) = logs_of(botzone_match(moves))
    assert hand_line(log.deals[0], *log.deals[0].wins) == f"123456789p34s11z {words} seat:S round:S"


def test_botzone_names_a_chow_by_its_middle_and_pays_a_replacement_tile():
    moves = "0 Draw T2, 0 Play T2, 1 Chi T3, 1 Play W9, 2 Draw J1, 2 Play J1, 1 Gang J1, 1 Draw J3, 1 Hu J3"
    (log,) = logs_of(botzone_match(moves, own="B1 B2 B3 B4 B5 B6 T3 T4 J1 J1 J1 J3 W9", wind=0))
    assert hand_line(log.deals[0], *log.deals[0].wins) == "123456p5z [234s] [7777z] +5z tsumo rinshan seat:S round:E"


def test_one_damaged_botzone_match_loses_no_other():
    win = botzone_match("0 Draw W9, 0 Play T5, 1 Hu T5")
    logs = logs_of(win + botzone_match("0 Draw W9, 0 Play F4") + botzone_match("Huang, Score 0 0 0 0") + win)
    assert [log.damage for log in logs] == ["", "line 18: The player does not hold 4z.", "", ""]
    assert [len(log.deals[0].wins) for log in logs] == [1, 0, 0, 1]
