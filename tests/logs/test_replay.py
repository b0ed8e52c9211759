"""One hand, written in each riichi format, comes to one line of notation."""

import pytest

from tests.logs.support import READY, game, hand, written
from tests.logs.writers import WRITERS

WAITS = "123456p34789s11z"  # READY, as it is written back
KONG = "123p34789s11155z"
ORPHANS = "19m19p19s1235677z"
DRAGONS = "23p99s5566z777z12m"
THREE = {"scores": (35000,) * 3}
NAGASHI = "A=1z B=8p C=8p D=8p " * 17 + "A=9p B=8p"

# fmt: off
HANDS = [
    ("~5 B<2s B:hora", {"B": READY}, f"B {WAITS} +2s tsumo ind:9m"),
    ("~4 A=0s B:hora", {"B": READY}, f"B {WAITS} +0s from:A ind:9m"),
    # The first turn
    ("A<2s A:hora", {"A": READY}, f"A {WAITS} +2s tsumo tenhou ind:9m"),
    ("~1 B<2s B:hora", {"B": READY}, f"B {WAITS} +2s tsumo chiihou ind:9m"),
    ("A=2s C:hora", {"C": READY}, f"C {WAITS} +2s from:A renhou ind:9m"),
    ("A<1z A:ankan:1111z A=8p B<2s B:hora", {"A": KONG, "B": READY}, f"B {WAITS} +2s tsumo ind:9m"),
    # Riichi
    ("A<9p A:reach A>9p B=2s A:hora", {"A": READY, "ura": "3z4z"},
     f"A {WAITS} +2s from:B double-riichi ippatsu ind:9m uraind:3z"),
    ("A=1z C:pon:11z C>1p D<9p D:reach D>9p ~3 D<2s D:hora", {"C": KONG, "D": READY},
     f"D {WAITS} +2s tsumo riichi ippatsu ind:9m"),
    ("~4 A<9p A:reach A>9p ~4 B=2s A:hora", {"A": READY}, f"A {WAITS} +2s from:B riichi ind:9m"),
    ("~4 A<9p A:reach A>9p B=1z C:pon:11z C>1p D=2s A:hora", {"A": READY, "C": KONG},
     f"A {WAITS} +2s from:D riichi ind:9m"),
    ("~4 A<9p A:reach A>9p B<2s B:reach B>2s C:hora", {"C": READY, "ura": "1z"},
     f"C {WAITS} +2s from:B ind:9m riichi:A"),
    # Kongs
    ("~4 A<1z A:ankan:1111z :dora:2p A<2s A:hora", {"A": KONG},
     "A 123p34789s55z (1111z) +2s tsumo rinshan ind:9m2p"),
    ("~5 B=1z A:daiminkan:111z A<2s A:hora", {"A": KONG}, "A 123p34789s55z [1111z] +2s tsumo rinshan ind:9m"),
    ("A=5s B:pon:55s B>1z C<9p C:reach C>9p ~2 B<0s B:kakan:0555s C:hora", {"B": "258p55s12344567z", "C": READY},
     f"C {WAITS} +0s from:B riichi ippatsu chankan ind:9m"),
    ("A=5s B:pon:05s B>1z ~3 B<5s B:kakan:5055s B=8p ~1 D=1p B:hora", {"B": "23456789p05s122z"},
     "B 23456789p22z [055s+5s] +1p from:D ind:9m"),
    ("~4 A<4z A:ankan:4444z B:hora", {"A": "258p369s1234445z", "B": ORPHANS},
     "B 19m19p19s1235677z +4z from:A chankan:concealed ind:9m"),
    ("A=2s B:chi:34s B>1z ~3 B<1z B:hora", {"B": READY}, "B 123456p789s1z [234s] +1z tsumo ind:9m"),
    # The end of the wall
    ("~69 B<2s B:hora", {"B": READY}, f"B {WAITS} +2s tsumo haitei ind:9m"),
    ("~68 A<2s A:hora", {"A": READY}, f"A {WAITS} +2s tsumo ind:9m"),
    ("~69 B=2s D:hora", {"D": READY}, f"D {WAITS} +2s from:B houtei ind:9m"),
    ("~68 A<1z A:ankan:1111z A<2s A:hora", {"A": KONG}, "A 123p34789s55z (1111z) +2s tsumo rinshan ind:9m"),
    ("~54 A<2s A:hora", {"A": READY, **THREE}, f"A {WAITS} +2s tsumo haitei ind:9m"),
    # Norths
    ("A<4z A:kita A<2s A:hora", {"A": READY, **THREE}, f"A {WAITS} +2s tsumo rinshan kita:1 ind:9m"),
    ("~3 A<4z A:kita B:hora", {"B": ORPHANS, **THREE}, "B 19m19p19s1235677z +4z from:A ind:9m"),
    ("~3 A<9p A:reach A>9p B<4z B:kita B=2s A:hora", {"A": READY, **THREE}, f"A {WAITS} +2s from:B riichi ind:9m"),
    # Several players
    ("~6 C=2s B:hora D:hora", {"B": READY, "D": READY},
     f"D {WAITS} +2s from:C ind:9m / also B {WAITS} +2s from:C ind:9m"),
    ("A=7z B:pon:77z B>1m C=5z B:pon:55z B>2m ~1 D=6z B:pon:66z B>7z C=1p B:hora", {"B": DRAGONS},
     "B 23p99s [777z] [555z] [666z] +1p from:C ind:9m pao:D"),
    # A tile is discarded twice, and called the second time.
    ("A=1z ~3 A=1z C:pon:11z C>5z D=8p A=8p B=5z C:hora", {"C": "123p234789s1155z"},
     "C 123p234789s5z [111z] +5z from:B ind:9m"),
    ("A=1z ~3 A=1z B:pon:11z B>5z C=5z B:hora", {"B": "123p234789s1155z"},
     "B 123p234789s5z [111z] +5z from:C ind:9m"),
    ("A=2s C:pon:22s C>1z D=8p A=2s B:chi:34s B>1z C=1z B:hora", {"B": READY, "C": "258p22s12344567z"},
     "B 123456p789s1z [234s] +1z from:C ind:9m"),
    # No win
    ("~70 :ryukyoku", {}, "draw"),
    ("~70 :ryukyoku", {**dict.fromkeys("ABCD", READY), "ready": "ABCD"}, "draw tenpai:A,B,C,D"),
    ("~69 B<9p B:reach B>9p :ryukyoku", {**dict.fromkeys("ABCD", READY), "ready": "ABCD"},
     "draw tenpai:A,B,C,D riichi:B"),
    ("~1 B<9p :ryukyoku:kyushukyuhai", {}, "abort nine-terminals"),
    ("A=1z B=1z C=1z D=1z :ryukyoku:sufonrenta", {}, "abort four-winds"),
    (" ".join(f"{who}<9p {who}:reach {who}>9p" for who in "ABCD") + " :ryukyoku:suchareach", {},
     "abort four-riichi riichi:A,B,C,D"),
    ("A<1z A:ankan:1111z A<2z A:ankan:2222z A=8p B<3z B:ankan:3333z B<4z B:ankan:4444z B=8p :ryukyoku:sukaikan",
     {"A": "258p369s1112225z", "B": "258p369s3334445z"}, "abort four-kongs"),
    ("~4 A<2s A:reach A>2s :ryukyoku:sanchaho", dict.fromkeys("BCD", READY), "abort triple-ron"),
    ("~69 B=2s :ryukyoku:sanchaho", dict.fromkeys("ACD", READY), "abort triple-ron"),
]
# fmt: on


