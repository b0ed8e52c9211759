"""The patterns of Guangdong jipinghu."""

from scorer.model.phrases import later
from scorer.regions.glossary import common
from scorer.rules.teaching import Entry

ENTRIES = {
    **common.usual("pinghu pengpeng hunyise qingyise hunyaojiu xiaosanyuan xiaosixi ziyise qingyaojiu dasanyuan"),
    **common.usual("dasixi shisanyao tianhu menqing seat-wind round-wind dragon rinshan haitei chankan"),
    **common.shown_by({"zimo": "[123m] 456p777s23s99p+4s tsumo"}),
    "jihu": Entry(later("Any complete hand whose tiles make no higher pattern."), "[123m] 456p777s23s99p+4s"),
    "hunpeng": Entry(
        later("Every set is three or four alike, in one suit together with winds or dragons."),
        "[222m] [777m] 333z88m44z+8m",
    ),
    "qingpeng": Entry(
        later("Every set is three or four alike, and every tile is of one suit."), "[222m] [777m] 444m88m99m+8m"
    ),
    "jiulian": Entry(
        later("1112345678999 of one suit and any other tile of it, with no meld, on any wait."), "1112345678999m+5m"
    ),
    "dihu": Entry(common.FIRST_DRAW, "123m456p777s23s99p+4s chiihou"),
    "renhu": Entry(common.DEALERS_DISCARD, "123m456p777s23s99p+4s renhou from:E"),
    "qidui": Entry(common.USUAL["qidui"].meaning, "1144m2277p3399s6s+6s", ("1144m2277p3399s6s+6s seven-pairs:4",)),
    "triple": Entry(
        later("All three other players win on the same discard."), "[123m] 456p777s23s99p+4s triple from:W"
    ),
}
