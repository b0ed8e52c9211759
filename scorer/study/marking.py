"""Mark an answer, and find which common slips would have led to a wrong one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from operator import ne

from scorer.inputs.speech.folding import folded
from scorer.inputs.speech.numerals import tiles_at
from scorer.model.errors import HandError
from scorer.model.facts import Facts
from scorer.model.hand import Hand
from scorer.model.phrases import later
from scorer.model.study import Cause, Mark, MarkedStep
from scorer.model.tiles import KIND
from scorer.notation.characters import plain
from scorer.notation.words import ASKS_IF_IT_WINS, ASKS_PATTERNS, ASKS_PAYMENT
from scorer.rules.base import Value
from scorer.rules.region import Slip, Topic
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import FallsShort, NeedsTiles, Scored, contenders, every_value, holding_of
from scorer.scoring.reasons import has
from scorer.scoring.why import reasons_against
from scorer.study.answer_reader import as_read, read_answer, with_reason, yes_or_no
from scorer.study.answer_words import ONE_TO_NINE
from scorer.study.answers import Answer, Assertion, Sense, is_blank
from scorer.study.claims import FalseStep, faults, leaves_out_a_payer, listed_ids
from scorer.study.slips import lacks_any_pattern, paid_for, slips
from scorer.study.solutions import NONE, UNREADABLE, asked_answer, asked_waits, topic_asked
from scorer.text.display import draw_each
from scorer.text.language import LANGUAGES, local_name, phrase, sentences, speaking, tr, with_detail

_NOTHING = re.compile("(none|nothing|noten|无|没有|没听|なし|ノーテン)")
_BETWEEN_TILES = re.compile("(?<![a-z])(and|or|waits?|on)(?![a-z])|待ち|[-,、・/&.。;和或听とか ]")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(  # what a spreadsheet makes of `3/30`
    rf"""( (19|20)\d\d [-/.年]\ ? \d\d? [-/.月]\ ? \d\d? 日? | \d\d? [-/.] \d\d? [-/.] (19|20)\d\d
    | \d\d? : \d\d (: \d\d)? (\ ?[ap]m)?  # or of `1:30`
    | \d\d? 月 \d\d? 日 | \d\d? [-.\ ]+ {_MONTH} | {_MONTH} [-.\ ]+ \d\d?
    | (?=.*\b0\d) \d\d? ([-/] \d\d? | [-/.] \d\d? [-/.] \d\d)  # no shares have a leading zero
    | (?!.*\b(?P<share>\d+)\b.*\b(?P=share)\b) [123]?\d / [123]?\d / (2[5-9]|3[01])  # and two of three are alike
    ) ([\ t] \d\d?:\d\d.*)?""",
    re.VERBOSE,
)
# How readily a learner falls into a slip where the hand allows it. A trap that few hands set catches more people.
_WEIGHTS = {
    **dict.fromkeys(["not-reduced", "closed-only", "seven-pairs-rounded", "excluded-counted"], 4),
    **dict.fromkeys(["tsumo-fu-missed", "tsumo-fu-added", "ron-pung-concealed", "worse-reading", "wild-misused"], 2),
    **dict.fromkeys(["limit-too-low", "one-share", "unit-left-out"], 0.01),  # these fit many answers by chance
}
_TOPICS = {  # by the wrong step
    **dict.fromkeys(["pattern", "omission", "absent", "worth", "times", "fan", "fan-part"], "patterns"),
    **dict.fromkeys(["fu", "fu-part", "fu-item", "wait"], "fu"),
}
_OF_THE_VALUE = ("pattern", "worth", "times", "fan", "fu", "limit")
_CLAUSE = re.compile(r"[^,;、. ](?:[^,;、.]|(?<=[0-9])[,.](?=[0-9]))*")
_LAST_RESORTS = ("rounded-down",)  # it fits whenever a more telling one does, so is named only on its own
_MOST_SUBJECTS = 3
_ONE_EXAMPLE = ("worse-reading", "wild-misused")
_NUMBER = re.compile("[0-9]+(?:[,.][0-9]+)*")
_LINE_END = r"(?= fu;|\.? *$|\.?;|\. )"
_LEAST_WORKING = 20  # characters
Judged = tuple[Answer, list[FalseStep]]


def mark(rules: RuleSet, outcome: Scored | HandError, given: str, hand: Hand | None = None) -> Mark:
    """The hand's words say what is asked."""
    if isinstance(outcome, HandError) and outcome.code in UNREADABLE:
        return Mark("unreadable", given)
    if is_blank(given):
        return Mark("solved")
    try:
        found = _marked(rules, outcome, given, hand)
    except HandError as fault:
        found = Mark("unreadable", given, fault=fault)
    if found.verdict != "right" and _DATE.fullmatch(plain(given).strip().lower()):
        message = tr("A spreadsheet made this answer a date or a time. Type it again, with a ' in front.")
        return Mark("unreadable", given, fault=HandError("syntax", message))
    return found


