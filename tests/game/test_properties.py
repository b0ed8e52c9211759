import codecs
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from scorer import open_game
from scorer.game.replay import replay
from scorer.model.errors import GameError
from scorer.regions.registry import NAMES
from tests.game.support import text_of

RIICHI_LINES = [
    "{0} 2han 30fu from:{1} riichi:{2}",
    "{0} mangan tsumo riichi",
    "{0} yakuman tsumo pao:{1}",
    "{0} 1han 30fu from:{1} riichi\nalso {2} 3han 40fu from:{1} riichi",
    "{0} 1han 30fu from:{1}\nalso {2} 1han 30fu from:{1} riichi\nalso {3} haneman from:{1}",
    "draw tenpai:{0},{1} riichi:{2}",
    "draw tenpai:{0},{1},{2} riichi:{3}",
    "abort four-riichi",
    "nagashi {0} riichi:{1}",
    "chombo {0} riichi:{1}",
    "riichi {0}",
]
CHINESE_LINES = [
    "{0} as:plain tsumo",
    "{0} as:plain from:{1}",
    "{0} as:plain tsumo {1}:[2222p@{2}] horses:3m",
    "{0} 9fan tsumo",
    "{0} 9fan from:{1}",
    "{0} 1fan from:{1}\nalso {2} 2fan from:{1}",
    "draw {0}:(1111p)",
    "{0}:[3333s@{1}] {2}:(4444s)",
    "{0} 1fan gangpao from:{1}",
    "{0}:ankan {1}:kan@{2}",
    "ready {0} 2fan\ndraw tenpai:{1}",
    "{0} 7 from:{1},{2}",
    "hand {0}:+5 {1}:-1 {2}:-4",
    "chombo {0} chombo-to:players",
]


@st.composite
def games(draw, last="end"):
    """Random lines, less those that the game refuses."""
    rules = draw(st.sampled_from(NAMES))
    if "uma" in replay(text_of(f"rules:{rules}")).rules.options:
        forms, options = RIICHI_LINES, ["", "length:east", "multi-ron-bonus:each", "ties:shared", "start:3000"]
    else:
        forms, options = CHINESE_LINES, ["", "stake:0.333", "start:20"]
    text = text_of(f"rules:{rules} {draw(st.sampled_from(options))}")
    line = st.tuples(st.sampled_from([*forms, "draw", "adjust {0}:-7.5 {1}:7.5"]), st.permutations("ABCD"))
    for form, names in [*draw(st.lists(line, min_size=4, max_size=14)), (last, "")]:
        with suppress(GameError):
            replay(longer := text + form.format(*names) + "\n")
            text = longer
    return text


@given(games())
def test_scores_and_sticks_come_to_the_starting_total(text):
    game = replay(text)
    states = [*(played.after for played in game.history), game.state]
    assert {sum(state.scores) + 1000 * game.flow.counters(state).sticks for state in states} == {
        sum(game.flow.start().scores)
    }


@given(
    st.lists(st.sampled_from(["", "  ", "# 备注", "draw  # 荒牌", "\t小红 1han 30fu tsumo "]), max_size=5),
    st.lists(st.sampled_from(["\n", "\r\n", "\r"]), min_size=7, max_size=7),
    st.booleans(),
    st.sampled_from(
        [
            (b"", "utf-8"),
            (b"", "gb18030"),
            (codecs.BOM_UTF8, "utf-8"),
            (codecs.BOM_UTF16_LE, "utf-16-le"),
            (codecs.BOM_UTF16_BE, "utf-16-be"),
        ]
    ),
    st.sampled_from(["draw", " 小红 满贯 自摸 # 好牌 ", "end", "adjust 小红:1 B:-1"]),
)
def test_add_then_undo_restores_every_byte(tmp_path_factory, lines, ends, is_ended, form, line):
    text = "".join(map(str.__add__, ["game", "players 小红 B C D", *lines], ends))
    before = form[0] + (text if is_ended else text.rstrip("\r\n")).encode(form[1])
    path = tmp_path_factory.getbasetemp() / "restored.txt"
    path.write_bytes(before)
    file = open_game(str(path))
    count = len(file.sheet().book.happenings)
    file.add(line)
    assert path.read_bytes().startswith(before)
    assert len(file.sheet().book.happenings) == count + 1
    assert (file.undo(), path.read_bytes()) == (line.strip(), before)


FIELDS = (
    "A B c also draw abort adjust ready kong hand 8 pig:A nagashi chombo end "
    "from:A from: riichi:B tenpai:none A:1 B:-1 mangan tsumo 1han"
)


@given(
    st.sampled_from(NAMES),
    st.lists(st.sampled_from([*FIELDS.split(), "A:(1111p)", "[123m@A]", "+5m", "as:plain", "]", ":", '"']), max_size=5),
)
def test_any_line_is_played_or_refused(rules, fields):
    try:
        assert len(replay(text_of(f"rules:{rules}", " ".join(fields))).history) == bool(fields)
    except GameError as error:
        assert error.line == 3
