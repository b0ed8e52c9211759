"""What a form for riichi puts first, and its words for the choices."""

from scorer.model.phrases import later
from scorer.regions.riichi.points import LIMITS
from scorer.rules.region import FormLayout, ValueRow

_HAN = [f"{han}han" for han in range(1, 5)]
_LIMITS = {limit: names for limit, (_, _, names) in reversed(LIMITS.items())}

# fmt: off
FORM = FormLayout(
    "riichi ippatsu dora ind uraind menzen open",
    "length start uma red-fives",
    [
        ValueRow(later("Han"), dict.fromkeys(_HAN) | _LIMITS | {"2yakuman": ("yakuman × 2", "双倍役满", "ダブル役満")}),
        ValueRow(later("Fu"), dict.fromkeys(f"{fu}fu" for fu in (20, 25, *range(30, 120, 10))), _HAN),
    ],
    {
        "hanchan": later("East and South"), "east": later("East only"), "tenpai": later("Tenpai"),
        "ind": later("Dora indicators"), "uraind": later("Ura indicators"), "menzen": later("Closed hand"),
        "open": later("Open hand"), "points": later("Points"),
        "nine-terminals": later("Nine terminals"), "four-winds": later("Four winds"),
        "four-riichi": later("Four riichi"), "four-kongs": later("Four kongs"), "triple-ron": later("Triple ron"),
        "first": later("The first"), "each": later("Each"), "nobody": later("Nobody"), "all": later("All"),
        "own": later("Its own"), "liable": later("The liable player"), "discarder": later("The discarder"),
        "seat": later("By seat"), "shared": later("Shared"), "even": later("Evenly"), "hundreds": later("In hundreds"),
        "concealed": later("Concealed"),
    },
    for_tiles="ind uraind discards",
    for_patterns="menzen open yakuhai",
)
# fmt: on