def _marked(rules: RuleSet, outcome: Scored | HandError, given: str, hand: Hand | None) -> Mark:
    said, facts = folded(plain(given)).strip(" .。!"), hand.words.facts if hand else Facts()
    if isinstance(outcome, NeedsTiles) and (waits := asked_waits(outcome)) is not None:
        # `1-9m` is all nine for the nine gates, and the two ends for 1199m.
        tiles = min(map(_tiles_in, (said, said.replace("1-9", "1~9"))), key=lambda each: len(each ^ {*waits}))
        tiles -= {holding_of(rules, outcome.hand).wild}  # a wild always does, so may go unsaid
        misses = {
            later("You missed {what}."): {*waits} - tiles,
            later("{what} would not complete it."): tiles - {*waits},
        }
        amiss = [tr(message, what=draw_each(sorted(some))) for message, some in misses.items() if some]
        return Mark("wrong" if amiss else "right", given, reasons=amiss)
    if ASKS_PATTERNS in facts and _NOTHING.fullmatch(said):
        return Mark("right" if asked_answer(outcome) == NONE else "wrong", given)
    vote = yes_or_no(said) if ASKS_IF_IT_WINS in facts else None
    if vote and not vote[1].strip("() "):
        return Mark("right" if vote[0] == isinstance(outcome, Scored) else "wrong", given)
    readings = with_reason(rules, *vote) if vote else _readings_for(rules, given, facts)
    telling = [each for each in readings if not (hand and _only_repeats(each, hand))]
    answer, found = _nearest(telling or readings, outcome, _second_reason(rules, outcome, hand))
    if isinstance(outcome, Scored) and not vote and len(given) > _LEAST_WORKING:
        found = _beside_our_working(as_read(given), outcome, found)
    if not found and not telling:
        message = sentences(tr("That only repeats the problem."), tr("What does the winner get for the hand?"))
        raise HandError("missing", message)
    if not found and isinstance(outcome, Scored) and leaves_out_a_payer(answer, outcome):
        raise HandError("missing", tr("That is only part of the payment. Give the total, or every player's share."))
    if not found:
        return Mark("right", given)
    marked = _explained(given, [answer, *(each for each in readings if each is not answer)], outcome)
    if vote:  # whose reason was read apart from it
        return marked
    wrong, right = _steps(as_read(given), answer, found)
    right = right if isinstance(outcome, Scored | FallsShort) else []  # nothing was checked
    if not any(each.is_sure for each in found):
        raise HandError(
            "syntax", tr("It is not clear what `{text}` says. Write that step more plainly.", text=wrong.text)
        )
    return marked._replace(
        wrong_step=wrong, right_steps=right, topic=marked.topic or _TOPICS.get(wrong.kind, "payments")
    )


def _tiles_in(said: str) -> set[int]:
    """As in `1-4-7m`, `3p 6p and east` or `二五条`."""
    said = re.sub(ONE_TO_NINE, "123456789", said)
    text = re.sub("(?<=[0-9一二三四五六七八九]) +", "", _BETWEEN_TILES.sub(" ", said)).strip()
    found, place = set[int](), 0
    while place < len(text) and not _NOTHING.fullmatch(text):
        end, tiles = max(tiles_at(text, text, place, False), default=(0, ()))
        if not tiles:
            raise HandError("syntax", tr("Answer with the tiles, as in `25m 7z`."))
        found.update(KIND[tile] for tile in tiles)
        place = len(text) - len(text[end:].lstrip())
    return found


