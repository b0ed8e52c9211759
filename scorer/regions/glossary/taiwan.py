"""The patterns of Taiwan, where a hand has five sets."""

from scorer.model.phrases import later
from scorer.regions.glossary import common
from scorer.rules.teaching import Entry

ENTRIES = {
    **common.shown_by(
        {
            "zimo": "[123m] 678m456p777s23s99p+4s tsumo",
            "menqing": "123m678m456p777s23s99p+4s",
            "seat-wind": "[222z] 123m678m456p78s99p+9s seat:S",
            "round-wind": "[111z] 123m678m456p78s99p+9s round:E",
            "dragon": "[777z] 123m678m456p78s99p+9s",
            "haitei": "[123m] 678m456p777s23s99p+4s wall-end tsumo",
            "chankan": "[123m] 678m456p777s23s99p+4s chankan from:W",
            "pengpeng": "[222m] [888m] [777p] 444s88s99p+8s",
            "hunyise": "[123m] 234m456m78m333z44z+9m",
            "qingyise": "[123p] 234p345p777p67p99p+8p",
            "ziyise": "[111z] [222z] [555z] 333z66z77z+6z",
            "xiaosanyuan": "[555z] 666z77z123m789s45p+6p",
            "dasanyuan": "[555z] [666z] 777z789s23m99p+4m",
            "xiaosixi": "[111z] [222z] 333z44z789s45p+6p",
            "dasixi": "[111z] [222z] 333z444z78s55p+9s",
            "tianhu": "123m678m456p777s23s99p+4s tenhou",
        }
    ),
    "jihu": Entry(common.NO_PATTERN, "[123m] 678m456p777s23s99p+4s"),
    "menqing-zimo": Entry(
        later("Call no chow, pung or kong, and draw the winning tile yourself."), "123m678m456p777s23s99p+4s tsumo"
    ),
    "wind": Entry(
        later("Three or four of any wind, whoever's it is; each such set counts."),
        "[333z] 123m678m456p78s99p+9s any-wind:on",
    ),
    "seat-flower": Entry(common.OWN_FLOWER, "[123m] 678m456p777s23s99p+4s seat:S flowers:2f"),
    "flower-set": Entry(common.FLOWER_SET, "[123m] 678m456p777s23s99p+4s flowers:1234f"),
    "flower-tiles": Entry(
        later("Hold any flower, whoever's it is; each counts."), "[123m] 678m456p777s23s99p+4s flowers:1f any-flower:on"
    ),
    "duting": Entry(
        later("Wait on one kind of tile only: for the middle or the edge of a run, or for the pair."),
        "[123m] 678m456p777s24s99p+3s",
    ),
    "houtei": Entry(
        later("Win on the last discard, after the wall has run out."), "[123m] 678m456p777s23s99p+4s wall-end from:W"
    ),
    "rinshan": Entry(common.REPLACEMENT, "(7777s) [123m] 678m456p23s99p+4s rinshan"),
    "pinghu": Entry(
        later("Five runs, won on a discard on a two-sided wait; no honour or flower (`league`: a meld)."),
        "[123m] 678m456p789s23s99p+4s",
    ),
    "quanqiuren": Entry(
        later("Call all five sets from other players, and complete the pair with a discard too."),
        "[123m] [678m] [456p] [777s] [234s] 9p+9p",
    ),
    "sananke": Entry(
        later("Exactly three sets of three or four alike that you drew yourself."), "[123m] 888m444p777s23s99p+4s"
    ),
    "sianke": Entry(
        later("Exactly four sets of three or four alike that you drew yourself."), "222m888m444p777s23s99p+4s"
    ),
    "wuanke": Entry(
        later("All five sets are three or four alike that you drew yourself."), "222m888m444p333s777s9p+9p"
    ),
    "ligu": Entry(
        later("Seven pairs and one set of three alike, with no meld."),
        "1144m2277p3399s66s44z+4z",
        ("1144m2277p3399s66s44z+4z eight-pairs:8",),
    ),
    "baxian": Entry(later("Collect all eight flowers, which wins even without a complete hand."), "as:baxian"),
    "qiqiangyi": Entry(
        later("Hold seven flowers, and win by taking the eighth from the player who has it."), "as:qiqiangyi from:W"
    ),
    "diting": Entry(
        later("Declare ready on the first go-round, before any call, and go on to win."),
        "123m678m456p777s23s99p+4s diting",
    ),
    "tianting": Entry(
        later("Declare ready with the tiles that you were dealt, and go on to win."),
        "123m678m456p777s23s99p+4s tianting",
    ),
    "renhu": Entry(
        later("As a non-dealer, win on a discard before your first draw."), "123m678m456p777s23s99p+4s renhou from:E"
    ),
    "dihu": Entry(common.FIRST_DRAW, "123m678m456p777s23s99p+4s chiihou"),
}
