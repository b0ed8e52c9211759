"""Whatever the product prints can be typed back, and no text makes the reader fail."""

import re
import shutil

import opencc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scorer
from scorer.game.replay import replay
from scorer.inputs.speech import lexicon
from scorer.inputs.speech.choice import hear
from scorer.inputs.speech.folding import folded
from scorer.inputs.speech.lexicon import FOLDER, Lexicon, lexicon_of, section
from scorer.inputs.speech.scene import Scene
from scorer.model.errors import GameError, HandError
from scorer.regions.registry import rules_named
from scorer.report.breakdown import headline
from scorer.rules.patterns import name_key
from scorer.study.answer_reader import answer_lexicon, read_answer
from scorer.text.display import WIND_NAMES, seat_name
from scorer.text.language import LANGUAGES, local_name, speaking, tr
from tests.support import HAND_RULES

WORDS = sorted(lexicon_of(rules_named("riichi"), True).words.meanings)
PIECES = st.sampled_from([*WORDS, *["Ann", "老王", "123m", "5万", "3900", "2", "三十", " ", ",", "+", "[", "]"] * 40])


def notation(text, rules):
    return hear(text, Scene(rules), lambda lines: None).lines[0]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", HAND_RULES)
def test_each_patterns_name_is_read(name, lang):
    rules = rules_named(name)
    for pattern in rules.patterns.values():
        with speaking(lang):
            printed = local_name(pattern.names)
        read = notation(printed, rules)
        words = rules.vocabulary.say_all(read.split())
        # One that a word decides may come back as that word.
        assert read == f"as:{pattern.id}" or (pattern.spoken and len(words.said) > 1), (printed, read)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("seat", "letter"), list(enumerate("ESWN")))
def test_seats_and_rounds_are_read(lang, seat, letter):
    rules = rules_named("riichi")
    with speaking(lang):
        who, wind = seat_name(seat), local_name(WIND_NAMES[seat])
        printed = {
            who: f"seat:{letter}",
            tr("{seat} won", seat=who): f"seat:{letter}",
            tr("{seat} discarded", seat=who): f"from:{letter}",
            tr("{wind} round", wind=wind): f"round:{letter}",
        }
    assert {text: notation(f"mangan, {text}", rules).removeprefix("mangan ") for text in printed} == printed


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("hand", ["3han 30fu", "4han 40fu", "6han", "baiman", "2yakuman", "8fan rules:mcr"])
def test_a_printed_value_is_read(lang, hand):
    result = scorer.score(hand)
    with speaking(lang):
        printed = headline(result) if result.rules == "riichi" else str(result.account.worth)
    assert scorer.score(printed, result.rules).deltas == result.deltas


@pytest.mark.parametrize("config", ["s2tw", "s2hk"])
def test_chinese_words_are_read_in_traditional_characters(config):
    convert = opencc.OpenCC(config).convert
    words = re.findall("[一-鿿]+", "".join(path.read_text("utf-8") for path in FOLDER.glob("*zh.toml")))
    assert [word for word in words if folded(convert(word).replace("鬍", "胡")) != folded(word)] == []


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(PIECES, max_size=7).map("".join) | st.text(max_size=30), st.sampled_from(HAND_RULES))
def test_any_words_give_a_refusal_or_what_their_notation_gives(text, name):
    try:
        result = scorer.score(text, name)
    except HandError as refusal:
        assert refusal.message
    else:
        again = scorer.score(result.read_as or text, name)
        assert (again.deltas, again.read_as) == (result.deltas, None)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(PIECES, max_size=7).map(" ".join))
def test_any_words_in_a_game_give_a_refusal_or_what_their_notation_gives(text):
    start = "game\nplayers Ann 老王 C D\nC mangan from:D\n"
    try:
        game = replay(start + text)
    except GameError as refusal:
        assert refusal.line == 4
    else:
        again = replay(start + "\n".join(game.read_as.get(4, [text])))
        assert (again.state, again.read_as) == (game.state, {})


@pytest.mark.parametrize("piece", ["中", "一", "东家", "东家和", "ドラ1", "杠东", "1 ", "(", "east ", "了", "平", "庄"])
@pytest.mark.parametrize("size", [280, 850, 4000])
def test_a_long_line_is_refused(piece, size):
    with pytest.raises(HandError):
        scorer.score(piece * (size // len(piece.encode())) + "の")


@pytest.fixture
def add_words(tmp_path, monkeypatch):
    def forget():
        for cached in (lexicon._sections, lexicon._words_of_every_game, lexicon_of, answer_lexicon, read_answer):
            cached.cache_clear()

    def add(text):
        shutil.copytree(FOLDER, tmp_path / "words")
        (tmp_path / "words" / "xx.toml").write_text(text)
        monkeypatch.setattr(lexicon, "FOLDER", tmp_path / "words")
        forget()

    yield add
    forget()


def test_one_entry_works_in_a_hand_a_game_and_an_answer(add_words):
    add_words('[kinds]\nTSUMO = "selbst gezogen"')
    assert scorer.score("mangan selbst gezogen").read_as == "mangan tsumo"
    assert replay("game\nplayers A B C D\nB mangan selbst gezogen").read_as == {3: ("B mangan tsumo",)}
    assert [each.subject for each, _ in read_answer(rules_named("riichi"), "8000 selbst gezogen")[0].senses("how")] == [
        "tsumo"
    ]


@pytest.mark.parametrize("entry", ["[kinds]\nTSUMMO", "[WHO]\nlfet", "[CALL]\npong", "[loose]\nkogn", "[knids]\nRON"])
def test_a_misspelt_meaning_fails_at_load(add_words, entry):
    add_words(f'{entry} = "word"')
    with pytest.raises(LookupError, match=entry.split()[1]):
        lexicon_of(rules_named("riichi"), False)


@pytest.mark.parametrize("meaning", ["richi", "as:tanyaoo"])
def test_misspelt_slang_fails_at_load(meaning, monkeypatch):
    rules = rules_named("riichi")
    monkeypatch.setitem(rules.slang.sayings, meaning, "word")
    with pytest.raises(LookupError, match=meaning.removeprefix("as:")):
        Lexicon(rules, False)


def test_what_only_some_games_know_is_known_to_one():
    games = [lexicon_of(rules_named(name), True) for name in HAND_RULES]
    words = {*section("words"), *(key for key in section("denials") if key.isascii())}
    assert [word for word in words if not any(game.vocabulary.word_of(word) for game in games)] == []
    patterns = {name for game in games for name in game.by_name} | {"plain"}
    keyed = [*section("names"), *(key for key in section("denials") if not key.isascii())]
    assert [keys for keys in keyed if patterns.isdisjoint(map(name_key, keys.split("|")))] == []
    kinds = [kind for game in games for kind in game.rules.flow.lines]
    lines = {kind.keyword for kind in kinds} | {f"{kind.keyword}:{each}" for kind in kinds for each in kind.choices}
    assert {*section("EVENT"), *section("TALLY")} - lines == set()


def test_no_negation_or_numeral_is_chatter():
    meaningful = {*section("kinds")["NOT"], *section("kinds")["NOT_AFTER"], *"一二两三四五六七八九十百千万半双"}
    assert meaningful.isdisjoint(section("kinds")["CHATTER"])
