"""Mark an answer, and find which common slips would have led to a wrong one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from scorer.inputs.speech.folding import folded
from scorer.inputs.speech.tile_words import tiles_at
from scorer.model.amounts import Amount
from scorer.model.errors import HandError
from scorer.model.facts import Facts
from scorer.model.hand import DEALER, SEAT_LETTERS, Hand
from scorer.model.phrases import later
from scorer.model.study import Cause, Mark
from scorer.model.tiles import KIND
from scorer.notation.characters import plain
from scorer.notation.words import ASKS_IF_IT_WINS, ASKS_PATTERNS, ASKS_PAYMENT
from scorer.rules.patterns import Pattern
from scorer.rules.ruleset import RuleSet
from scorer.rules.teaching import Slip, Topic
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import FallsShort, NeedsTiles, Scored, contenders, every_value
from scorer.scoring.incomplete import holding_of
from scorer.scoring.reasons import has
from scorer.scoring.why import reasons_against
from scorer.study.answer_reader import read_answer, with_reason, yes_or_no
from scorer.study.answers import INVALID, Answer, counted_once, is_blank, listed_ids, rounds_up_to, same_patterns
from scorer.study.slips import lacks_any_pattern, paid_for, slips
from scorer.study.solutions import NONE, UNREADABLE, asked_answer, asked_waits, paid_by_payer, payments, topic_asked
from scorer.text.display import draw_each
from scorer.text.language import sentences, tr

_NOTHING = re.compile("(none|nothing|noten|无|没有|没听|なし|ノーテン)")
_BETWEEN_TILES = re.compile("(?<![a-z])(and|or|waits?|on)(?![a-z])|待ち|[-,、・/&.。;和或听とか ]")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(  # what a spreadsheet makes of `3/30`
    rf"""( (19|20)\d\d [-/.年]\ ? \d\d? [-/.月]\ ? \d\d? 日? | \d\d? [-/.] \d\d? [-/.] (19|20)\d\d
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
_LAST_RESORTS = ("rounded-down",)  # it fits whenever a more telling one does, so is named only on its own
_MOST_SUBJECTS = 3
_ONE_EXAMPLE = ("worse-reading", "wild-misused")
_MOST_EXPLAINED = 4  # of the readings of one answer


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
        message = tr("A spreadsheet made this answer a date. Type it again, with a ' in front.")
        return Mark("unreadable", given, fault=HandError("syntax", message))
    return found


def _marked(rules: RuleSet, outcome: Scored | HandError, given: str, hand: Hand | None) -> Mark:
    said, facts = folded(plain(given)).strip(" .。!"), hand.words.facts if hand else Facts()
    if isinstance(outcome, NeedsTiles) and (waits := asked_waits(outcome)) is not None:
        tiles = _tiles_in(said) - {holding_of(rules, outcome.hand).wild}  # a wild always does, so may go unsaid
        faults = {
            later("You missed {what}."): {*waits} - tiles,
            later("{what} would not complete it."): tiles - {*waits},
        }
        amiss = [tr(message, what=draw_each(sorted(some))) for message, some in faults.items() if some]
        return Mark("wrong" if amiss else "right", given, reasons=amiss)
    if ASKS_PATTERNS in facts and _NOTHING.fullmatch(said):
        return Mark("right" if asked_answer(outcome) == NONE else "wrong", given)
    vote = yes_or_no(said) if ASKS_IF_IT_WINS in facts else None
    if vote and not vote[1].strip("() "):
        return Mark("right" if vote[0] == isinstance(outcome, Scored) else "wrong", given)
    readings = with_reason(rules, *vote) if vote else _readings_for(rules, given, facts)
    telling = [each for each in readings if not (hand and _only_repeats(each, hand))]
    if _is_right(telling, outcome, _second_reason(rules, outcome, hand)):
        return Mark("right", given)
    if len(telling) < len(readings) and _is_right(readings, outcome):
        message = sentences(tr("That only repeats the problem."), tr("What does the winner get for the hand?"))
        raise HandError("missing", message)
    return _explained(given, readings, outcome)


def _tiles_in(said: str) -> set[int]:
    """As in `1-4-7m`, `3p 6p and east` or `二五条`."""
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
    if ASKS_PATTERNS in facts and not (readings := [each for each in readings if each.named or each.refusal]):
        raise HandError("missing", tr("This problem asks for the patterns. Name each one."))
    if ASKS_PAYMENT in facts and not (readings := [each for each in readings if each.gives_points or each.refusal]):
        raise HandError("missing", tr("This problem asks for the payment. Give the total or the shares."))
    topic = topic_asked(rules, facts)
    return _giving(topic, rules, given, readings) if topic else readings


def _giving(topic: Topic, rules: RuleSet, given: str, readings: Sequence[Answer]) -> Sequence[Answer]:
    """Asked for fu, a bare number can only mean fu."""

    def fitting(some: Sequence[Answer]) -> list[Answer]:
        return [
            each for each in some if each.refusal or any(fact.name == topic.name for fact, _ in each.stated.items())
        ]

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
    stated = dict(hand.words.facts.items())
    return all(stated.get(fact) == value for fact, value in answer.stated.items())


def _second_reason(rules: RuleSet, outcome: Scored | HandError, hand: Hand | None) -> str:
    """A hand in furiten may have no yaku either."""
    if not (hand and isinstance(outcome, HandError) and outcome.code in ("furiten", "not-allowed")):
        return ""
    with suppress(HandError):
        if shortfall := rules.scoring.shortfall(every_value(rules, checked(rules, hand))[0]):
            return shortfall.code
    return ""


def _same_value(answer: Answer, scored: Scored) -> bool:
    rules, value = scored.rules, scored.value
    alone = not (answer.gives_points or answer.named or answer.refusals)
    return (
        rules.teaching.is_stated_rightly(answer.stated, value, alone)
        and (not answer.named or same_patterns(answer, rules.scoring, value))
        and all(rules.teaching.extras[word](value) == worth for word, worth in answer.extras)
        and (not value.view.reading or answer.waits <= {value.view.wait})
        and all(_is_so(word, scored) for word in answer.circumstances)
        and all(
            any(part in item.pattern.id and fu in (None, item.value) for item in value.fu_items)
            for part, fu in answer.fu_parts
        )
    )


def _is_so(word: str, scored: Scored) -> bool:
    """Of a word such as `ron`, `dealer` or `open`."""
    win = scored.win
    true = ["tsumo" if win.discarder is None else "ron", "dealer" if win.seat == DEALER else "non-dealer"]
    true += [f"seat:{SEAT_LETTERS[win.seat]}", f"round:{SEAT_LETTERS[win.round]}", "menzen" if win.closed else "open"]
    if not win.tiles:  # a stated value may be either
        true.append("open")
    facts = dict(win.facts.items())
    return word in true or all(facts.get(key) == value for key, value in scored.rules.vocabulary.say(word)[0].facts)


def _same_split(split: list[Amount], paid: list[Amount]) -> bool:
    return len(paid) > 1 and (sorted(split) == paid if len(split) > 2 else set(split) == set(paid))


def _same_shares(shares: list[tuple[str, Amount]], scored: Scored) -> bool:
    paid, discarder = paid_by_payer(scored), scored.win.discarder
    seats: dict[str, set[int | None]] = {f"seat{seat}": {seat} for seat in range(len(SEAT_LETTERS))}
    seats |= {"discarder": {discarder}, "non-dealer": paid.keys() - {DEALER}}
    rest = paid.keys() - {seat for who, _ in shares for seat in seats.get(who, ())}
    seats |= {"rest": rest - {discarder}, "": rest if len(paid) > 1 else set()}
    return all({paid.get(seat) for seat in seats[who]} == {amount} for who, amount in shares)


def _is_on_the_way(number: Amount, scored: Scored) -> bool:
    """Whether sound working could come to it."""
    value, paid = scored.value, payments(scored)
    ends = [scored.points, *paid]
    if not value.fu_items:
        ends.append(value.fu or 0)
    elif number in (value.fu, *accumulate(item.value for item in value.fu_items)):
        return True
    steps = (value.fan, value.base, sum(hit.value for hit in value.hits), *(paid.count(each) * each for each in paid))
    is_past_the_limit = bool(value.limit) and number > value.base
    return number in (*ends, *steps) or any(rounds_up_to(number, end) for end in ends) or is_past_the_limit


def _agrees(answer: Answer, outcome: Scored | HandError, also: str = "") -> bool:
    """Whether everything that the answer says is so. It need not say everything. `also` is a second refusal's code."""
    if isinstance(outcome, HandError):
        # `6fan invalid` says how far short the hand fell.
        return (
            (answer.refusal or (answer.total == 0 and not (answer.splits or answer.shares)))
            and answer.refusals <= {INVALID, outcome.code, also}
            and (not isinstance(outcome, FallsShort) or _same_value(answer, outcome.attempt))
        )
    return (
        not answer.refusal
        and answer.total in (None, outcome.points)
        and _same_value(answer, outcome)
        and all(_same_split(split, payments(outcome)) for split in answer.splits)
        and (not answer.shares or _same_shares(answer.shares, outcome))
        and all(factor in (outcome.value.base, *payments(outcome)) for factor in answer.factors)
        and all(_is_on_the_way(number, outcome) for number in answer.working)
    )


def _as_good(scored: Scored) -> Iterator[Scored]:
    """Other ways to the very same value: by a tied reading, or by the player's choice among patterns."""
    best, scoring = scored.value, scored.rules.scoring
    for reading in contenders(scored.rules, scored.win):
        if not reading.unmet and (reading.base, reading.fan, reading.fu) == (best.base, best.fan, best.fu):
            for value in (reading, *scoring.other_choices(reading)):
                if value.base == best.base:
                    yield scored._replace(value=value)


def _is_right(readings: Sequence[Answer], outcome: Scored | HandError, also: str = "") -> bool:
    if any(_agrees(answer, outcome, also) for answer in readings):
        return True
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    if isinstance(scored, HandError):
        return False
    lists = [
        counted_once(each, scored.rules.scoring) for each in readings if each.named or each.fu_parts or each.working
    ]
    return bool(lists) and any(
        _agrees(answer, FallsShort(outcome, other) if isinstance(outcome, FallsShort) else other)
        for other in _as_good(scored)
        for answer in lists
    )


def _explained(given: str, readings: Sequence[Answer], outcome: Scored | HandError) -> Mark:
    """A wrong answer, by the first of its readings that some slip gives."""
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    if isinstance(scored, HandError):
        return Mark("wrong", given)
    rules, value = scored.rules, scored.value
    answers = [replace(each, patterns=listed_ids(each, rules.scoring, value)) for each in readings[:_MOST_EXPLAINED]]
    answer, found = next(((each, found) for each in answers if (found := _fitting(each, outcome))), (answers[0], []))
    # The sentences of `why`, for each pattern that the answer names or is likely to have counted
    named = [each for each in rules.scoring.PATTERNS if each.id in answer.patterns]
    counted = {each.id: each for each in (*named, *(each for _, about in found for each in about))}
    absent = (each for each in counted.values() if not has(value, each))
    reasons = [reason for pattern in absent for reason in reasons_against(rules, pattern, value)[0]]
    return Mark("wrong", given, [cause for cause, _ in found], reasons=reasons)


def _fitting(answer: Answer, outcome: Scored | HandError) -> list[tuple[Cause, list[Pattern]]]:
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


def _cause(slips: Sequence[Slip]) -> tuple[Cause, list[Pattern]]:
    """With the patterns that it counts, though the hand does not score them."""
    id, text = slips[0].id, slips[0].text
    alike = [slip for slip in slips if slip.text == text]
    most = 1 if id in _ONE_EXAMPLE else _MOST_SUBJECTS if id == "pattern-not-held" else None
    named = list(dict.fromkeys(filter(None, (slip.subject for slip in alike))))[:most]
    about = [pattern for slip in alike if slip.subject in named for pattern in slip.about]
    return Cause(id, named, tr(text, what=tr(" or ").join(named))), about


def _tried(answer: Answer, outcome: Scored | HandError) -> Iterator[tuple[Slip, bool]]:
    """Each slip that the hand allows, and whether it gives the answer."""
    if answer.total == 0 and not answer.refusal:  # no working leads to a win that pays nothing
        return
    if isinstance(outcome, FallsShort):
        scored, rules = outcome.attempt, outcome.attempt.rules
        too_little = Slip("not-enough", later("You scored the hand, but it is not worth enough to win."), scored.value)
        yield too_little, _agrees(answer, paid_for(rules, too_little))
        # Any other slip must have made the hand enough, or it would take two to explain the answer.
        for each in slips(scored, answer.patterns, bool(answer.stated)):
            yield each, not rules.scoring.shortfall(each.value) and _agrees(answer, paid_for(rules, each))
    elif isinstance(outcome, Scored):
        yield from (
            (each, _leads_to(outcome.rules, answer, each))
            for each in slips(outcome, answer.patterns, bool(answer.stated))
        )


def _leads_to(rules: RuleSet, answer: Answer, slip: Slip) -> bool:
    shortfall = rules.scoring.shortfall(slip.value)
    if shortfall is None:
        return _agrees(answer, paid_for(rules, slip))
    if lacks_any_pattern(rules.scoring, slip.value):  # nobody thinks that a complete hand cannot win here
        return False
    # Someone who counts 6 fan for 8 may still go on to work out the points, but not from 0 fan.
    is_refused = _agrees(answer, FallsShort(shortfall, Scored(rules, slip.value)))
    return is_refused or (bool(slip.value.fan) and _agrees(answer, paid_for(rules, slip)))
