"""The patterns of Sichuan, where a hand has two suits at most."""

from scorer.model.phrases import later
from scorer.regions.glossary import common
from scorer.rules.teaching import Entry

ENTRIES = {
    **common.shown_by(
        {
            "pengpeng": "[222m] [777m] 444p88p99p+8p",
            "qidui": "114477m2255p99p6p+6p",
            "rinshan": "(7777m) 123m456p78p22p+9p rinshan",
            "chankan": "[777m] 123m456p78p22p+9p chankan from:W",
            "tianhu": "123m777m456p78p22p+9p tenhou tiandihu:on",
            "zimo": "[777m] 123m456p78p22p+9p tsumo self-draw-adds:fan",
        }
    ),
    "pinghu": Entry(common.NO_PATTERN, "[777m] 123m456p78p22p+9p"),
    "gang": Entry(later("Declare four alike as a kong, open or concealed; each counts."), "(7777m) 123m456p78p22p+9p"),
    "gen": Entry(
        later("Use all four of a tile without making a kong of them; each such tile counts."),
        "[777m] 567m456p78p22p+9p",
    ),
    "jingoudiao": Entry(common.FOUR_MELDS, "[222m] [777m] [444p] [888p] 9p+9p"),
    "qingyise": Entry(later("Every tile is of one suit."), "[777p] 123p345p45p99p+6p"),
    "haidi": Entry(
        later("Win on the last tile of the wall, or on the discard that follows it."),
        "[777m] 123m456p78p22p+9p wall-end",
    ),
    "gangpao": Entry(
        later("Win on the tile that a player gives up straight after making a kong."),
        "[777m] 123m456p78p22p+9p gangpao from:W",
    ),
    "jiangdui": Entry(later("Every tile is a 2, a 5 or an 8."), "[222m] [888m] 555p88p22p+8p jiangdui:on"),
    "yaojiu": Entry(later("Every set, and the pair, has a 1 or a 9 in it."), "[999m] 123m123p78p11p+9p yaojiu:on"),
    "menqing": Entry(
        later("Win without calling a pung or kong; a concealed kong is allowed."), "123m777m456p78p22p+9p menqing:on"
    ),
    "zhongzhang": Entry(later("Every tile is from 2 to 8, with no 1 or 9."), "[777m] 234m456p67p22p+8p zhongzhang:on"),
    "dihu": Entry(
        later("As a non-dealer, win on your first draw, or on a discard before it."),
        "123m777m456p78p22p+9p chiihou tiandihu:on",
    ),
}
