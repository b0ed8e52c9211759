"""The patterns of Changchun."""

from scorer.model.phrases import later
from scorer.regions.glossary import common
from scorer.rules.teaching import Entry

ENTRIES = {
    **common.usual("menqing qidui"),
    "jia": Entry(
        later("Win on the middle of a run, the 3 of 123, the 7 of 789, the pair, or your only wait."),
        "[123m] 555p789s46s99p+5s",
    ),
    "piao": Entry(later("Every set is a pung, a kong or an egg, with no run."), "[222m] [777p] 444s88s99p+8s"),
    "haohua-qidui": Entry(
        later("Seven pairs, won on the fourth copy of a tile of which you held three."), "1144m2277p33s666s+6s"
    ),
    "mobao": Entry(common.TREASURE_DRAWN, "[123m] 555p789s45s99p+2p tsumo bao:2p"),
    "duibao": Entry(
        later("The tile turned up as the treasure is one that you are waiting for, and wins at once."),
        "[123m] 555p789s45s99p+3s duibao",
    ),
}