def _readings_for(rules: RuleSet, given: str, facts: Facts) -> Sequence[Answer]:
    """Those that give what the problem asks for."""
    readings = read_answer(rules, given)
    if ASKS_PATTERNS in facts:
        readings = [replace(each, must_be_whole=True) for each in readings if each.named or each.refusal]
    if not readings:
        raise HandError("missing", tr("This problem asks for the patterns. Name each one."))
    if ASKS_PAYMENT in facts and not (readings := [each for each in readings if each.gives_points or each.refusal]):
        raise HandError("missing", tr("This problem asks for the payment. Give the total or the shares."))
    topic = topic_asked(rules, facts)
    return _giving(topic, rules, given, readings) if topic else readings


def _giving(topic: Topic, rules: RuleSet, given: str, readings: Sequence[Answer]) -> Sequence[Answer]:
    """Asked for fu, a bare number can only mean fu."""

    def fitting(some: Sequence[Answer]) -> list[Answer]:
        return [each for each in some if each.refusal or each.gives(topic.name)]

    if not (found := fitting(readings)) and (bare := plain(given).strip(" .。!"))[-1:].isnumeric():
        with suppress(HandError):
            found = fitting(read_answer(rules, bare + topic.name))
    if not found:
        raise HandError("missing", tr(topic.question))
    return found


def _only_repeats(answer: Answer, hand: Hand) -> bool:
    """Whether it only gives back the value that the problem states."""
    if hand.tiles or answer.gives_points or answer.refusal or not all(each.is_aside for each in answer.named):
        return False
    stated = {re.sub("[0-9]", "", fact.name) for fact, _ in hand.words.facts.items()}
    said = {each.kind for each in answer.claims if each.kind in ("fan", "fu", "limit")}
    return said <= {"fan" if name in ("han", "tai", "faan") else name for name in stated}


def _second_reason(rules: RuleSet, outcome: Scored | HandError, hand: Hand | None) -> str:
    """A hand in furiten may have no yaku either."""
    if not (hand and isinstance(outcome, HandError) and outcome.code in ("furiten", "not-allowed")):
        return ""
    with suppress(HandError):
        if shortfall := rules.scoring.shortfall(every_value(rules, checked(rules, hand))[0]):
            return shortfall.code
    return ""


def _agrees(answer: Answer, outcome: Scored | HandError, also: str = "") -> bool:
    """Whether everything that the answer says is so. It need not say everything."""
    return not any(faults(answer, outcome, also))


def _as_good(scored: Scored) -> Iterator[Scored]:
    """Other ways to the very same value: by a tied reading, or by the player's choice among patterns."""
    best, scoring = scored.value, scored.rules.scoring
    for reading in contenders(scored.rules, scored.win):
        if not reading.unmet and (reading.base, reading.fan, reading.fu) == (best.base, best.fan, best.fu):
            for value in (reading, *scoring.other_choices(reading)):
                if value.base == best.base:
                    yield scored._replace(value=value)


def _judged(readings: Sequence[Answer], outcome: Scored | HandError, also: str) -> Iterator[Judged]:
    """Each reading with its faults, by the best way to score the hand and then by those as good."""
    yield from ((answer, [*faults(answer, outcome, also)]) for answer in readings)
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    detailed = [each for each in readings if len(each.claims) > 2 or each.named or each.gives("wait")]
    for other in _as_good(scored) if isinstance(scored, Scored) and detailed else ():
        tied = FallsShort(outcome, other) if isinstance(outcome, FallsShort) else other
        yield from ((answer, [*faults(answer, tied, also, is_tied=True)]) for answer in detailed)


def _nearest(readings: Sequence[Answer], outcome: Scored | HandError, also: str = "") -> Judged:
    """The reading that does the learner most credit."""
    tried = []
    for answer, found in _judged(readings, outcome, also):
        if not found:
            return answer, found
        tried.append((answer, found))
    return min(tried, key=lambda each: (sum(fault.is_sure for fault in each[1]), len(each[1]), -each[1][0].claim.start))


