"""Who did what, as clauses tell it: subjects that carry on, passives, groups, and what is said in passing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.game.replay import replay
from scorer.inputs.speech.choice import Unheard, hear
from scorer.inputs.speech.scene import Scene
from scorer.model.errors import GameError
from scorer.model.hand import Meld
from scorer.regions.registry import rules_named

CHINESE, ENGLISH, JAPANESE = "阿红 大伟 老钟 小林", "Ann Ben Cho Dev", "田中 佐藤 鈴木 高橋"


def read(rules, said):
    players = ENGLISH if said.isascii() else JAPANESE if any(each in said for each in JAPANESE.split()) else CHINESE
    game = replay(f"game rules:{rules}\nplayers {players}\n" + said.replace(" | ", "\n"))
    assert not game.faults
    return " | ".join([*game.read_as.values()][-1])


def rows(text):
    return [tuple(map(str.strip, row.replace(" ", "=>", 1).split("=>"))) for row in text.strip().splitlines()]


READ = """
harbin 老钟打的五万让小林给胡了，卡五万 => 小林 as:jia from:老钟
harbin 大伟点炮，老钟胡的夹，点炮的听了，另外两家都没开门 => 老钟 as:jia from:大伟 ready:大伟 closed:阿红,小林
harbin 大伟放的炮，不过他报听了，小林平胡 => 小林 as:plain from:大伟 ready:大伟
harbin 老钟自摸，只有大伟开门了 => 老钟 as:plain tsumo closed:阿红,小林
harbin 老钟自摸，阿红开门了，大伟小林没有 => 老钟 as:plain tsumo closed:大伟,小林
harbin 没开门的老钟给阿红点炮了 => 阿红 as:plain from:老钟 closed:老钟
harbin 哎呀，小林终于摸到宝了，手气真好 => 小林 as:mobao tsumo
harbin 小林胡，老钟点的，不对，是大伟点的 => 小林 as:plain from:大伟
harbin 不是老钟点的，是大伟，小林夹胡 => 小林 as:jia from:大伟
harbin 老钟点了个黑炮，小林夹胡 => 小林 as:jia from:老钟
harbin 牌摸完了，谁也没胡 => draw
harbin 大伟看错牌就推了，诈胡，赔三家 => chombo 大伟
harbin 大伟诈胡，每家赔十分 => chombo 大伟 chombo:10 chombo-to:players
harbin 大伟微信转给阿红五十块 => paid 大伟 阿红 50
harbin 老钟交了30块台费 => paid 老钟 table 30
harbin 台费每人5块 => fee 阿红:5 | fee 大伟:5 | fee 老钟:5 | fee 小林:5
harbin 记错了，大伟多给了老钟4分，退回去 => adjust 老钟:-4 大伟:+4
harbin 今晚老钟赢30，大伟输12，阿红输18，小林不输不赢 => net 老钟:+30 大伟:-12 阿红:-18 小林:0
changchun 老钟下了个幺蛋 => 老钟:egg
changchun 老钟下蛋，中发白 => 老钟:egg:765z
changchun 老钟:egg | 老钟往蛋上补了两张 => 老钟:egg+2
changchun 大伟杠了小林打的五万 => 大伟:kan:5555m@小林
changchun 大伟那张六万叫小林给杠走了 => 小林:kan:6666m@大伟
changchun 大伟站立夹胡，小林点炮，小林没听包三家 => 大伟 as:menqing,jia from:小林
tongxiang 老钟大吊，没花没龙，小林放冲 => 老钟 as:dadiao,wuhun,wuhua-dadiao flowers:0 from:小林
tongxiang 老钟飘了两个财神，骰子两个三 => 老钟 as:baotou piao:2 dice:3,3
tongxiang draw | 上把黄庄，这把老钟没财神自摸 => 老钟 as:wuhun tsumo has:after-draw
jipinghu 大伟出銃俾小林，混一色有紅中 => 小林 as:hunyise,dragon from:大伟
jipinghu 小林十二张落地，阿红喂的 => 小林:twelve@阿红
jipinghu 老钟杠上开花，杠是大伟放的，鸡胡 => 老钟 as:jihu rinshan pao:大伟
jipinghu 阿红一炮双响，大伟鸡胡，老钟平胡 => 大伟 as:jihu from:阿红 | also 老钟 as:pinghu from:阿红
tuidaohu 大伟放了个杠给老钟 => 老钟:kan@大伟
tuidaohu 老钟下雨了，暗杠 => 老钟:ankan
tuidaohu 老钟暗杠，又暗杠 => 老钟:ankan 老钟:ankan
tuidaohu 大伟碰了五万，后来自己摸到杠了 => 大伟:addkan:5555m
tuidaohu 大伟补杠被老钟抢了 => 老钟 as:plain chankan from:大伟
tuidaohu 大伟七对自摸，庄家买马三条 => 大伟 as:qidui tsumo horses:3s
tuidaohu 大伟自摸，中了两个马 => 大伟 as:plain tsumo hits:2
tuidaohu 大伟自摸，翻了两只马，二万六筒 => 大伟 as:plain tsumo birds:2m6p
jj 大伟胡老钟的，十六番，吃了阿红两口碰了小林一口 => 大伟 16fan from:老钟 fed:阿红,阿红,小林
jj 大伟自摸，连花一共十八番 => 大伟 18fan tsumo
sichuan 大伟自摸 一根 一杠 => 大伟 as:gen,gang tsumo
sichuan 流局，阿红有叫清一色，大伟有叫，小林花猪 => ready 阿红 as:qingyise | draw tenpai:大伟 pig:小林
tenhou Dev got ronned by Cho, 3900 => Cho points:3900 ron from:Dev
tenhou Cho dealt in to Ben for 3900 while in riichi => Ben points:3900 from:Cho riichi:Cho
tenhou Ben tsumo two thousand four thousand, finally => Ben points:2000/4000 tsumo
tenhou Ann and Ben were tenpai, the other two weren't => draw tenpai:Ann,Ben
tenhou Ben called ron on Cho but had no yaku, chombo => chombo Ben
tenhou Ben paid Cho 20 bucks => paid Ben Cho 20
tenhou 佐藤のリーチに鈴木が振り込み、満貫です => 佐藤 mangan riichi from:鈴木
tenhou 鈴木が親の田中に5800放銃しちゃいました => 田中 points:5800 from:鈴木
tenhou 流局、聴牌は田中と高橋、リーチは高橋だけ => draw tenpai:田中,高橋 riichi:高橋
tenhou 流局、テンパイは田中と高橋、リーチはなし => draw tenpai:田中,高橋
tenhou 鈴木満貫だ、放銃したのは佐藤 => 鈴木 mangan from:佐藤
tenhou Ben says Cho won a mangan off Dev => Cho mangan from:Dev
tenhou Ben tsumo thirteen hundred twenty-six hundred => Ben points:1300/2600 tsumo
tenhou Ben tsumo two thousand thirty-nine hundred => Ben points:2000/3900 tsumo
tenhou Ben won 3900, and it was her neighbour Cho who threw it => Ben points:3900 from:Cho
tenhou Ben mangan off Cho, and Cho loses his riichi stick => Ben mangan from:Cho riichi:Cho
changchun 老钟下了个旋风蛋，东南西三张 => 老钟:egg:123z
changchun 老钟下了两个蛋 => 老钟:egg 老钟:egg
changchun 老钟暗杠了四个 => 老钟:ankan
harbin 老钟夹胡，小林点的，大伟一口没吃一口没碰，掏钱吧 => 老钟 as:jia from:小林 closed:大伟
harbin 老钟真厉害，小林点的炮，夹胡 => 老钟 as:jia from:小林
harbin 打了二十年头一回，老钟自摸，小林真倒霉 => 老钟 as:plain tsumo
tongxiang 老钟暴头，花没到三个，骰子对子 => 老钟 as:baotou,dice
tongxiang 没人胡，下一副翻倍 => draw
tuidaohu 老钟:kan@小林 | 老钟就这一杠，杠上开花，小林放的杠他全包 => 老钟 as:plain rinshan
jipinghu 阿红点了两家，大伟是鸡胡，老钟是平胡 => 大伟 as:jihu from:阿红 | also 老钟 as:pinghu from:阿红
harbin 老钟胡夹，小林点炮，小林听都没听 => 老钟 as:jia from:小林
riichi 小林点了老钟一个跳满，她俩都立直了 => 老钟 haneman from:小林 riichi:老钟,小林
riichi 小林点了老钟一个跳满，他们都立直了 => 老钟 haneman from:小林 riichi:老钟,小林
riichi Ben dealt into Cho for a haneman, both in riichi => Cho haneman from:Ben riichi:Ben,Cho
riichi 佐藤が田中に満貫放銃、二人ともリーチ => 田中 mangan from:佐藤 riichi:田中,佐藤
jj 老钟自摸十八番，不对漏了两个花，二十番 => 老钟 20fan tsumo
jj 老钟自摸十八番，三个碰里两个是阿红打的，一个是小林打的 => 老钟 18fan tsumo fed:阿红,阿红,小林
jj Ben self drew 16 fan, Cho fed him a pung and Ann fed him one chow => Ben 16fan tsumo fed:Cho,Ann
riichi Ben won 3900 off Cho, who had riichi'd earlier => Ben points:3900 from:Cho riichi:Cho
riichi Cho riichi'd before Ben tsumo mangan => Ben mangan tsumo riichi:Cho
riichi we miscounted earlier, Ann pays Ben 1000 => adjust Ann:-1000 Ben:+1000
harbin 大伟之前报听了，给老钟点炮 => 老钟 as:plain from:大伟 ready:大伟
harbin 老钟一开始就自摸了 => 老钟 as:plain tsumo
tuidaohu 老钟之前暗杠，然后自摸 => 老钟 老钟:ankan as:plain tsumo
jipinghu 大伟加杠被老钟抢了，本来是鸡胡 => 老钟 as:jihu chankan from:大伟
"""


@pytest.mark.parametrize(("rules", "said", "notation"), rows(READ))
def test_it_is_read_as(rules, said, notation):
    assert read(rules, said) == notation


@pytest.mark.parametrize(
    ("rules", "said", "notation"),
    [
        ("wrc shuugi:1000", "Ben mangan tsumo with two chips", "Ben mangan tsumo chips:2"),
        ("wrc shuugi:1000", "チップ 田中マイナス4枚 佐藤プラス4枚", "chips 田中:-4 佐藤:+4"),
        ("wrc yakitori:3000", "final 田中:30000 佐藤:30000 鈴木:30000 高橋:30000 | 高橋が焼き鳥", "yakitori 高橋"),
        ("mcr", "replace Ben Eve_Lin | Eve Lin wins twelve fan off Cho", "Eve_Lin 12fan from:Cho"),
    ],
)
def test_a_clubs_own_lines_are_read(rules, said, notation):
    assert read(rules, said) == notation


def test_three_players_have_two_others():
    game = replay("game rules:harbin\nplayers 阿红 大伟 老钟\n老钟自摸，另外两家都没开门")
    assert game.read_as == {3: ("老钟 as:plain tsumo closed:阿红,大伟",)}


REFUSED = """
harbin 老钟差点自摸
harbin 老钟自摸的话就是夹
riichi 老钟自摸跳满，他俩都立直了
harbin 老钟想自摸
harbin 老钟自摸没成
harbin 老钟没自摸
harbin 老钟要自摸
harbin 老钟自摸过
harbin 老钟自摸定了
harbin 老钟摸牌
harbin 阿红没给老钟点炮
harbin 老钟自摸夹，不翻倍
tenhou Ben needs a mangan off Cho
tenhou 佐藤じゃない、満貫ツモ
harbin 老钟自摸，不能算
harbin 老钟自摸，但是没成
harbin 老钟自摸了吗
harbin 老钟没有诈胡
harbin 老钟差点诈胡
harbin 老钟诈胡，不罚
harbin 老钟诈胡，然后小林自摸
harbin 上把不是自摸，是老钟点炮给小林
harbin 老钟欠小林二十块
harbin 老钟给了小林
harbin 老钟摸了个五万
harbin 老钟胡五万，手里四六万，小林点的
harbin 老钟自摸，宝是五万，自摸五万
harbin 老刘自摸
harbin 老钟自摸，旋风腿
changchun 老钟暗杠，你自摸
changchun 老钟杠了九万
tongxiang 上把黄庄，老钟自摸
tuidaohu 老钟想补杠
tuidaohu 老钟自摸大胡
tuidaohu 老钟自摸，买马中了
tuidaohu 庄家 买马三条 七对自摸
tenhou Ben dealt in to Cho for 3900, he was in riichi
tenhou Ben almost won a mangan off Cho
tenhou Ben mangan off Cho, no ippatsu and dora
tenhou Ben tsumo at least a mangan
tenhou Ben 3900 off Cho, he takes Dev's stick
tenhou draw, Ben tenpai, so is Cho actually
harbin 老钟自摸就好了
harbin 老钟自摸，宝没摸到
harbin 老钟自摸，大伟没开门，小林一样
changchun 老钟下了个四张的蛋
changchun 老钟来了个大暗杠
changchun 老钟的蛋被小林抢了
tuidaohu 老钟自摸了个大的
tuidaohu 老钟本来做清一色，最后自摸小胡
mcr 老钟自摸十六番，还有两个花
jipinghu 老钟混一色自摸，番子两副
"""


@pytest.mark.parametrize(("rules", "said"), rows(REFUSED))
def test_what_is_not_so_or_not_sure_is_refused(rules, said):
    with pytest.raises(GameError):
        read(rules, said)


NO_NEWS = """
harbin 老钟肯定自摸
harbin 肯定是老钟自摸
harbin 老钟一定也自摸
harbin 下把老钟自摸
harbin 老钟总是自摸
harbin 小林会给老钟点炮
harbin 这把要黄了
harbin 老钟之前自摸
harbin 老钟自摸，那是以前的
tuidaohu 小林肯定给老钟点杠
tuidaohu 上把老钟暗杠
riichi 老钟快听牌了
riichi 老钟本来听牌
riichi Ben was tenpai earlier
riichi Earlier, Ben was tenpai
riichi draw, Ben was tenpai before
riichi Ben was tenpai last hand
riichi Ben won 3900 off Cho earlier
riichi Ben mangan off Cho earlier
riichi Ben will get 3900 off Cho
riichi it will be a draw
riichi 田中は絶対満貫ツモ
riichi 田中は最初はテンパイ
"""


@pytest.mark.parametrize(("rules", "said"), rows(NO_NEWS))
def test_a_forecast_or_a_remark_about_the_past_is_refused_as_one(rules, said):
    with pytest.raises(GameError, match="forecast, or a remark about the past"):
        read(rules, said)


CHATTER = st.sampled_from(["", "哈哈", "哎呀", "手气真好", "记一下", "这把", "终于"])


@given(
    st.permutations(["小林胡的夹", "老钟点的炮", "阿红没开门", "大伟听了"]), st.lists(CHATTER, min_size=4, max_size=4)
)
def test_the_order_of_clauses_and_the_chatter_between_them_change_nothing(clauses, chatter):
    said = "，".join(small + clause for small, clause in zip(chatter, clauses, strict=True))
    assert sorted(read("harbin", said).split()) == sorted(["小林", "as:jia", "from:老钟", "closed:阿红", "ready:大伟"])


def heard(said, **known):
    return hear(said, Scene(rules_named("tuidaohu"), tuple(CHINESE.split()), **known), lambda lines: lines).lines


def test_a_kong_that_is_paid_already_is_not_paid_again():
    paid = [Meld("concealed-kong", (), owner=1)]
    assert heard("大伟自摸,他有个暗杠") == ("大伟 大伟:ankan as:plain tsumo",)
    assert heard("大伟自摸,他有个暗杠", kongs=paid) == ("大伟 as:plain tsumo",)
    assert heard("大伟暗杠", kongs=paid) == ("大伟:ankan",)
    with pytest.raises(Unheard, match="or as"):
        heard("大伟自摸,又有个暗杠", kongs=paid)


def test_what_each_is_said_to_pay_is_checked():
    assert heard("大伟暗杠,每家两分", changes=lambda _: (-2, 6, -2, -2)) == ("大伟:ankan",)
    with pytest.raises(Unheard, match="does not cost 3 each"):
        heard("大伟暗杠,每家三分", changes=lambda _: (-2, 6, -2, -2))


def test_a_refusal_offers_what_was_understood_and_enter_alone_saves_nothing():
    with pytest.raises(Unheard) as first:
        heard("大伟七对旋风腿自摸")
    assert first.value.offer == "大伟 as:qidui tsumo ?旋风腿"
    assert "`旋风腿` is not" in first.value.message
    assert "`大伟 as:qidui tsumo`" in first.value.message
    with pytest.raises(Unheard) as again:
        heard(first.value.offer)
    assert again.value.offer == first.value.offer
    with pytest.raises(GameError):
        replay(f"game rules:tuidaohu\nplayers {CHINESE}\n{first.value.offer}")


def test_an_offer_names_no_discarder_whom_the_line_did_not():
    with pytest.raises(Unheard) as refusal:
        heard("大伟七对自摸,阿红的旋风腿六条")
    assert "from:" not in refusal.value.offer + refusal.value.message
