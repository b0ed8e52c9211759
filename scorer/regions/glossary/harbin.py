"""The patterns of Harbin."""

from scorer.model.phrases import later
from scorer.regions.glossary import common
from scorer.rules.teaching import Entry

ENTRIES = {
    "jia": Entry(later("Win on the middle tile of a run, as 4 and 6 wait for 5."), "[123m] 555p789s46s99p+5s"),
    "mobao": Entry(common.TREASURE_DRAWN, "[123m] 555p789s45s99p+2p tsumo bao:2p"),
    "baozhongbao": Entry(
        later("Draw the treasure tile when it is also the very tile that you were waiting for."),
        "[123m] 555p789s45s99p+3s tsumo bao:3s",
    ),
}
