"""The PATTERNS, REQUIREMENTS, OPTIONS and PAYMENTS here are run by test_regional_tables.py."""

from tests.support import cli, refusal

RULES = "harbin"


# fmt: off
PATTERNS = [
    ("jia", 2, "234p 666s 57s 11m [789m] +6s", "234p 666s 78s 11m [789m] +6s"),
    ("jia", 2, "56778p 999m 22s [345s] +6p", "56778p 999m 22s [345s] +9p"),
    ("jia", 2, "79p 999m 345s 22s [345m] +8p", "89p 999m 345s 22s [345m] +7p"),
    ("jia", 2, "35p 55s 999m 345s [345m] +1s tsumo bao:1s", "3455p 999m 345s [345m] +5p"),
    ("mobao", 2, "234p 666s 34s 11m [789m] +9p tsumo bao:9p", "234p 666s 34s 11m [789m] +2s tsumo bao:9p"),
    ("mobao", 2, "234p 666s 34s 11m [789m] +2s tsumo bao:2s", "234p 666s 34s 11m [789m] +2s ron bao:2s"),
    ("baozhongbao", 2, "234p 666s 34s 11m [789m] +5s tsumo bao:5s", "234p 666s 34s 11m [789m] +8s tsumo bao:8s"),
]
REQUIREMENTS = [
    ("a pung, a kong or a pair of red dragons", "234p 678s 34s 77z [789m] +5s", "234p 678s 34s 11m [789m] +5s"),
    ("a pung, a kong or a pair of red dragons", "234p 34s 11m [8888s] [789m] +5s", "234p 34s 11m [678s] [789m] +5s"),
    ("a chow", "234p 666s 33s 11m [888m] +3s", "222p 666s 33s 11m [888m] +3s"),
    ("a 1, a 9 or a red dragon", "222p 456s 23s 55m [678m] +1s", "222p 456s 23s 55m [678m] +4s"),
    ("a 1, a 9 or a red dragon", "777z 456s 23s 55m [678m] +4s", "777p 456s 23s 55m [678m] +4s"),
    ("at least two suits", "777z 456s 23s 55m [678s] +4s", "777z 456s 23s 55s [678s] +4s"),
    ("an open meld", "234p 789m 34s 11m [6666s] +5s", "234p 789m 34s 11m (6666s) +5s"),
    ("fewer than four melds", "345s 1m [234p] (6666s) [789m] +1m", "1m [345s] [234p] (6666s) [789m] +1m"),
    ("a ready declaration", "as:jia", "as:jia undeclared"),
]
OPTIONS = [
    ("stake", "0.5", "as:plain from:N", (-1, 6, -1, -4), (-0.5, 3, -0.5, -2)),
    ("base-discarder", 3, "as:jia from:N", (-2, 12, -2, -8), (-2, 10, -2, -6)),
    ("base-closed", 6, "as:plain from:N closed:E,N", (-4, 9, -1, -4), (-6, 13, -1, -6)),
    ("base-self-draw", 3, "as:plain tsumo closed:E", (-4, 8, -2, -2), (-4, 10, -3, -3)),
    ("base-other", 0, "as:plain from:N", (-1, 6, -1, -4), (0, 4, 0, -4)),
    ("red-wins", "on", "234p 666s 35s 11m [789m] +7z tsumo", "not-a-win", (-8, 24, -8, -8)),
    ("red-wins", "on", "234p 666s 35s 11m [789m] +7z ron", "not-a-win", "not-a-win"),
    ("red-wins", "on", "234p 666s 345s 7z [789m] +7z tsumo", (-2, 6, -2, -2), (-4, 12, -4, -4)),
    ("big-wind", "on", "234p 666s 23s 11m [789m] +6s tsumo", "not-a-win", (-4, 12, -4, -4)),
    ("big-wind", "on", "234p 789m 13s 11m [666s] +6s tsumo", "not-a-win", (-8, 24, -8, -8)),
    ("big-wind", "on", "234p 666s 45s 11m [789m] +6s tsumo", (-2, 6, -2, -2), (-4, 12, -4, -4)),
    ("big-wind", "on", "234p 666s 23s 11m [789m] +6s ron", "not-a-win", "not-a-win"),
    ("big-wind", "on", "234p 666s 23s 11m [789m] +1m tsumo", "not-a-win", "not-a-win"),
    ("big-wind", "on", "234p 66s 123s 11m [789m] +6s tsumo", (-2, 6, -2, -2), (-2, 6, -2, -2)),
    ("discarder-pays-all", "on", "as:jia from:N closed:E", (-8, 18, -2, -8), (0, 18, 0, -18)),
    ("discarder-pays-all", "on", "as:jia from:N ready:N", (-2, 6, -2, -2), (-2, 6, -2, -2)),
]
PAYMENTS = [
    ("as:plain from:E closed:E,W", (-4, 9, -4, -1)),
    ("as:plain from:E ready:W", (-4, 6, -1, -1)),
    ("as:plain tsumo dealer ready:S closed:W", (8, -2, -4, -2)),
    ("as:mobao", (-4, 12, -4, -4)),
    ("as:baozhongbao", (-8, 24, -8, -8)),
    ("as:夹,摸宝,宝中宝", (-16, 48, -16, -16)),
    ("234p 666s 34s 11m [789m@N] +5s chankan from:E", (-4, 6, -1, -1)),
    ("234p 34s 11m (6666s) [789m] +5s rinshan W:(8888p)", (-2, 6, -2, -2)),
    # The treasure wins as itself, so jia is not judged on the 6p that it might have been.
    ("56778p 999m 22s [345s] +9p tsumo bao:9p", (-8, 24, -8, -8)),
    # As itself it would leave no terminal: it stands for 1s, and is only mobao.
    ("222p 456s 23s 55m [678m] +4s tsumo bao:4s", (-4, 12, -4, -4)),
    # Its own kind is not the terminal that the hand lacks.
    ("222p 456s 34s 55m [678m] +9p tsumo bao:9p", "not-allowed"),
    # The only wait is a fifth 4s.
    ("123p 35s 11m (4444s) [789m] +9p tsumo bao:9p", "not-a-win"),
    ("1133m 5577p 2299s 7z +7z", "not-a-win"),
    ("234p 666s 34s 55z [789m] +5s", "tile-not-in-set"),
    ("234p 666s 34s 11m [789m] +5s bao:1z", "tile-not-in-set"),
    ("234p 789m 34s 11m [666s] +5s bao:6s", "conflict"),
    ("345s 1m [678s] [666p] [456s] +1m bao:6s", (-1, 6, -4, -1)),
    ("11m 99p [678s] [567s] [456s] +1m bao:6s", "conflict"),
    ("as:mobao ron", "conflict"),
    ("as:plain ready:E closed:E", "conflict"),
    ("as:plain closed:S", "conflict"),
    ("as:plain closed:N N:[2222p@E]", "conflict"),
    ("as:plain closed:N N:(2222p)", (-1, 9, -4, -4)),
    ("as:plain passed", "furiten"),
    ("as:plain wild:5m", "unknown-word"),
]
# fmt: on


def test_a_refusal_names_every_requirement_missed():
    message = refusal("222p 555p 888p 33p 66p +6p undeclared", RULES).message
    assert message.endswith("a chow; a 1, a 9 or a red dragon; at least two suits; an open meld; a ready declaration.")


def test_the_breakdown_works_out_each_payer():
    shown = cli("as:jia from:W closed:N stake:5 rules:harbin").stdout
    assert "base 4 as the discarder × 2, × stake 5" in shown
    assert "base 4 with no open meld × 2, × stake 5" in shown
