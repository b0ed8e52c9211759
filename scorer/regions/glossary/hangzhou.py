"""The patterns of Hangzhou, where the white dragon, 5z, is wild."""

from scorer.model.phrases import later
from scorer.regions.glossary import common
from scorer.rules.teaching import Entry

ENTRIES = {
    **common.shown_by({"qidui": "1144m2277p3s5z99s6s+6s"}),
    "pinghu": Entry(common.NO_PATTERN, "123m456p777s2s5z99p+4s"),
    "wuhun": Entry(later("Win with no wild tile in the hand."), "123m456p777s23s99p+4s"),
    "baotou": Entry(
        later("Hold four sets or six pairs, and one spare wild, so that any tile you draw wins."),
        "123m456p777s234s5z+9p",
    ),
    "caipiao": Entry(
        later("Throw away a wild while any draw still wins, then win; each one in a row counts."),
        "123m456p777s234s5z+9p piao:1",
    ),
    "gangkai": Entry(common.USUAL["rinshan"].meaning, "(7777s) 123m456p2s5z99p+4s rinshan"),
    "haohua-qidui": Entry(
        later("Seven pairs, two of which are four of the same tile, with no wild among those four."),
        "1111m2277p3s5z99s6s+6s",
    ),
    "shifeng": Entry(
        later("Make no meld, and discard honours on your first ten turns: that wins with any tiles."), "as:shifeng"
    ),
    "shifeng-bai": Entry(
        later("Make no meld, and discard honours on your first ten turns, a wild among them."), "as:shifeng-bai"
    ),
}