@pytest.mark.parametrize("format", WRITERS)
@pytest.mark.parametrize(("moves", "table", "line"), HANDS)
def test_a_hand_is_written_as_it_was_played(format, moves, table, line):
    assert written(WRITERS[format](game(hand(moves, **table)))) == line


@pytest.mark.parametrize("format", WRITERS)
def test_those_who_gain_at_a_draw_were_ready(format):
    events = game(hand("~70 :ryukyoku", (-1000, 3000, -1000, -1000), ready="B", B=READY, C=READY))
    assert written(WRITERS[format](events)) == "draw tenpai:B"


@pytest.mark.parametrize("format", WRITERS)
def test_nagashi_mangan_is_found_in_the_discards(format):
    events = game(hand(f"{NAGASHI} :ryukyoku:nagashimangan", (12000, -4000, -4000, -4000), ready="C", C=READY))
    assert written(WRITERS[format](events)) == "nagashi A tenpai:C"


def test_nagashi_mangan_that_the_game_does_not_pay_is_a_draw():
    assert written(WRITERS["mjai"](game(hand(f"{NAGASHI} :ryukyoku")))) == "draw"


def test_two_red_fives_of_a_suit_are_counted():
    events = game(hand("~5 B<2s B:hora", B="123p00p234789s34s"))
    assert written(WRITERS["mjai"](events)) == "B 12355p23344789s +2s tsumo aka:2 ind:9m"
