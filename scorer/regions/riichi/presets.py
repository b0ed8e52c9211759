"""The riichi presets, each as its differences from the defaults."""

from scorer.regions.riichi import options as o
from scorer.regions.riichi.flow import RiichiFlow
from scorer.regions.riichi.form import FORM
from scorer.regions.riichi.scoring import Riichi, Sanma
from scorer.regions.riichi.slang import SLANG
from scorer.regions.riichi.teaching import TEACHING
from scorer.regions.riichi.wording import WORDING
from scorer.rules.options import Option
from scorer.rules.region import Preset, Region


def _on(*switches: Option[bool]) -> dict[str, object]:
    return {switch.name: True for switch in switches}


def _off(*switches: Option[bool]) -> dict[str, object]:
    return {switch.name: False for switch in switches}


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

_FOR_FOUR = (
    Preset("riichi", ("Japanese riichi", "日本麻将", "リーチ麻雀")),
    Preset("tenhou", ("Tenhou", "天凤", "天鳳"), _TENHOU),
    Preset("majsoul", ("Mahjong Soul", "雀魂", "雀魂"), _MAJSOUL),
    Preset("mleague", ("M.League", "M联赛", "Mリーグ"), _MLEAGUE),
    Preset(
        "wrc",
        ("World Riichi Championship 2022", "世界立直锦标赛2022", "世界リーチ麻雀選手権2022"),
        _WRC,
        {o.CHOMBO.name: "‡"},
    ),
    Preset(
        "wrc-2025",
        ("World Riichi Championship 2025", "世界立直锦标赛2025", "世界リーチ麻雀選手権2025"),
        _WRC | _on(o.KAZOE),
    ),
    Preset("ema", ("European Mahjong Association 2016", "欧洲麻将协会2016", "ヨーロッパ麻雀協会2016"), _EMA),
    Preset("ema-2025", ("European Mahjong Association 2025", "欧洲麻将协会2025", "ヨーロッパ麻雀協会2025"), _EMA_2025),
)
_FOR_THREE = (
    Preset("sanma", ("Three-player riichi", "三人麻将", "三人麻雀"), _SANMA),
    Preset("majsoul-sanma", ("Mahjong Soul for three", "雀魂三麻", "雀魂三麻"), _SOUL_SANMA),
)
_WITH_KITA = TEACHING._replace(drill_words=(*TEACHING.drill_words, (0.3, "kita:1"), (0.2, "kita:2")))

REGIONS = (
    Region(_FOR_FOUR, Riichi, RiichiFlow, WORDING, TEACHING, SLANG, FORM),
    Region(_FOR_THREE, Sanma, RiichiFlow, WORDING, _WITH_KITA, SLANG, FORM),
)
