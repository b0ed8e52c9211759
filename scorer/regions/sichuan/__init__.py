"""Sichuan 四川血战到底: a winner leaves and the rest play on, and kongs are paid as they are made."""

from scorer.model.phrases import later
from scorer.regions import chinese
from scorer.regions.sichuan.flow import SichuanFlow
from scorer.regions.sichuan.scoring import Sichuan
from scorer.rules.region import FormLayout, Preset, Region
from scorer.rules.teaching import RARE_WINS, Chart, Teaching

# Patterns for 0 to 6 fan, so that the table stops at the cap, as one of stated values would not.
_FANS = ["as:plain", "as:pengpeng", "as:qidui", "as:qidui,gen", *("as:qingyise,qidui" + ",gen" * n for n in range(3))]
_TEACHING = Teaching(
    [
        Chart(later("The first win of a hand"), _FANS),
        Chart(later("The second win"), _FANS, "out:N"),
        Chart(later("The third win"), _FANS, "out:W,N"),
    ],
    [*RARE_WINS, (0.03, "gangpao"), (0.3, "out:{other}")],
    slips=chinese.cap_forgotten,
    how_to_answer=chinese.ANSWER_IN_FAN,
)
_PRESET = Preset("sichuan", ("Sichuan", "四川", "四川麻雀"), aliases="血战到底 四川血战到底 血战 川麻 成都")
_LABELS = {"m": later("Characters"), "p": later("Dots"), "s": later("Bamboo"), "tenpai": later("Ready")}
_LABELS |= {"base": later("One share"), "fan": later("One fan"), "none": later("Nothing")}
_FORM = FormLayout("", "stake cap self-draw-adds xueliu", labels=_LABELS)
REGIONS = (Region([_PRESET], Sichuan, SichuanFlow, teaching=_TEACHING, form=_FORM),)