def _beside_our_working(text: str, scored: Scored, found: list[FalseStep]) -> list[FalseStep]:
    """A learner may follow our own working word for word. Each line is then true as we give it, and not otherwise."""
    value, whys = scored.value, [each.why for each in scored.transfers if each.why]
    wording = scored.rules.wording
    for lang in LANGUAGES:
        with speaking(lang):
            told = [*_copies(text, map(str, (*scored.working, *whys)))]
            rows = [f"{local_name(each.pattern.names)} {each.value}" for each in (*value.hits, *value.fu_items)]
            rows.append(with_detail(wording.worth(value), wording.points(scored.points)))
            copies = [*told, *_copies(text, rows)] if told else []
        for span, ours, _ in copies:
            found = [each for each in found if each.claim.start not in range(*span)]
            if all(is_changed for other, _, is_changed in copies if other == span):
                found.append(FalseStep(Assertion(*span, [Sense("step")]), phrase("That step is: {step}", step=ours)))
    return found


def _copies(text: str, lines: Iterable[str]) -> Iterator[tuple[tuple[int, int], str, bool]]:
    """Where a line stands in the text, as it is or with one other number. More may be a sum in another order."""
    for line in lines:
        ours = as_read(line).rstrip(".")
        words = (re.escape(each).replace(r"\ ", ":? ") for each in _NUMBER.split(ours))
        for theirs in re.finditer(rf"(?:^|(?<=[.;] )|(?<=;)){f'({_NUMBER.pattern})'.join(words)}{_LINE_END}", text):
            if (changed := sum(map(ne, theirs.groups(), _NUMBER.findall(ours)))) <= 1:
                yield theirs.span(), line, bool(changed)


def _steps(text: str, answer: Answer, found: Sequence[FalseStep]) -> tuple[MarkedStep, list[MarkedStep]]:
    """The first wrong step, and the clauses in which all is right."""
    first = min(found, key=lambda fault: (not fault.is_sure, fault.claim.end, fault.claim.start))
    claim, right = first.claim, []
    false = [each.claim for each in found if each.claim.kind != "omission"]
    for clause in _CLAUSE.finditer(text):
        claims = [each for each in answer.claims if clause.start() <= each.start < clause.end()]
        amiss = [each.start for each in false if each.start < clause.end() and clause.start() < each.end]
        if amiss:  # of `3han 40fu 5100`, the value is right
            claims = [*takewhile(lambda each: each.kind in _OF_THE_VALUE, claims)]
            claims = [each for each in claims if each.end <= min(amiss)]
        if claims:
            span = (clause.start(), max(each.end for each in claims)) if amiss else clause.span()
            right.append(MarkedStep(text[slice(*span)].strip(), *span, claims[-1].kind))
    start, end = _with_brackets(text, claim.start, claim.end)
    return MarkedStep(text[start:end], start, end, claim.kind, str(first.why)), right


def _with_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    unclosed = text.count("(", start, end) - text.count(")", start, end)
    return start - (unclosed < 0 and text[start - 1 : start] == "("), end + (
        unclosed > 0 and text[end : end + 1] == ")"
    )


def _explained(given: str, readings: Sequence[Answer], outcome: Scored | HandError) -> Mark:
    """A wrong answer, by the first of its readings that some slip gives."""
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    if isinstance(scored, HandError):
        return Mark("wrong", given)
    rules, value = scored.rules, scored.value
    # Working that no one slip gives must not say less than its result alone would.
    results = [each for each in readings[0].claims if each.kind in ("fan", "fu", "limit", "total", "split")]
    result = replace(readings[0], claims=results, named=())
    answers = readings if _agrees(result, outcome) else [*readings, result]
    answer, found = next(((each, found) for each in answers if (found := _fitting(each, outcome))), (answers[0], []))
    if answer is result and listed_ids(readings[0], value):  # its own list says which patterns it counted
        found = [each for each in found if each[0].id not in ("pattern-missed", "pattern-not-held")]
    # The sentences of `why`, for each pattern that the answer names or is likely to have counted
    named = [each for each in rules.scoring.PATTERNS if each.id in listed_ids(answer, value)]
    counted = {each.id: each for each in (*named, *(each for _, some in found for slip in some for each in slip.about))}
    absent = (each for each in counted.values() if not has(value, each))
    reasons = [reason for pattern in absent for reason in reasons_against(rules, pattern, value)[0]]
    topic = _topic(value, found[0][1][0].value) if found else ""
    return Mark("wrong", given, [cause for cause, _ in found], reasons=reasons, topic=topic)


