"""What riichi players say: short names of yaku, and the slang for points."""

from scorer.regions.riichi.payouts import before_honba
from scorer.rules.region import Slang

# fmt: off
_YAKU = {
    "riichi": "リー, メン, 立, reach, riichied, declared riichi, 即リー, 追っかけリーチ",
    "double-riichi": "ダブル立直, w立直, wリーチ, wリー, ダブリ, daburi, daburii, double reach, daburu riichi",
    "riichi ippatsu": "リーソク, リー即",
    "ippatsu": "イッパツ, one shot, 即",
    "menzen": "メンゼン, 面前, 门前, ダマ, ダマテン, ヤミテン, 黙聴, 默听, dama, damaten, closed, concealed, "
              "closed hand, "
              "concealed hand, 没副露, 无副露, 鳴きなし",
    "open": "鸣牌, 鳴き, 鳴いて, 鳴いた, "
            "ナキ, 喰い, 食い, クイ, 喰い下がり, 食い下がり, フーロ, 副露あり, 鳴きあり, 有副露, "
              "开门, opened, "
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
              "国士無双13面待ち, "
              "kokushi 13 sided, thirteen sided kokushi, 13 sided kokushi",
    "as:suuankou-tanki": "スッタン, 四暗刻タンキ, 四暗刻単騎待ち, 四暗单骑, 四暗刻单吊, suuanko tanki, suttan",
    "as:junsei-chuuren": "纯正九莲, 纯九莲, 純正チューレン, pure nine gates, true nine gates",
    "as:haku": "白, ハク, 白板, white dragons, yakuhai haku",
    "as:hatsu": "发, ハツ, 发财, green dragons, yakuhai hatsu",
    "as:chun": "中, チュン, 红中, red dragons, yakuhai chun",
    "as:seat-wind": "自风牌, 门风, 门风牌, 役牌自风, jikaze",
    "as:round-wind": "场风牌, 圈风, 圈风牌, 役牌场风, bakaze, prevalent wind, prevailing wind",
    "as:seat-wind,round-wind": "连风, 连风牌, double wind",
    "as:seat-wind,round-wind seat:E round:E": "ダブ東, ダブトン, w东, 双东, 连风东, double east, dabuton",
    "as:seat-wind,round-wind seat:S round:S": "ダブ南, ダブナン, w南, 双南, 连风南, double south, dabunan",
    "dora:2": "ドラドラ, dora dora",
    "dora:3": "ドラドラドラ",
    "ura:2": "裏裏, ウラウラ",
    "aka:2": "赤赤, アカアカ",
}
_LIMITS = {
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
_POINTS = {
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
    _YAKU | _LIMITS | {f"points:{points}": said for points, said in _POINTS.items()},
    sums=("dora", "ura", "aka", "kita"),
    ones=("dora", "ura", "aka", "kita", "yakuhai"),
    qualifiers=("fu",),
    dealers_points=("2900", "5800"),  # at 90 fu
    before_honba=before_honba,
)
