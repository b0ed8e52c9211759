"""Read an answer. A number may have more than one place in it, so there may be several readings."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from operator import itemgetter

from scorer.inputs.speech.folding import widened
from scorer.inputs.speech.phrases import FILLER, Chart
from scorer.model.errors import HandError
from scorer.notation.characters import check_length, check_readable, plain
from scorer.notation.spelling import in_readers_script
from scorer.notation.values import fold
from scorer.notation.vocabulary import nearest
from scorer.rules.ruleset import RuleSet
from scorer.study.answer_draft import Draft
from scorer.study.answer_readings import loosenings, readings_of, units_left_out
from scorer.study.answer_words import AnswerLattice, answer_lexicon
from scorer.study.answers import INVALID, Answer
from scorer.text.language import sentences, tr

_MOST_READINGS = 24


@lru_cache(maxsize=1024)
def read_answer(rules: RuleSet, text: str) -> Sequence[Answer]:
    """The likeliest reading first."""
    check_length(text)
    check_readable(text := widened(plain(text)).strip())
    # No amount has three decimals, so this may well be 5.200 for 5,200.
    if unclear := re.search(r"[0-9]+\.[0-9]{3}[0-9]*", text):
        raise HandError("syntax", tr("`{text}` is unclear. Write thousands as in 5200 or 5,200.", text=unclear[0]))
    lattice = AnswerLattice(text, answer_lexicon(rules))
    chart = Chart(lattice, "answer")
    readings: list[Answer] = []
    faults: list[HandError] = []
    for draft in _with_fewest_phrases(chart, lattice):
        for loosened, unit in product(loosenings(draft), units_left_out(draft)):
            try:
                readings += [each for each in readings_of(draft, loosened, unit) if each not in readings]
            except HandError as fault:
                faults.append(fault)
        if len(readings) >= _MOST_READINGS:
            break
    if not readings:
        raise faults[0] if faults else _unknown(rules, text[chart.reached :] or text)
    return readings


def _with_fewest_phrases(chart: Chart, lattice: AnswerLattice) -> Iterator[Draft]:
    covers = [(cost - FILLER * sum(each.rule == "filler" for each in some), some) for cost, some in chart.covers()[0]]
    least = None
    for cost, phrases in sorted(covers, key=itemgetter(0)):
        if least is not None and cost >= least + FILLER:
            return
        if (draft := Draft(phrases, lattice)).is_sound:
            least = cost if least is None else least
            yield draft


def _unknown(rules: RuleSet, rest: str) -> HandError:
    word = re.split(r"(?<=.)[ ,、;+()]", rest)[0][:40]
    limits = [each.name for each in rules.words if each.role == "value" and not each.kind]
    names = [fold(each.names[1]) for each in rules.patterns.values()]
    hint = nearest(fold(word), [*rules.patterns, *names, *limits, INVALID], in_readers_script)
    message = tr("`{text}` is not an answer under {rules}.", text=word, rules=rules.name)
    return HandError("unknown-word", sentences(message, hint or tr(rules.teaching.how_to_answer)))