def _topic(right: Value, slipped: Value) -> str:
    """The drill for a slip: on the one pattern that it gets wrong, or else on the stage at which it is made."""
    one, other = ({(hit.pattern.id, hit.value) for hit in each.hits} for each in (right, slipped))
    if ids := {id for id, _ in one ^ other}:
        return ids.pop() if len(ids) == 1 else "patterns"
    return "fu" if right.fu != slipped.fu else "payments"


def _fitting(answer: Answer, outcome: Scored | HandError) -> list[tuple[Cause, list[Slip]]]:
    """Every slip that gives exactly this answer, the likeliest first."""
    tried: dict[str, set[str]] = {}
    fitting: dict[str, list[Slip]] = {}
    for slip, fits in _tried(answer, outcome):
        tried.setdefault(slip.id, set()).add(slip.subject)
        if fits:
            fitting.setdefault(slip.id, []).append(slip)

    def likelihood(id: str) -> float:
        """A slip that can be made in five ways, of which one fits, counts for a fifth."""
        return _WEIGHTS.get(id, 1) * len({slip.subject for slip in fitting[id]}) / len(tried[id])

    telling = [id for id in fitting if id not in _LAST_RESORTS]
    return [_cause(fitting[id]) for id in sorted(telling or fitting, key=likelihood, reverse=True)]


def _cause(slips: Sequence[Slip]) -> tuple[Cause, list[Slip]]:
    """With the slips that it names."""
    id, text = slips[0].id, slips[0].text
    alike = [slip for slip in slips if slip.text == text]
    most = 1 if id in _ONE_EXAMPLE else _MOST_SUBJECTS if id == "pattern-not-held" else None
    named = tuple(dict.fromkeys(filter(None, (slip.subject for slip in alike))))[:most]
    return Cause(id, named, tr(text, what=tr(" or ").join(named))), [
        each for each in alike if each.subject in (*named, "")
    ]


def _tried(answer: Answer, outcome: Scored | HandError) -> Iterator[tuple[Slip, bool]]:
    """Each slip that the hand allows, and whether it gives the answer."""
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    if isinstance(scored, HandError) or (answer.refusal and not answer.gives("refusal")):  # no working leads to 0
        return
    every = slips(scored, listed_ids(answer, scored.value), answer.gives_value)
    if isinstance(outcome, FallsShort):
        rules = scored.rules
        too_little = Slip("not-enough", later("You scored the hand, but it is not worth enough to win."), scored.value)
        yield too_little, _agrees(answer, paid_for(rules, too_little))
        # Any other slip must have made the hand enough, or it would take two to explain the answer.
        for each in every:
            yield each, not rules.scoring.shortfall(each.value) and _agrees(answer, paid_for(rules, each))
    else:
        yield from ((each, _leads_to(scored.rules, answer, each)) for each in every)


def _leads_to(rules: RuleSet, answer: Answer, slip: Slip) -> bool:
    shortfall = rules.scoring.shortfall(slip.value)
    if shortfall is None:
        return _agrees(answer, paid_for(rules, slip))
    if lacks_any_pattern(rules.scoring, slip.value):  # nobody thinks that a complete hand cannot win here
        return False
    # Someone who counts 6 fan for 8 may still go on to work out the points, but not from 0 fan.
    is_refused = _agrees(answer, FallsShort(shortfall, Scored(rules, slip.value)))
    return is_refused or (bool(slip.value.fan) and _agrees(answer, paid_for(rules, slip)))
