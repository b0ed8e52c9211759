"""The patterns of Guangdong tuidaohu."""

from scorer.model.phrases import later
from scorer.regions.glossary import common
from scorer.rules.teaching import Entry

ENTRIES = {
    **common.usual("qingyise ziyise qidui shibaluohan dasanyuan dasixi xiaosixi shisanyao"),
    "xiaohu": Entry(later("Any winning hand that is not one of the big hands."), "[222m] 456p789s23s99p+4s"),
    "sianke": Entry(
        later("Four sets of three or four alike, all drawn yourself and none called."), "222m777p444s88s99p+8s"
    ),
}
