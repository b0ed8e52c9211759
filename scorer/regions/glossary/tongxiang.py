"""The patterns of Tongxiang, with either kind of wild."""

from scorer.model.phrases import later
from scorer.regions.glossary import common
from scorer.rules.teaching import Entry

ENTRIES = {
    **common.shown_by({"tianhu": "123m456p777s23s99p+4s wild:5m tenhou"}),
    "pinghu": Entry(
        later("A self-drawn win that uses a wild tile and has nothing better."), "123m456p777s2s5m99p+4s wild:5m"
    ),
    "wuhun": Entry(later("Win by self-draw with no wild tile in the hand."), "123m456p777s23s99p+4s wild:5m"),
    "gangkai": Entry(common.REPLACEMENT, "(7777s) 123m456p2s5m99p+4s wild:5m rinshan"),
    "baotou": Entry(
        later("Hold four sets and one spare wild, so that any tile you draw wins."), "123m456p777s234s5m+9p wild:5m"
    ),
    "gangbao": Entry(
        later("Wait with four sets and a spare wild, and win on a replacement tile."),
        "(7777s) 123m456p234s5m+9p wild:5m rinshan",
    ),
    "piaohua": Entry(
        later("With four sets and two spare wilds, throw one away and win on your next draw."),
        "123m456p777s234s5m+9p wild:5m piao:1",
    ),
    "dadiao": Entry(common.FOUR_MELDS, "[123m] [456p] [777s] [234s] 9p+5m wild:5m"),
    "duopiao": Entry(
        later("Throw away two or more wilds, each time keeping four sets and a spare wild, then win."),
        "123m456p777s234s5m+9p wild:5m piao:2",
    ),
    "gangpiao": Entry(
        later("Throw away a wild, keeping four sets and a spare wild, and win on a replacement tile."),
        "(7777s) 123m456p234s5m+9p wild:5m piao:1 rinshan",
    ),
    "wuhua-dadiao": Entry(
        later("Lay down all four sets as melds, and win with no wild and no flower."),
        "[123m] [456p] [777s] [234s] 9p+9p wild:5m",
    ),
    "sanhua": Entry(
        later("Have three or more flowers; where dragons are not flowers, three wilds held or thrown."),
        "123m456p777s23s99p+4s wild:5m flowers:3",
        ("123m456p7s55m2s5m99p+4s wild:5m",),
    ),
    "dice": Entry(
        later("The two dice thrown for this hand showed the same number."), "123m456p777s23s99p+4s wild:5m dice:3,3"
    ),
    "after-draw": Entry(
        later("Win the hand that follows one that nobody won."), "123m456p777s23s99p+4s wild:5m after-draw"
    ),
}
