"""MCR as a region: its presets, and what it tells a reader."""

from collections.abc import Iterator

from scorer.model.phrases import later
from scorer.notation.words import CHANKAN
from scorer.regions import chinese
from scorer.regions.mcr import scoring as mcr
from scorer.regions.mcr.fans import FOURTH_TILE, winning_copies
from scorer.regions.mcr.flow import SixteenHands
from scorer.rules.base import Value
from scorer.rules.options import MINIMUM
from scorer.rules.region import FormLayout, Preset, Region, Slang, Wording
from scorer.rules.teaching import RARE_WINS, Chart, Teaching, glossary_in
from scorer.text.language import tr


def _notes(value: Value) -> Iterator[str]:
    for word in (CHANKAN, FOURTH_TILE):
        if word in value.view.facts and winning_copies(value.view, melded=False) > 1:
            yield tr("`{word}` earns nothing: the reading has a second copy of the winning tile.", word=word)


WORDING = Wording(notes=_notes)
TEACHING = Teaching(
    [Chart(later("By fan"), [f"{fan}fan" for fan in (8, 9, 10, 11, 12, 14, 16, 20, 24, 32, 48, 64, 88)])],
    (*RARE_WINS, (0.5, "flowers:{flowers}"), (0.03, "fourth-tile")),
    how_to_answer=chinese.ANSWER_IN_FAN,
    declarations=(FOURTH_TILE,),
    glossary=glossary_in("mcr"),
    calls_fan_points=True,
)
_WMO = mcr.CONCEALED_SELF_DRAW.being(True) | mcr.CONCEALED_KONGS.being(8) | mcr.MIXED_KONGS.being(6)
_WMO |= mcr.GREEN_HALF_FLUSH.being(True) | mcr.DOUBLE_PUNG.being(True) | mcr.GATES_PUNG.being(False)
_PRESETS = (
    Preset("mcr", ("Chinese Official", "国标麻将"), MINIMUM.being(8)),
    Preset("mcr-wmo", ("Chinese Official, WMO", "世界麻将组织规则"), MINIMUM.being(8) | _WMO),
)
SLANG = Slang(on_self_draw={"concealed-hand": "fully-concealed-hand"}, sums=("flowers",))
_FORM = FormLayout("", "change-seats minimum")
REGIONS = (Region(_PRESETS, mcr.Mcr, SixteenHands, WORDING, TEACHING, SLANG, form=_FORM),)
