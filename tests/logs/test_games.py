"""A log as a game file."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.game.replay import replay
from scorer.notation.values import player_key
from scorer.regions.registry import rules_named
from tests.logs.support import AFTER_THREE, READY, THREE_HANDS, every_kind_of_line, game, hand, imported_from
from tests.logs.writers import WRITERS, as_mjai, as_tenhou6, as_xml

TSUMO = "~5 B<2s B:hora"
SINGLE_WAIT = "111222333p444s5z"  # four concealed pungs


def scores(text):
    """Those of the file as it is written, which must be those of the game that was played to write it."""
    found = imported_from(text)
    again = replay(found.text)
    assert (again.players, again.state) == (found.game.players, found.game.state)
    ours, theirs = ([(each.line[:2], each.after, each.notes) for each in one.history] for one in (again, found.game))
    assert ours == theirs
    return dict(zip(again.players, again.state.scores, strict=True))


@pytest.mark.parametrize("format", WRITERS)
def test_a_game_is_written_a_hand_a_line(format):
    text = WRITERS[format](THREE_HANDS)
    assert imported_from(text).text.split("\n")[1:] == [
        "players A B C D",
        "B 123456p34789s11z +5s from:A riichi ind:9m uraind:9m  # E1",
        "draw tenpai:B,C  # E2",
        "D 123456p34789s11z +2s tsumo ind:9m  # E2-1",
        "",
    ]
    assert scores(text) == AFTER_THREE


@pytest.mark.parametrize("format", WRITERS)
def test_a_score_that_differs_is_noted_once_and_never_copied(format):
    events = json.loads(json.dumps(THREE_HANDS))
    next(each for each in events if each["type"] == "hora")["deltas"] = [-8000, 9000, 0, 0]
    for each in [each for each in events if each["type"] == "start_kyoku"][1:]:
        each["scores"][:2] = each["scores"][0] - 6700, each["scores"][1] + 6700
    found = imported_from(WRITERS[format](events))
    note = "E1: The log records A -8,000, B +9,000, C 0, D 0, but it comes to A -1,300, B +2,300, C 0, D 0."
    assert found.game.notes == [note]
    assert f"\n# {note}\n" in found.text
    assert scores(WRITERS[format](events)) == AFTER_THREE


def test_the_scores_at_a_later_deal_the_points_and_the_end_are_compared_too():
    text = as_xml(THREE_HANDS, owari="218,0,272,0,261,0,250,0").replace("237,263,250", "236,264,250")
    text = text.replace("<AGARI", '<AGARI ten="40,1400,0"', 1)
    assert [note.partition(":")[0] for note in imported_from(text).game.notes] == ["E1", "E2", "End"]
    assert scores(text) == AFTER_THREE


@pytest.mark.parametrize("format", WRITERS)
def test_a_log_that_starts_in_mid_game_resumes(format):
    table = {"round": "S2", "honba": 2, "sticks": 2, "scores": (30000, 20000, 24000, 24000)}
    text = WRITERS[format](game(hand("~6 D<2s D:hora", (-600, -900, -600, 4100), D=READY, **table)))
    assert "\nresume round:S2 honba:2 sticks:2 A:30000 B:20000 C:24000 D:24000\n" in imported_from(text).text
    assert scores(text) == {"A": 29400, "B": 19100, "C": 23400, "D": 28100}


def test_missing_hands_are_resumed_past():
    later = hand(TSUMO, (-700, 1500, -400, -400), round="S1", scores=(40000, 20000, 20000, 20000), B=READY)
    found = imported_from(as_mjai(THREE_HANDS + later))
    assert found.game.notes == ["S1: The log goes on here, and not where the last hand leads."]
    assert found.game.state.scores == (39300, 21500, 19600, 19600)


def test_the_first_dealer_is_named_first():
    events = game(hand("~5 C<2s C:hora", (-300, -500, 1100, -300), round="E2", C=READY))
    events[1]["kyoku"] = 1
    assert list(scores(as_mjai(events)).items()) == [("B", 24500), ("C", 26100), ("D", 24700), ("A", 24700)]
    assert imported_from(as_mjai(events)).game.notes == []


def test_a_game_that_goes_on_below_zero_has_no_busting():
    first = hand(TSUMO, scores=(0, 50000, 25000, 25000), B=READY)
    second = hand("~5 C<2s C:hora", round="E2", scores=(-500, 51100, 24700, 24700), C=READY)
    found = imported_from(as_mjai(game(first, second)))
    assert (found.text.split("\n")[0], found.game.damage, len(found.game.deals)) == (
        "game rules:tenhou busting:off",
        "",
        2,
    )


def test_sticks_left_at_the_end_go_to_first_place():
    draw = hand("~69 B<9p B:reach B>9p :ryukyoku", (-1000, 3000, -1000, -1000), B=READY)
    assert scores(as_mjai(game(draw)))["B"] == 27000
    assert scores(as_mjai([*game(draw), {"type": "end_game"}]))["B"] == 28000


def test_a_hand_taken_from_a_finished_game_does_not_end_it():
    found = imported_from(as_tenhou6(THREE_HANDS, sc=[40000, 50, 30000, 10, 20000, -20, 10000, -40]))
    assert (found.game.state.finished, len(found.game.notes)) == (False, 1)


@pytest.mark.parametrize(
    ("results", "words", "notes"),
    [
        ((-28.2, 37.2, 6.1, -15.1), "", 0),
        ((-28, 37, 6, -15), " round-results:on", 0),
        ((-18.2, 27.2, 1.1, -10.1), " return:30000 uma:10,5", 0),
        ((-30.2, 33.2, 5.1, -8.1), " return:27000 uma:25,6", 0),
        ((-28.2, 38.2, 6.1, -15.1), "", 1),
    ],
)
def test_the_uma_is_one_that_fits_the_results(results, words, notes):
    pairs = zip(AFTER_THREE.values(), results, strict=True)
    found = imported_from(as_xml(THREE_HANDS, owari=",".join(f"{score // 100},{each}" for score, each in pairs)))
    assert (found.text.split("\n")[0], len(found.game.notes)) == ("game rules:tenhou length:hanchan" + words, notes)


@pytest.mark.parametrize(("paid", "rules"), [(32000, "tenhou"), (64000, "majsoul"), (12000, "tenhou")])
def test_a_yakuman_tells_which_platform_an_mjai_log_is_from(paid, rules):
    events = game(hand("~4 A=5z B:hora", (-paid, paid, 0, 0), B=SINGLE_WAIT))
    assert imported_from(as_mjai(events)).game.rules.name == rules


def test_what_a_hand_could_not_be_played_without_is_an_option():
    robbed = hand("~4 A<4z A:ankan:4444z B:hora", A="258p369s1234445z", B="19m19p19s1235677z")
    assert scores(as_mjai(game(robbed)))["B"] == 57000
    waiting = {"B": "123m456m789m34s55p", "C": "123p456p789p34s55m", "D": "234m678m234p34s66p"}
    assert scores(as_mjai(game(hand("~4 A=2s B:hora C:hora D:hora", **waiting))))["A"] == 25000 - 7700 - 3900 - 7700


def test_a_hand_that_cannot_win_ends_the_game_there():
    found = imported_from(as_mjai(THREE_HANDS + hand("~6 A=1z B:hora", round="E3", scores=tuple(AFTER_THREE.values()))))
    assert found.game.damage.startswith("E3: ")
    assert dict(zip("ABCD", replay(found.text).state.scores, strict=True)) == AFTER_THREE


@pytest.mark.parametrize(
    ("given_names", "mended"),
    [
        (["Ann Lee", "[x]", "(^_^)", "a,b:c"], "Ann_Lee x ^_^ a_b_c"),
        (["NoName", "NoName", "noname", "NoName-2"], "NoName NoName-3 noname-4 NoName-2"),
        (["draw", "END", "resume", "流局"], "draw-2 END-2 resume-2 流局-2"),
        (["", "A", "()", "\u200b"], "A A-2 C D"),
        (["123m", "東", "riichi", "👨‍👩‍👧"], "123m 東 riichi 👨‍👩‍👧"),
        (["群青日和＠", "12345678901", "a\x1b[31m", '"Q"'], "群青日和 123456789_01 a_31m Q"),
        (["a b", "a_b", "Ａ", "x" * 5000], f"a_b-2 a_b A {'x' * 40}"),
    ],
)
def test_names_that_a_game_file_cannot_hold_are_mended(given_names, mended):
    found = scores(as_xml([{"type": "start_game", "names": given_names}, *THREE_HANDS[1:]]))
    assert (" ".join(found), list(found.values())) == (mended, list(AFTER_THREE.values()))


WORDS = [*rules_named("riichi").vocabulary.spellings(), *replay("game\nplayers A B C D").kinds, "round", "sticks"]
PARTS = st.sampled_from([*"aA1東🀄 \t,:=>#@+-()[]\"';“”、。\\ßİ\u200d\u0301\ufe0f\u202e\ud800", "5m", "3han", "12345"])
NAMES = st.sampled_from(WORDS) | st.lists(PARTS, max_size=4).map("".join) | st.text(max_size=6)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(NAMES, min_size=4, max_size=4))
def test_no_name_changes_a_score(names):
    def played(players):
        events = every_kind_of_line(players)
        for each in [each for each in events if each["type"] == "start_kyoku"][1:]:
            del each["scores"]
        return scores("".join(json.dumps(each) + "\n" for each in events))

    found = played(names)
    assert list(found.values()) == [105700, 118400, 79000, 96900]
    assert len(set(map(player_key, found))) == 4
