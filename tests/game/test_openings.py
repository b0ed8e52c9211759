"""Which files are games, and what may stand above the `game` line."""

import pytest

import scorer
from scorer.game.header import is_a_game


@pytest.mark.parametrize(
    ("text", "is_one"),
    [
        ("Game;Players must pay by Friday;Bank 1234", False),
        ("Players to call;to do on Monday", False),
        ("game;players Ann Ben Cho Dev", True),
        ("game;players Ann Ben Cho Dev;Bne mangan tsumo", True),
        ("game;player Ann Ben Cho Dev;Ben mangan tsumo", True),
        ("players Ann Ben Cho Dev;Cho haneman from:Ben;end", True),
    ],
)
def test_a_game_with_a_slip_is_a_game_and_a_note_is_not(text, is_one):
    assert is_a_game(text.split(";")) == is_one


def sheet_under(tmp_path, above):
    (tmp_path / "g.txt").write_text(f"{above}\ngame\nplayers Ann Ben Cho Dev\nCho mangan tsumo\n")
    return scorer.open_game(tmp_path / "g.txt").sheet()


@pytest.mark.parametrize("above", ["kirage:on", "uma 10-20", "Ann 8000", "Ann 3han 40fu tsumoo", "Ann mangan frm Ben"])
def test_a_setting_or_a_win_with_a_slip_is_no_title(tmp_path, above):
    with pytest.raises(scorer.GameError) as refused:
        sheet_under(tmp_path, above)
    assert refused.value.line == 1


@pytest.mark.parametrize("above", ["Ann is hosting", "Ann 2026", "table 2", "Tenhou night"])
def test_a_title_is_skipped(tmp_path, above):
    assert sheet_under(tmp_path, above).scores["Cho"] == 33000


FENCED = "# Friday\n\n```text\ngame rules:tenhou\nplayers A B C D\nB mangan tsumo\n{}```\n"


def test_a_game_in_a_markdown_fence_counts_and_grows_inside_it(tmp_path):
    (path := tmp_path / "friday.md").write_text(FENCED.format(""))
    scorer.open_game(path).add("end")
    assert path.read_text() == FENCED.format("end\n")
    assert scorer.standings(tmp_path)[0].total == 43
    assert (scorer.open_game(path).undo(), path.read_text()) == ("end", FENCED.format(""))


@pytest.mark.parametrize("guide", ["Write it so:\n{}", "{}That is all.", "{}Then:\n```\nscorer game show\n```"])
def test_a_guide_with_a_game_in_it_is_no_game(guide):
    assert not is_a_game(guide.format(FENCED.format("end\n")).splitlines())
