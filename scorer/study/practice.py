"""A drill, one turn at a time. Its whole state is a short string, so a page can drive it as the prompt does."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from scorer.model.amounts import tidy
from scorer.model.errors import SettingError
from scorer.model.phrases import later
from scorer.model.study import Choices, Mark, Move, Reply, Turn
from scorer.model.tiles import mpsz
from scorer.notation.words import ASKS_IF_IT_WINS, ASKS_PATTERNS
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import FallsShort, Scored
from scorer.scoring.outcomes import result_of, sets_line
from scorer.study.marking import mark
from scorer.study.problems import DealtProblem, exercise, problems, topic_named
from scorer.study.slips import paid_for, slips
from scorer.study.solutions import NO, YES, answer_line, answer_text, asked_waits, paid_text, topic_asked
from scorer.text.display import draw
from scorer.text.language import listed, local_name, tr, with_detail

_HINT, _MISS, _RIGHT, _SHOWN, _SKIPPED = "hxrgs"
_TRIES, _CHOICES, _PATTERNS_OFFERED = 2, 4, 8
_GO = re.compile(r"([hx]{0,20}[rgs]?)(?:\.([a-z0-9-]+))?")
_STATE = re.compile(rf"(-?[0-9]{{1,99}})~([1-9][0-9]{{0,6}})~([a-z0-9-]*)~([123]?)((?:~{_GO.pattern})+)")
_TOPICS = {
    "fu": later("counting fu"),
    "payments": later("who pays what"),
    "patterns": later("finding every pattern"),
    "waits": later("finding the waits"),
    "can-win": later("whether a hand may win"),
}


class _Go(NamedTuple):
    """What has happened to one problem."""

    events: str = ""
    topic: str = ""  # that a miss showed to need practice


class Practice(NamedTuple):
    rules: RuleSet
    seed: int
    size: int
    topic: str | None
    level: int | None
    goes: tuple[_Go, ...] = (_Go(),)  # the last is still open

    @classmethod
    def resumed(cls, rules: RuleSet, state: str) -> "Practice":
        if not (found := _STATE.fullmatch(state)):
            raise SettingError("syntax", tr("This drill cannot be taken up again. Start a new one."))
        goes = [_Go(*each.partition(".")[::2]) for each in found[5].split("~")[1:]]
        topic = topic_named(rules, found[3]) if found[3] else None
        known = (go._replace(topic=go.topic and topic_named(rules, go.topic)) for go in goes)
        return cls(rules, int(found[1]), int(found[2]), topic, int(found[4]) if found[4] else None, tuple(known))

    def __str__(self) -> str:
        goes = (f"{go.events}.{go.topic}" if go.topic else go.events for go in self.goes)
        return "~".join([str(self.seed), str(self.size), self.topic or "", str(self.level or ""), *goes])

    def _again(self) -> list[str]:
        """Each kind that was missed comes round once more, after the rest."""
        return list(dict.fromkeys(go.topic for go in self.goes[: self.size] if go.topic))

    def _dealt(self) -> DealtProblem | None:
        place = len(self.goes) - 1
        if place < self.size:
            return _nth(self.rules, self.seed, self.topic, self.level, place)
        for topic in self._again()[place - self.size :][:1]:
            with suppress(SettingError):  # a pattern too rare to deal
                return _nth(self.rules, self.seed + place, topic, self.level if topic == self.topic else None, 0)
            return _nth(self.rules, self.seed + place, self.topic, self.level, 0)
        return None

    def turn(self, reply: Reply | None = None) -> Turn:
        number, dealt, done = len(self.goes), self._dealt(), self.goes[:-1]
        hints = [*_hints(dealt)] if dealt else []
        given = self.goes[-1].events.count(_HINT)
        missed = Counter(go.topic for go in self.goes if go.topic)
        answered = [go.events for go in self.goes if go.events.strip(_HINT + _SKIPPED)]
        return Turn(
            state=str(self),
            seed=self.seed,
            number=number,
            of=self.size + len(self._again()),
            is_again=number > self.size,
            exercise=exercise(self.rules, number, dealt) if dealt else None,
            choices=_choices(self.rules, dealt, Random(self.seed + number)) if dealt else Choices(),
            hints=hints[:given],
            has_hint=given < len(hints),
            reply=reply,
            right=sum(events.lstrip(_HINT) == _RIGHT for events in answered),
            answered=len(answered),
            skipped=sum(go.events.lstrip(_HINT) == _SKIPPED for go in done),
            to_practise={topic: topic_title(self.rules, topic) for topic, _ in missed.most_common()},
        )

    def after(self, move: Move, answer: str = "") -> Turn:
        if not (dealt := self._dealt()):
            return self.turn()
        *done, go = self.goes
        if move == "hint":
            is_left = go.events.count(_HINT) < len([*_hints(dealt)])
            return self._replace(goes=(*done, go._replace(events=go.events + _HINT) if is_left else go)).turn()
        if move == "skip":
            return self._replace(goes=(*done, go._replace(events=go.events + _SKIPPED), _Go())).turn()
        found = mark(self.rules, dealt.scored, answer, dealt.hand) if move == "answer" else Mark("solved")
        problem = exercise(self.rules, len(self.goes), dealt).problem
        if found.verdict == "unreadable":
            return self.turn(Reply(problem, found, is_over=False))
        if found.verdict == "right":
            go = go._replace(events=go.events + _RIGHT)
        else:
            may_retry = found.verdict == "wrong" and go.events.count(_MISS) + 1 < _TRIES
            events = go.events + (_MISS if may_retry else _SHOWN)
            go = _Go(events, go.topic or self.topic or self._to_practise(found, dealt))
        is_over = not go.events.endswith(_MISS)
        return self._replace(goes=(*done, go, _Go()) if is_over else (*done, go)).turn(Reply(problem, found, is_over))

    def _to_practise(self, found: Mark, dealt: DealtProblem) -> str:
        with suppress(SettingError):
            return topic_named(self.rules, found.topic)
        return "patterns" if dealt.hand.tiles else "payments"


@lru_cache(maxsize=64)
def _nth(rules: RuleSet, seed: int, topic: str | None, level: int | None, place: int) -> DealtProblem:
    return next(islice(problems(rules, seed, topic, level), place, None))


def topic_title(rules: RuleSet, topic: str) -> str:
    return tr(_TOPICS[topic]) if topic in _TOPICS else local_name(rules.patterns[topic].names)


def _hints(dealt: DealtProblem) -> Iterator[str]:
    """The steps of the working, short of the one that answers the question."""
    outcome, facts = dealt.scored, dealt.hand.words.facts
    if (waits := asked_waits(outcome)) is not None:
        yield tr("Set aside the sets that are complete, and try each pair in what is left.")
        yield tr("Kinds of tile that complete it: {count}", count=len(waits))
        return
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    if ASKS_IF_IT_WINS in facts or not isinstance(scored, Scored):
        yield tr("First split the tiles into sets and a pair. Then ask what these rules need for a win.")
        return
    value, result = scored.value, result_of(scored)
    if value.view.reading:
        yield tr("The sets are {sets}.", sets=sets_line(value))
    if ASKS_PATTERNS in facts:
        yield tr("Patterns to find: {count}", count=len(result.patterns))
        return
    if topic_asked(scored.rules, facts):
        yield with_detail(tr("Fu for"), listed(item.name for item in result.fu_items))
        return
    if value.view.reading and value.hits:
        yield with_detail(tr("Patterns"), listed(f"{item.name} {item.value}" for item in result.patterns))
    if value.fu_items and not value.limit:
        yield with_detail(tr("Fu for"), listed(f"{item.name} {item.value}" for item in result.fu_items))
    yield tr(scored.rules.teaching.how_to_pay)


def _choices(rules: RuleSet, dealt: DealtProblem, rng: Random) -> Choices:
    """The wrong ones are what the usual slips would give."""
    outcome, hand = dealt.scored, dealt.hand
    if asked_waits(outcome) is not None:
        return Choices({mpsz([kind]): draw([kind]) for kind in sorted(rules.forms.kinds)}, are_many=True)
    if ASKS_IF_IT_WINS in hand.words.facts or not isinstance(outcome, Scored):
        return Choices({each: answer_line(rules, each) for each in (YES, NO)})
    near = [paid_for(rules, slip) for slip in slips(outcome) if slip.value.base]
    if ASKS_PATTERNS in hand.words.facts:
        held = {hit.pattern.id for hit in outcome.value.hits}
        ids = [*held, *(hit.pattern.id for each in near for hit in each.value.hits), *rules.patterns]
        offered = list(dict.fromkeys(ids))[: max(_PATTERNS_OFFERED, len(held) + 2)]
        return Choices({id: local_name(one.names) for id, one in rules.patterns.items() if id in offered}, True)
    rng.shuffle(near)
    if topic := topic_asked(rules, hand.words.facts):
        right = answer_text(outcome)
        others = [f"{n}{topic.name}" for n in (*(topic.answer(each.value) for each in near), 30, 40, 50, 60) if n]
    else:
        right = paid_text(outcome)
        scaled = (
            [each._replace(amount=tidy(each.amount * times)) for each in outcome.transfers] for times in (2, 3, 4)
        )
        near += [outcome._replace(transfers=tuple(transfers)) for transfers in scaled]
        others = [paid_text(each) for each in near if each.points != outcome.points]
    offered = list(dict.fromkeys([right, *others]))[:_CHOICES]
    rng.shuffle(offered)
    return Choices({each: answer_line(rules, each) for each in offered})
