"""The shape of the code."""

import pytest

from scorer.notation import grammar, parser
from scorer.regions.registry import all_rules
from scorer.text.language import LANGUAGES, speaking
from tests.support import refusal


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_need_can_be_put_in_words(lang):
    with speaking(lang):
        needs = [str(need) for rules in all_rules() for each in rules.scoring.PATTERNS for need in each.needs]
    assert len(set(needs)) > 80
    assert [need for need in needs if not need or "{" in need] == []


def test_a_remembered_verdict_gives_each_line_its_own_fields_and_columns():
    assert parser.parse("12m [111z@W] +3m ron riichi").tiles == (0, 1)
    assert parser.parse("  4567p   [555z@N] +3s tsumo haitei").tiles == (12, 13, 14, 15)
    assert [refusal(line).column for line in ("1m [111z@X]", "1m2m   [111z@X]")] == [9, 13]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    grammar.load("hand")
    (path,) = (tmp_path / "scorer").iterdir()
    return path


def test_a_damaged_grammar_cache_is_rebuilt(cache):
    cache.write_bytes(b"not a pickle")
    assert grammar.load("hand").parse("12m").data == "line"
    assert cache.read_bytes() != b"not a pickle"


def test_the_grammar_cache_is_in_a_folder_that_only_its_user_can_write(cache):
    assert cache.parent.stat().st_mode & 0o077 == 0


def test_a_home_that_is_no_folder_gives_no_cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(grammar, "user_cache_dir", lambda *_, **__: "~/.cache/scorer")
    assert grammar.load("hand").parse("12m").data == "line"
    assert list(tmp_path.iterdir()) == []
