"""What JJ's own fans mean, beside those of MCR."""

from scorer.model.phrases import later
from scorer.regions.glossary import mcr
from scorer.regions.glossary.mcr import as_in_riichi
from scorer.rules.teaching import Entry

# Here a meld must name its feeder. East may feed South anything.
_OF_MCR = {id: entry._replace(example=entry.example.replace("]", "@E]")) for id, entry in mcr.ENTRIES.items()}

# fmt: off
ENTRIES = _OF_MCR | {
    "sifang-dafacai": Entry(later("Pungs or kongs of all four winds, and a pair of green dragons."),
        "[111z@W] [222z@N] 333z44z66z+4z"),
    "tianhu": as_in_riichi("tenhou", "123m555p345s67p44z+8p tenhou"),
    "dihu": as_in_riichi("chiihou", "123m555p345s67p44z+8p chiihou"),
    "renhu": as_in_riichi("renhou", "123m555p345s67p44z+8p renhou"),
    "hungang": Entry(later("A concealed kong of the four wild tiles."), "(8888m) 123m345s67p44z+8p wild:8m"),
    "baxian": Entry(later("Hold all eight flowers and seasons when you win."), "[123m] 555p345s67p44z+8p flowers:8"),
    "qiqiangyi": Entry(later("Hold seven flowers, and rob the eighth from another player. The hand must be complete."),
        "[123m] 555p345s67p44z+8p flowers:7 qiqiangyi"),
    "tianting": Entry(later("Be one tile from winning with the hand that you were dealt."),
        "123m555p345s67p44z+8p tianting"),
    "hunsijie": Entry(later("Four pungs or kongs with numbers in a row, in two or three suits."),
        "[222m@W] [333p@N] 444m55p44z+5p"),
    "hunsibu": Entry(later("Four chows, each starting one higher than the last, in two or three suits."),
        "123m234p345m45p99s+6p"),
    "hunsanjie": Entry(later("Three pungs or kongs with numbers in a row, in exactly two suits."),
        "222m333p44m678s44z+4m"),
    "hunsanbu": Entry(later("Three chows, each starting one higher than the last, in exactly two suits."),
        "123m234p345m78s44s+9s tsumo"),
    "hunlong": Entry(later("The chows 123, 456 and 789, in exactly two suits."), "123m456p789m34s77s+5s tsumo"),
    "wuhun": Entry(later("A wild is in play, and you win without one. It does not count towards the minimum."),
        "[123m] 456p789s23p44z+4p wild:7z"),
    "lizhi": Entry(later("Declare that you are ready, with no open meld. It does not count towards the minimum."),
        "123m234p345s67p44z+8p riichi"),
    "jiang-258": Entry(later("The pair beside the sets is of 2s, 5s or 8s."), "[123m] 456p789s23p88m+4p"),
    "yaojiu-tou": Entry(later("The pair beside the sets is of 1s or 9s."), "[123m] 456p789s23p99m+4p"),
    "seasons": Entry(later("Hold all four seasons. It does not count towards the minimum."),
        "[123m] 456p789s23p44z+4p flowers:1234f"),
    "plants": Entry(later("Hold plum, orchid, bamboo and chrysanthemum. It does not count towards the minimum."),
        "[123m] 456p789s23p44z+4p flowers:5678f"),
    "seat-flower": Entry(
        later("A bonus for the season or plant of your own seat. It does not count towards the minimum."),
        "[123m] 456p789s23p44z+4p seat:S flowers:2f"),
}
# fmt: on
