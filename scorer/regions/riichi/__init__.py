"""Japanese riichi as its players meet it: its wording, slang and form, and the presets."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from scorer.model.amounts import Amount, shown
from scorer.model.phrases import Names, later
from scorer.model.tiles import EAST, WHITE
from scorer.regions.riichi import options as o
from scorer.regions.riichi.points import LIMITS, YAKUMAN_BASE, limit_name
from scorer.regions.riichi.scoring import Riichi, Sanma
from scorer.regions.riichi.teaching import TEACHING
from scorer.regions.riichi.words import IPPATSU, PAO, POINTS, URA, URA_IND, USUAL_FU, YAKUMAN_COUNT, before_honba
from scorer.rules.base import Rules, Value
from scorer.rules.options import AnyOption, Option, Source
from scorer.rules.region import FormLayout, Preset, Region, Slang, ValueRow, Wording
from scorer.text.display import seat_name, seat_word
from scorer.text.language import tr, with_aside

if TYPE_CHECKING:
    from scorer.rules.flow import AnyFlow


def _flow(rules: Rules) -> "AnyFlow":
    from scorer.regions.riichi.flow import RiichiFlow  # one hand never waits for it

    return RiichiFlow(rules)


def _bare_limit(value: Value) -> str | None:
    """The limit, if its name says all of the value."""
    return value.limit if value.limit and value.fu is None and value.fan == LIMITS[value.limit][0] else None


def _worth(value: Value) -> str:
    if value.base > YAKUMAN_BASE:
        return tr("{count} yakuman", count=value.base // YAKUMAN_BASE)
    if limit := _bare_limit(value):
        return limit_name(limit)
    if value.fan is None:
        return limit_name(value.limit) if value.limit else ""
    worth = tr("{han} han {fu} fu", han=value.fan, fu=value.fu) if value.fu else tr("{han} han", han=value.fan)
    return with_aside(worth, limit_name(value.limit)) if value.limit else worth


def _stated(value: Value) -> list[str]:
    if payout := value.view.facts[POINTS]:
        return [f"points:{payout}"]
    if value.base > YAKUMAN_BASE:
        return [f"{value.base // YAKUMAN_BASE}yakuman"]
    if limit := _bare_limit(value):
        return [limit]
    return [f"{value.fan}han", f"{value.fu}fu"] if value.fu else [f"{value.fan}han"]


def _han(han: int) -> str:
    return tr("{han} han", han=han)


def _points(amount: Amount) -> str:
    return tr("{amount} points", amount=shown(amount))  # 点 in Chinese, where the other games say 分


_SWITCHED = ((IPPATSU, "ippatsu"), (URA, "ura-dora"), (URA_IND, "ura-dora"))


def _notes(value: Value) -> Iterator[str]:
    facts = value.view.facts
    if YAKUMAN_COUNT in facts and facts[YAKUMAN_COUNT] > max(most := value.base // YAKUMAN_BASE, 1):
        yield tr("Under these rules a hand is worth at most {most} yakuman.", most=most)
    for word, pattern in _SWITCHED:
        if word in facts and pattern not in value.view.in_force:
            yield tr("`{word}` earns nothing under these rules.", word=word)
    if value.limit != "yakuman" or PAO in facts:
        return
    for kinds in (range(WHITE, 34), range(EAST, WHITE)):
        melds = [meld for meld in value.view.win.melds if meld.tiles[0] in kinds]
        if len(melds) == len(kinds) and (feeder := melds[-1].feeder) is not None:
            names = {"seat": seat_name(feeder), "letter": seat_word(feeder)}
            yield tr("{seat} fed the last set. If they are liable, add `pao:{letter}`.", **names)


WORDING = Wording(later("Han"), _notes, _worth, _stated, _points, {"han": "翻", "fu": "符"}, limit_name, _han)


# fmt: off
_YAKU_SLANG = {
    "riichi": "先制リーチ, 先制, 追っかけ, richie, ritchie, reachy, リー, メン, 立, reach, riichied, declared riichi, "
              "即リー, 追っかけリーチ",
    "double-riichi": "ダブル立直, w立直, wリーチ, wリー, ダブリ, daburi, daburii, double reach, daburu riichi",
    "riichi ippatsu": "リーソク, リー即",
    "ippatsu": "イッパツ, one shot, 即",
    "menzen": "メンゼン, 面前, 门前, ダマ, ダマテン, ヤミテン, 黙聴, 默听, dama, damaten, closed, concealed, "
              "closed hand, concealed hand, 没副露, 无副露, 鳴きなし",
    "open": "鳴いてる, 鳴いてた, 鳴いている, 鳴いていた, 仕掛け, 仕掛けて, 鸣牌, 鳴き, 鳴いて, 鳴いた, "
            "ナキ, 喰い, 食い, クイ, 喰い下がり, 食い下がり, フーロ, 副露あり, 鳴きあり, 有副露, 开门, opened, "
            "open hand, not closed, 不是门清, 非门清, 没门清",
    "menzen tsumo": "メンゼンツモ, メンツモ, 门前清自摸, 门清自摸, 门前自摸, 门摸, 不求人, fully concealed hand, "
                    "mentsumo",
    "tsumo": "ヅモ",
    "as:tanyao": "タン, 断, 断ヤオ, 断ヤオ九, タンヤオチュー",
    "as:tanyao open": "クイタン, 喰いタン, 食いタン, 喰断, 食断, 喰い断, kuitan",
    "as:pinfu": "ピン, 平",
    "as:tanyao,pinfu": "tanpin",
    "riichi as:tanyao,pinfu": "mentanpin",
    "riichi as:pinfu": "menpin",
    "riichi as:tanyao": "mentan",
    "menzen as:honitsu": "メンホン, 门混, 面混, menhon",
    "menzen as:chinitsu": "メンチン, 面清, menchin",
    "as:sanshoku-doujun": "三色, サンショク, sanshoku, sanshiki",
    "as:chanta": "チャンタ, 全带, 混全, 混全带, 混全带幺, 全带幺, 全带幺九, ホンチャン, outside hand, "
                 "half outside hand, chantaiyao",
    "as:junchan": "ジュンチャン, 純チャン, 純チャンタ, ジュンチャンタ, 纯全, 纯全带, 纯全带幺, fully outside hand, "
                  "terminals in all sets, pure outside hand, junchan taiyao",
    "as:ryanpeikou": "リャンペーコー, リャンペイコー, リャンペー, 两杯口, 两般高, ryanpeiko, twice pure double chow, "
                     "twice pure double sequence",
    "as:kokushi-13": "国士十三面, 国士13面, 国士无双13面, 国士無双十三面, 国士十三面待ち, 国士13面待ち, "
                     "国士無双13面待ち, kokushi 13 sided, thirteen sided kokushi, 13 sided kokushi",
    "as:suuankou-tanki": "スッタン, 四暗刻タンキ, 四暗刻単騎待ち, 四暗单骑, 四暗刻单吊, suuanko tanki, suttan",
    "as:junsei-chuuren": "纯正九莲, 纯九莲, 純正チューレン, pure nine gates, true nine gates",
    "as:haku": "白, ハク, 白板, white dragon, white dragons, yakuhai haku",
    "as:hatsu": "发, ハツ, 发财, green dragon, green dragons, yakuhai hatsu",
    "as:chun": "中, チュン, 红中, red dragon, red dragons, yakuhai chun",
    "as:seat-wind": "自风牌, 门风, 门风牌, 役牌自风, jikaze",
    "as:round-wind": "场风牌, 圈风, 圈风牌, 役牌场风, bakaze, prevalent wind, prevailing wind",
    "as:seat-wind,round-wind": "连风, 连风牌, double wind",
    "as:seat-wind,round-wind seat:E round:E": "ダブ東, ダブトン, w东, 双东, 连风东, double east, dabuton",
    "as:seat-wind,round-wind seat:S round:S": "ダブ南, ダブナン, w南, 双南, 连风南, double south, dabunan",
    "riichi:": "立直棒, riichi stick, リーチ棒, リー棒, while in riichi, after declaring riichi, after riichi, 立直后",
    "dora:2": "ドラドラ, dora dora",
    "dora:3": "ドラドラドラ",
    "ura:2": "裏裏, ウラウラ",
    "aka:2": "赤赤, アカアカ",
}
_LIMIT_SLANG = {
    "2han": "to han, too han",  # as dictation spells them
    "4han": "for han",
    "fu": "foo",
    "mangan": "マンガン, 満ガン",
    "haneman": "ハネマン, ハネ満, 跳ね満, ハネ, 跳ね, 跳",
    "baiman": "バイマン",
    "sanbaiman": "サンバイマン, 3倍满, トリプル",
    "yakuman": "ヤクマン",
    "13han": "数え役満, 数え, 累计役满, kazoe, kazoe yakuman, counted yakuman",
    "2yakuman": "ダブル役満, w役满, 双倍役满, 双役满, double yakuman",
    "3yakuman": "トリプル役満, triple yakuman",
    "mangan tsumo": "満ツモ, マンツモ, 満ヅモ",
    "baiman tsumo": "倍ツモ, 倍ヅモ",
    "dealer mangan": "親満, 親マン, オヤマン, 庄满, oyaman",
    "dealer haneman": "親っパネ, 親ッパネ, 親パネ, 親っぱね, 親っ跳ね, オヤッパネ, 親っ跳, oyappane",
    "dealer baiman": "親倍, 親バイ, オヤバイ, 庄倍",
}
_POINT_SLANG = {
    "1300": "イチサン", "1500": "イチゴー", "1600": "イチロク", "2400": "ニーヨン", "2600": "ニーロク, ニンロク",
    "2900": "ニック, ニーキュー", "3200": "ザンニ, ザンニー, サンニー", "3900": "ザンク, サンキュー, zanku",
    "4800": "ヨンパー, ヨンパチ", "5200": "ゴンニ, ゴンニー, ゴーニー", "5800": "ゴッパ, ゴッパー, ゴーパー",
    "6400": "ロクヨン, ロクヨンマル", "7700": "チッチー, チッチ, ナナナナ, チーチー", "9600": "クンロク",
    "11600": "ピンピンロク", "18000": "インパチ",
    "300/500": "ゴミ", "400/700": "シチヨン, ヨンナナ", "500/1000": "ゴットー, ゴットウ",
    "700/1300": "ナナトーサン, ナナトウサン", "800/1600": "ハチイチロク", "1000/2000": "イチニー, センニセン",
    "1300/2600": "イチサンニーロク, イチサンニンロク", "1600/3200": "イチロクザンニ, イチロクザンニー",
    "2000/3900": "ニセンザンク", "2000/4000": "ニーヨンセン", "3000/6000": "サブロク, サンロク",
}
# fmt: on

SLANG = Slang(
    _YAKU_SLANG | _LIMIT_SLANG | {f"points:{points}": said for points, said in _POINT_SLANG.items()},
    sums=("dora", "ura", "aka", "kita"),
    ones=("dora", "ura", "aka", "kita", "yakuhai"),
    together={"toitoi tsumo": "open"},  # closed, it would be suuankou
    qualifiers=("fu",),
    dealers_points=("2900", "5800"),  # at 90 fu
    before_honba=before_honba,
)


_HAN = [f"{han}han" for han in range(1, 5)]
_LIMITS = {limit: names for limit, (_, _, names) in reversed(LIMITS.items())}

# fmt: off
FORM = FormLayout(
    "riichi ippatsu dora ind uraind menzen open",
    "length start uma red-fives",
    [
        ValueRow(later("Han"), dict.fromkeys(_HAN) | _LIMITS | {"2yakuman": ("yakuman × 2", "双倍役满", "ダブル役満")}),
        ValueRow(later("Fu"), dict.fromkeys(f"{fu}fu" for fu in USUAL_FU), _HAN),
    ],
    {
        "hanchan": later("East and South"), "east": later("East only"), "tenpai": later("Tenpai"),
        "ind": later("Dora indicators"), "uraind": later("Ura indicators"), "menzen": later("Closed hand"),
        "open": later("Open hand"), "points": later("Points"),
        "nine-terminals": later("Nine terminals"), "four-winds": later("Four winds"),
        "four-riichi": later("Four riichi"), "four-kongs": later("Four kongs"), "triple-ron": later("Triple ron"),
        "first": later("Whoever is first"), "discards": later("Own discards"),
        "each": later("Each"), "nobody": later("Nobody"), "all": later("All"),
        "own": later("Its own"), "liable": later("The liable player"), "discarder": later("The discarder"),
        "seat": later("By seat"), "shared": later("Shared"), "even": later("Evenly"), "hundreds": later("In hundreds"),
        "concealed": later("Concealed"), "both": later("Win or draw"), "win": later("A win"), "never": later("Never"),
    },
    for_tiles="ind uraind discards",
    for_patterns="menzen open yakuhai",
)
# fmt: on


def _on(*switches: Option[bool]) -> dict[str, object]:
    return {switch.name: True for switch in switches}


def _off(*switches: Option[bool]) -> dict[str, object]:
    return {switch.name: False for switch in switches}


def _dated(names: Names, year: int) -> Names:
    return f"{names[0]} {year}", f"{names[1]}{year}", f"{names[-1]}{year}"


_WRC_NAMES = ("World Riichi Championship", "世界立直锦标赛", "世界リーチ麻雀選手権")
_EMA_NAMES = ("European Mahjong Association", "欧洲麻将协会", "ヨーロッパ麻雀協会")


_TENHOU = _off(o.ROB_CONCEALED)
_SOUL = _on(o.DOUBLE_YAKUMAN) | o.PAO_COVERS.being("own") | o.WINNERS.being(3)
_TOURNAMENT = o.PAO_COVERS.being("own") | o.TIES.being("shared")
_TOURNAMENT |= _off(o.KAZOE, o.ABORTIVE_DRAWS, o.NAGASHI, o.BUSTING, o.EXTENSION, o.DEALER_STOP)
_HEAD_BUMP = _on(o.KIRIAGE, o.PAO_FOUR_KONGS) | o.DOUBLE_WIND_FU.being(2) | o.WINNERS.being(1)
_WESTERN = _TOURNAMENT | _off(o.RED_FIVES) | _on(o.RENHOU_MANGAN) | o.PAO_HONBA.being("discarder")
_WESTERN |= o.START.being(30000) | o.UMA.being((15, 5))

_MAJSOUL = _SOUL | o.RETURN.being(25000) | o.UMA.being((15, 5))
_MLEAGUE = _TOURNAMENT | _HEAD_BUMP | _off(o.ROB_CONCEALED) | o.UMA.being((30, 10))
_MLEAGUE |= o.CHOMBO.being(20000) | o.THREE_WAY.being("hundreds")
_WRC = _WESTERN | _HEAD_BUMP | o.LEFTOVER_STICKS.being("nobody") | o.CHOMBO.being(30000)
_EMA = _WESTERN | _off(o.STACK_YAKUMAN) | o.WINNERS.being(3) | o.MULTI_RON_BONUS.being("each")
_EMA_2025 = _EMA | _on(o.KIRIAGE) | o.DOUBLE_WIND_FU.being(2) | o.CHOMBO.being(20000)
_SANMA = _TENHOU | o.START.being(35000) | o.RETURN.being(40000) | o.TARGET.being(40000) | o.UMA.being((20, 0))
_SOUL_SANMA = _SANMA | _SOUL | _on(o.ROB_CONCEALED) | o.RETURN.being(35000) | o.UMA.being((15, 0))
_AFLOAT = o.FloatingUma(((12, -1, -3, -8), (8, 4, -4, -8), (8, 3, 1, -12)))
_JPML = _WRC | _off(o.IPPATSU_COUNTS, o.URA_COUNTS, o.KAN_DORA, o.KIRIAGE) | o.UMA.being(_AFLOAT)
# Kept as under WRC, where the federation's rule text was not to hand or has changed over the years
_NOT_FROM_JPML: tuple[AnyOption, ...] = (
    *(o.KAZOE, o.STACK_YAKUMAN, o.DOUBLE_WIND_FU, o.PAO_COVERS, o.PAO_HONBA, o.PAO_FOUR_KONGS, o.WINNERS),
    *(o.ABORTIVE_DRAWS, o.NAGASHI, o.BUSTING, o.EXTENSION, o.DEALER_STOP, o.TIES, o.LEFTOVER_STICKS, o.CHOMBO),
)
_JPML_SOURCES: dict[str, Source] = {option.name: "‡" for option in _NOT_FROM_JPML}
_JPML_SOURCES[o.UMA.name] = "†"

_FOR_FOUR = (
    Preset("riichi", ("Japanese riichi", "日本麻将", "リーチ麻雀")),
    Preset("tenhou", ("Tenhou", "天凤", "天鳳"), _TENHOU),
    Preset("majsoul", ("Mahjong Soul", "雀魂", "雀魂"), _MAJSOUL),
    Preset("mleague", ("M.League", "M联赛", "Mリーグ"), _MLEAGUE),
    Preset("wrc", _dated(_WRC_NAMES, 2022), _WRC, {o.CHOMBO.name: "‡"}),
    Preset("wrc-2025", _dated(_WRC_NAMES, 2025), _WRC | _on(o.KAZOE)),
    Preset("ema", _dated(_EMA_NAMES, 2016), _EMA),
    Preset("ema-2025", _dated(_EMA_NAMES, 2025), _EMA_2025),
    Preset("jpml-a", ("JPML official rules", "联盟公式规则", "連盟公式"), _JPML, _JPML_SOURCES),
)
_FOR_THREE = (
    Preset("sanma", ("Three-player riichi", "三人麻将", "三人麻雀"), _SANMA),
    Preset("majsoul-sanma", ("Mahjong Soul for three", "雀魂三麻", "雀魂三麻"), _SOUL_SANMA),
)
_WITH_KITA = TEACHING._replace(drill_words=(*TEACHING.drill_words, (0.3, "kita:1"), (0.2, "kita:2")))

REGIONS = (
    Region(_FOR_FOUR, Riichi, _flow, WORDING, TEACHING, SLANG, FORM),
    Region(_FOR_THREE, Sanma, _flow, WORDING, _WITH_KITA, SLANG, FORM),
)
