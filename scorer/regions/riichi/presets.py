"""The riichi presets, each as its differences from the defaults."""

from scorer.regions.riichi.scoring import Riichi, Sanma
from scorer.rules.declarations import Preset

_TENHOU = {"rob-concealed": False}
_TOURNAMENT = {
    "kazoe": False,
    "pao-covers": "own",
    "ties": "shared",
    **dict.fromkeys(["abortive-draws", "nagashi", "busting", "extension", "dealer-stop"], False),
}
_HEAD_BUMP = {"kiriage": True, "double-wind-fu": 2, "pao-four-kongs": True, "winners": 1}
_WESTERN = {"red-fives": False, "renhou-mangan": True, "pao-honba": "discarder", "start": 30000, "uma": (15, 5)}

PRESETS = (
    Preset("riichi", ("Japanese riichi", "日本麻将", "リーチ麻雀"), Riichi),
    Preset("tenhou", ("Tenhou", "天凤", "天鳳"), Riichi, _TENHOU),
    Preset(
        "majsoul",
        ("Mahjong Soul", "雀魂", "雀魂"),
        Riichi,
        {"double-yakuman": True, "pao-covers": "own", "winners": 3, "return": 25000, "uma": (15, 5)},
    ),
    Preset(
        "mleague",
        ("M.League", "M联赛", "Mリーグ"),
        Riichi,
        {**_TOURNAMENT, **_HEAD_BUMP, "rob-concealed": False, "uma": (30, 10)},
    ),
    Preset(
        "wrc",
        ("World Riichi Championship 2022", "世界立直锦标赛2022", "世界リーチ麻雀選手権2022"),
        Riichi,
        {**_TOURNAMENT, **_HEAD_BUMP, **_WESTERN, "leftover-sticks": "nobody"},
    ),
    Preset(
        "ema",
        ("European Mahjong Association 2016", "欧洲麻将协会2016", "ヨーロッパ麻雀協会2016"),
        Riichi,
        {**_TOURNAMENT, **_WESTERN, "stack-yakuman": False, "winners": 3, "multi-ron-bonus": "each"},
    ),
    Preset(
        "sanma",
        ("Three-player riichi", "三人麻将", "三人麻雀"),
        Sanma,
        {**_TENHOU, "start": 35000, "return": 40000, "target": 40000, "uma": (20, 0)},
    ),
)
