"""The patterns of Hong Kong."""

from scorer.model.phrases import later
from scorer.regions.glossary import common
from scorer.rules.teaching import Entry

ENTRIES = {
    **common.usual("haitei rinshan pengpeng hunyise qingyise xiaosanyuan dasanyuan xiaosixi ziyise qingyaojiu"),
    **common.usual("dasixi shibaluohan shisanyao tianhu"),
    **common.shown_by(
        {
            "pinghu": "[123m] 456p789s23s99p+4s tsumo",
            "zimo": "[123m] 456p789s23s99p+4s tsumo",
            "seat-wind": "[222z] 123m456p78s99p+9s seat:S tsumo",
            "round-wind": "[111z] 123m456p78s99p+9s round:E tsumo",
            "dragon": "[777z] 123m456p78s99p+9s tsumo",
            "chankan": "[123m] 456p678s23s99p+4s chankan from:W",
        }
    ),
    "jihu": Entry(common.NO_PATTERN, "[123m] 456p777s23s99p+4s flowers:1f minimum:0"),
    "menqing": Entry(
        later("Win with no meld at all, not even a concealed kong."), "123m456p789s23s99p+4s concealed:on"
    ),
    "no-flowers": Entry(later("Win without having drawn any flower."), "[123m] 456p789s23s99p+4s tsumo flowers:0"),
    "seat-flower": Entry(common.OWN_FLOWER, "[123m] 456p789s23s99p+4s tsumo seat:S flowers:2f"),
    "flower-set": Entry(common.FLOWER_SET, "[123m] 456p789s23s99p+4s flowers:1234f"),
    "hunyaojiu": Entry(
        later("Pungs or kongs and a pair of only 1s, 9s and honours, with suit tiles and honours both."),
        "[111m] [999p] 333z99s44z+9s",
    ),
    "huahu": Entry(later("On drawing your seventh flower, declare a win at once, whatever your hand."), "as:huahu"),
    "qidui": Entry(common.USUAL["qidui"].meaning, "1144m2277p3399s6s+6s", ("1144m2277p3399s6s+6s seven-pairs:4",)),
    "sianke": Entry(
        later("Four sets of three alike, all drawn yourself, with no kong."), "222m777p444s88s99p+8s tsumo"
    ),
    "jiulian": Entry(
        later("Wait on 1112345678999 of one suit with no meld, or self-draw to those and one more."),
        "1112345678999m+5m",
    ),
    "double-kong": Entry(
        later("Make a second kong with a kong's replacement tile, and win on the next replacement."),
        "(2222m) (7777p) 456s23s99p+4s double-kong",
    ),
    "baxian": Entry(later("On drawing your eighth flower, declare a win at once, whatever your hand."), "as:baxian"),
    "renhu": Entry(common.FIRST_DRAW, "123m456p777s23s99p+4s renhu"),
    "dihu": Entry(common.DEALERS_DISCARD, "123m456p777s23s99p+4s dihu"),
}
