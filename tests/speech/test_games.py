"""A line of a game as it is said."""

import pytest

import scorer
from scorer.game.replay import replay
from scorer.model.errors import GameError
from tests.support import cli

ENGLISH, CHINESE, JAPANESE = "Ann Ben Dora Ron", "老胡 小东 白姐 我", "田中 佐藤 中村 南"


def played(players, lines, rules="riichi"):
    return replay(f"game rules:{rules}\nplayers {players}\n" + lines.replace(" | ", "\n"))


@pytest.mark.parametrize(
    ("players", "said", "notation"),
    [
        (ENGLISH, "Dora deals in to Ann 7700", "Ann points:7700 from:Dora"),
        (ENGLISH, "Dora riichi pinfu off Ron", "Dora as:pinfu riichi from:Ron"),
        (ENGLISH, "double ron off Ann: Ben 3900, Ron 8000", "Ben points:3900 from:Ann | also Ron points:8000 from:Ann"),
        (ENGLISH, "tenpai: Ann, Dora", "draw tenpai:Ann,Dora"),
        (ENGLISH, "correction: Ann pays Ben 1000", "adjust Ann:-1000 Ben:+1000"),
        (CHINESE, "老胡胡了，小东点炮，满贯", "老胡 mangan from:小东"),
        (CHINESE, "白姐给我点炮 跳满", "我 haneman from:白姐"),
        (CHINESE, "流局 老胡和小东听牌", "draw tenpai:老胡,小东"),
        (CHINESE, "小东 mangan from:老胡 | 白姐也胡 2000", "also 白姐 points:2000 from:老胡"),
        (CHINESE, "小东 mangan tsumo | 庄家自摸满贯", "小东 mangan tsumo"),
        (JAPANESE, "佐藤さんが田中さんに親満放銃", "田中 mangan from:佐藤"),
        (JAPANESE, "佐藤が南に跳満直撃", "佐藤 haneman ron from:南"),
        (JAPANESE, "東1局 中村 南家から満貫", "中村 mangan from:佐藤"),
        (JAPANESE, "佐藤だけノーテン", "draw tenpai:田中,中村,南"),
        (JAPANESE, "流局。田中以外テンパイ", "draw tenpai:佐藤,中村,南"),
        (ENGLISH, "draw, all tenpai except Ann", "draw tenpai:Ben,Dora,Ron"),
        (JAPANESE, "流局 九種九牌", "abort nine-terminals"),
    ],
)
def test_it_is_read_as(players, said, notation):
    assert " | ".join([*played(players, said).read_as.values()][-1]) == notation


@pytest.mark.parametrize(
    ("players", "said", "cause"),
    [
        (ENGLISH, "Ann pays Ben 3900", "`adjust Ann:-3900 Ben:+3900` or as `Ben points:3900 from:Ann`"),
        (ENGLISH, "Ben Dora mangan tsumo", "Two names"),
        (ENGLISH, "Ben wins 8000 off Ann, 2 honba", "The sheet has `honba:0`"),
        (ENGLISH, "I win 3900 from Dora", "`I` is not one of the players"),
        (ENGLISH, "Ben wagers 3900 to Dora", "`wagers` is not understood"),
        (CHINESE, "小东点炮 满贯", "Say who won"),
        (CHINESE, "小东没听牌", "Say of whom"),
        (CHINESE, "老胡点炮胡小东 满贯", "or as"),
        (JAPANESE, "佐藤が田中から親満", "two different seats"),
        (CHINESE, "南2局 小东 满贯自摸", "The sheet has `round:E`"),
        (JAPANESE, "佐藤が田中から満貫 | ダブロン 中村が田中から満貫", "`also 中村 mangan from:田中`"),
    ],
)
def test_a_doubt_is_refused_with_its_cause(players, said, cause):
    with pytest.raises(GameError) as refused:
        played(players, said)
    assert cause in refused.value.message


