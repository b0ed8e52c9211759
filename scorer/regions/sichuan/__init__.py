"""Sichuan 四川血战到底: a winner leaves and the rest play on, and kongs are paid as they are made."""

from collections.abc import Iterator

from scorer.model.phrases import later
from scorer.notation.words import NAMED
from scorer.regions import chinese
from scorer.regions.sichuan.flow import SichuanFlow
from scorer.regions.sichuan.scoring import Sichuan
from scorer.rules.base import Value
from scorer.rules.region import RARE_WINS, Chart, FormLayout, Preset, Region, Slang, Teaching, Wording
from scorer.text.language import tr


def _notes(value: Value) -> Iterator[str]:
    facts, counted = value.view.facts, [hit.pattern.id for hit in value.hits]
    if NAMED in facts and "rinshan" in counted and "gang" not in counted and "gang" in value.view.in_force:
        yield tr("The kong before `rinshan` is not written, so earns no fan. Add it, or name `gang` in `as:`.")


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
_SLANG = Slang({"tenpai:": "叫, 下了叫, 叫牌, 有听, 听叫, 落叫"}, liable=("chankan", "ron"))
REGIONS = (Region([_PRESET], Sichuan, SichuanFlow, Wording(notes=_notes), _TEACHING, _SLANG, _FORM),)
