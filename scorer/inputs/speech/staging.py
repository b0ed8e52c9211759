"""Each game's own words, on their way to the regions."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from scorer.rules.ruleset import RuleSet


class Slang(NamedTuple):
    """What players of this game say beyond the names of its patterns and words, which speech knows already."""

    sayings: Mapping[str, str] = {}  # notation, and what stands for it, separated by commas
    together: Mapping[str, str] = {}  # patterns, words and mentions (`bao`, `no-wild`), and what they make
    on_self_draw: Mapping[str, str] = {}  # a pattern that is another when self-drawn
    sums: tuple[str, ...] = ()  # counts that add one each to a stated value, as in "8 fan plus 2 flowers"
    ones: tuple[str, ...] = ()  # counts that are 1 when said alone, as in "riichi dora"
    counts: Mapping[str, str] = {}  # a count, and the words for the tiles that it counts: 中两个马
    qualifiers: tuple[str, ...] = ()  # words of a value that are not all of one
    dealers: tuple[str, ...] = ()  # words for what only the dealer does, whoever wins
    dealers_points: tuple[str, ...] = ()  # usual for a dealer, but possible for another
    denied_of_payer: Mapping[str, str] = {}  # a list of players, and what says "dealt in, and is not in it"
    of_winners: tuple[str, ...] = ()  # lists of losers that go without saying of the winner
    liable: tuple[str, ...] = ()  # wins for which the rules make whoever gave the tile pay for all
    fed: str = ""  # the word that lists who fed the winner's melds
    # From points with honba in them, the honba and the number of players, to the points without; or to nothing
    before_honba: Callable[[str, int, int], str] = lambda points, honba, players: ""


_TREASURE = {
    "as:mobao": "搂宝, 自摸宝, 宝和, 和宝, 搂着宝, 摸着宝, 搂到宝, 抓宝, 宝到, 上宝",
    "bao": "宝儿, 宝子, 宝牌儿, treasure, treasure tile",
    "ready": "听, 听牌, 上了听, 报了听, 听口, 有听, 叫听, 扣听, 上叫, 报叫, 听上, ready, tenpai, ting, waiting",
}
_BIRDS = {
    "birds": "抓马, 奖马, 摸马, 翻马, 开马, 扎鸟, 抓鸟, 扎马, 鸟, 码, 抓码, 扎码, bird",
    "hits": "中, 中马, 中鸟, 中码, 买中, 抓中, 扎中, 命中, hit, horses hit, birds hit, horse hit, bird hit",
}
_OFFICIAL = {
    "fan": "points, point",
    "as:two-dragon-pungs": "两个箭刻, 两副箭刻",
    "as:two-melded-kongs": "两个明杠",
    "as:two-concealed-kongs": "两个暗杠",
    "as:two-concealed-pungs": "两个暗刻, 两暗刻",
    "as:three-concealed-pungs": "三个暗刻",
}
_WORDS = {
    "Harbin": dict(
        sayings=_TREASURE
        | {
            "as:baozhongbao": "宝上宝, 宝里宝, treasure in treasure",
            "closed": "没开门, 未开门, 没开, 门没开, 门都没开, 门也没开, 门还没开, 没开过门, 没开过, 门关着, 一口没吃, 闭门, 闷着, 闭着门, 关着门, 没开口, 门前清, 门儿清, 站立, 立着, 没吃没碰, concealed, unopened",
        },
        together={"bao": "as:mobao"},
        denied_of_payer={"ready": "黑炮, 点黑炮, 放黑炮"},
        of_winners=("ready",),
    ),
    "Changchun": dict(
        sayings=_TREASURE
        | {
            "egg": "eggs, 蛋儿, 幺蛋, 九蛋, 风蛋, 喜蛋, 箭蛋, 旋风蛋, 三风蛋, 幺九蛋, 喜杠, 幺杠, 九杠, dragon egg, wind egg",
            "duibao": "对上宝, 对着宝, 冲宝",
            "as:jia": "单吊, 单钓, 单调, 吊将, 边, 边张, 边夹, 单夹, 吊, 钓, edge wait, pair wait, single wait",
            "as:menqing": "站, 立, 站着, 立着, 站着和, 闭门, 闷和, standing",
            "as:menqing,jia": "站夹, 立夹",
            "as:haohua-qidui": "豪华",
        },
        together={"bao": "as:mobao"},
        denied_of_payer={"ready": "黑炮, 点黑炮, 放黑炮"},
        of_winners=("ready",),
        liable=("ron",),
    ),
    "Tongxiang": dict(
        sayings={
            "as:baotou": "抛头, 跑头, 敲响, 拷响, 财神头, 单吊财神, 单吊龙, 财神单吊",
            "as:dadiao": "单吊车, 大单吊, 全求人",
            "as:wuhua-dadiao": "无花大吊车",
            "as:piaohua": "财飘, 飘财, 飘龙, 飘财神, 单飘, 飘",
            "as:duopiao": "双飘, 多飘, 连飘, 三飘, 双财飘",
            "piao": "连飘, floated",
            "as:dice": "骰子对子, 骰子是对子, 骰子同点, 骰子一样, 骰子相同, 骰子点数一样, 骰子点数相同, 骰子一对, 骰子成对, 对骰, "
            "对子, 豹子, 同点, 双骰, doubles, dice matched, dice match, matching dice",
            "dice": "骰, 色子, 筛子, 骰子点数, rolled",
            "ind": "翻, 翻出, 翻开",
        },
        together={
            "no-wild": "as:wuhun",
            **{f"piao:{floated}": "as:baotou" for floated in (1, 2, 3)},
            "dadiao wuhun flowers:0": "as:wuhua-dadiao",
            "dadiao wuhun no-flowers": "as:wuhua-dadiao",
        },
        counts={"piao": "wild flowers"},
        liable=("chankan", "ron"),
    ),
    "Jipinghu": dict(
        sayings=_BIRDS
        | {
            "birds": _BIRDS["birds"] + ", 买马, 马, horse, horses",
            "as:dragon": "红中, 发财, 白板, 番子, 箭牌, dragon, dragons, dragon pung, red dragons, green dragons, white dragons",
            "as:seat-wind": "自风, 本风, 位风, 正风, 本门风, 自己风, own wind",
            "as:round-wind": "场风, 风圈, prevailing wind",
            "as:seat-wind,round-wind": "双风, 连风, double wind",
            "haitei": "海底捞, 海底自摸",
        },
        counts={"hits": "birds"},
        liable=("chankan", "rinshan", "triple"),
    ),
    "Tuidaohu": dict(
        sayings=_BIRDS | {"horses": "马牌, horse", "as:qidui": "豪华七对, 豪七, 龙七对", "as:xiaohu": "碰碰和, 对对和, 混一色, small hand"},
        counts={"hits": "birds horses"},
        dealers=("horses",),
        liable=("chankan", "rinshan"),
    ),
    "JJ": dict(sayings=_OFFICIAL, together={"no-wild": "as:wuhun"}, fed="fed"),
    "Mcr": dict(sayings=_OFFICIAL),
    "Sichuan": dict(
        sayings={"tenpai:": "叫, 下了叫, 叫牌, 有听, 听叫, 落叫"},
        liable=("chankan", "ron"),
    ),
    "Hangzhou": dict(together={"no-wild": "as:wuhun"}, counts={"piao": "wild"}),
    "HongKong": dict(sayings={"as:jihu": "鸡"}, liable=("chankan",)),
    "Riichi": dict(
        sayings={
            "riichi": "richie, ritchie, reachy, richi, リーチをかけ, リーチかけ",
            "open": "鳴いてる, 鳴いてた, 鳴いている, 鳴いていた, 仕掛け, 仕掛けて, 副露して",
            "riichi:": "立直棒, riichi stick, リーチ棒, リー棒, while in riichi, after declaring riichi, after riichi, リーチ後に, 立直后",
            "fu": "foo",
            "2han": "to han, too han",
            "4han": "for han",
            "as:haku": "white dragon, haku",
            "as:hatsu": "green dragon, hatsu",
            "as:chun": "red dragon, chun",
        },
        together={"toitoi tsumo": "open"},  # closed, it would be suuankou
    ),
}


def slang_of(rules: RuleSet) -> Slang:
    old = rules.slang._asdict()
    names = [each.__name__.lower() for each in type(rules.scoring).__mro__]
    new = next((dict(_WORDS[key]) for name in names for key in _WORDS if key.lower() == name), {})
    sayings = {} if old.pop("about_payer") else dict(old["sayings"])
    for key, said in new.pop("sayings", {}).items():
        if rules.vocabulary_with(rules.flow.WORDS).word_of(key):
            sayings[key] = f"{sayings.get(key, '')}, {said}"
    return Slang(**old | new | {"sayings": sayings})