@pytest.mark.parametrize(
    ("rules", "said", "notation"),
    [
        ("sichuan", "小东暗杠九条", "小东:ankan:9999s"),
        ("sichuan", "老胡点杠给白姐二筒", "白姐:kan:2222p@老胡"),
        ("sichuan", "小东自摸两番 | 白姐也胡了 龙七对 老胡点炮", "白姐 as:qidui,gen from:老胡"),
        ("sichuan", "白姐有叫 清一色", "ready 白姐 as:qingyise"),
        ("sichuan", "流局 白姐有叫 小东花猪", "draw tenpai:白姐 pig:小东"),
        ("hongkong", "小东出銃俾白姐 四番", "白姐 4fan from:小东"),
        ("taiwan", "小东放槍 白姐胡 三台", "白姐 3tai from:小东"),
        ("pad", "小东自摸八分", "小东 8 tsumo"),
        ("pad", "老胡给白姐12", "白姐 12 from:老胡"),
    ],
)
def test_other_games_have_lines_of_their_own(rules, said, notation):
    assert [*played(CHINESE, said, rules).read_as.values()][-1] == (notation,)


@pytest.mark.parametrize(
    ("rules", "said", "notation"),
    [
        ("tuidaohu", "小东自摸 白姐暗杠东风 暗杠五条", "小东 白姐:ankan:1111z 白姐:ankan:5555s as:plain tsumo"),
        ("tuidaohu", "白姐暗杠东风 小东自摸 暗杠五条", "小东 白姐:ankan:1111z ankan:5555s as:plain tsumo"),
        ("tuidaohu", "小东七对自摸，买马三条", "小东 as:qidui tsumo horses:3s"),
        ("changchun", "小东自摸 白姐暗杠东风 中发白蛋", "小东 白姐:ankan:1111z 白姐:egg:765z as:plain tsumo"),
        ("changchun", "小东自摸 白姐中发白蛋", "小东 白姐:egg:765z as:plain tsumo"),
    ],
)
def test_a_meld_is_its_subjects(rules, said, notation):
    assert played(CHINESE, said, rules).read_as[3] == (notation,)


@pytest.mark.parametrize(
    ("rules", "said", "cause"),
    [
        ("tuidaohu", "七对，庄家买马三条", "Say who won"),
        ("tuidaohu", "庄家买马三条，七对自摸", "Say who won"),
        ("tuidaohu", "七对自摸 白姐 买马三条", "Say who won"),
        ("tuidaohu", "自摸，白姐暗杠五条", "Say who won"),
        ("tuidaohu", "小东自摸 白姐暗杠东风 老胡点杠五条", "or as"),
        ("tuidaohu", "小东自摸 老胡点杠给白姐五条 暗杠东风", "or as"),
        ("harbin", "自摸夹，白姐宝是九筒", "Say who won"),
        ("changchun", "小东胡了 白姐点炮 暗杠五条", "or as"),
        ("riichi", "満貫ツモ 白姐リーチ", "Say who won"),
    ],
)
def test_what_another_player_did_is_not_the_winners(rules, said, cause):
    with pytest.raises(GameError) as refused:
        played(CHINESE, said, rules)
    assert cause in refused.value.message


def test_the_file_keeps_the_notation_with_what_was_said(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(start := f"game rules:riichi\nplayers {ENGLISH}\n")
    game = scorer.open_game(path)
    assert game.add("Ben rons Ann for 3900").to_dict()["read_as"] == "Ben points:3900 ron from:Ann"
    assert path.read_text() == start + "Ben points:3900 ron from:Ann  # Ben rons Ann for 3900\n"
    game.undo()
    assert path.read_text() == start


def test_the_prompt_is_brief_until_asked(tmp_path):
    def play(typed):
        return cli("game", "play", str(tmp_path / "game.txt"), *ENGLISH.split(), stdin=typed).stdout

    brief = play("Ben mentanpin off Ann\n")
    assert "Read as: Ben as:tanyao,pinfu riichi from:Ann" in brief
    assert "Ann → Ben  3,900" in brief
    assert "Base points" not in brief
    assert "Base points" in play("why\n")
