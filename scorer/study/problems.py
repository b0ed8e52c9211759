"""Practice problems on a topic, at a level: dealt at random, and kept only if the rules score them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from scorer.model.errors import HandError, SettingError
from scorer.model.facts import TILE_ROLES
from scorer.model.hand import DEALER, KONGS, Hand, Said
from scorer.model.phrases import later
from scorer.model.results import Result
from scorer.model.study import LEVELS, Exercise
from scorer.model.tiles import KIND
from scorer.notation import words
from scorer.notation.vocabulary import nearest
from scorer.notation.words import FLOWERS, FROM, NAMED, RON, ROUND, SEAT, TSUMO, WILD, Flag, Word
from scorer.rules.patterns import Pattern, by_any_name, name_key, pattern_names
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import Scored, attempt, every_value
from scorer.scoring.outcomes import result_of
from scorer.study.dealer import Plan, Recipe, everyday_recipe, rare_plan, scored_hand
from scorer.study.solutions import REASONS, answer_line, answer_text, asked_waits, paid_text, problem_line, solved
from scorer.text.display import WIND_NAMES, seat_name
from scorer.text.language import listed, local_name, sentences, tr, with_aside, with_detail

_QUESTIONS = {
    "waits": later("Which tiles complete each hand? Answer as in `25m 7z`."),
    "patterns": later("Which patterns does each hand score? Name every one."),
    "can-win": later("May each hand win? Answer `yes` or `no`."),
}
_ASKED_BY = {words.ASKS_WAITS: "waits", words.ASKS_PATTERNS: "patterns", words.ASKS_IF_IT_WINS: "can-win"}
_HOW_AND_WHERE = (RON, TSUMO, FROM, SEAT, ROUND)
_MANY_PATTERNS = 4
_SPOILING_TRIES = 12
_TRIES_BEFORE_RARE_HANDS = 300
_MOST_TRIES = 60_000
_RARE_HANDS_COMPARED = 3


class DealtProblem(NamedTuple):
    hand: Hand
    scored: Scored | HandError
    answer: str


class _Found(NamedTuple):
    plan: Plan
    problem: DealtProblem
    dealt: Scored


def level_of(scored: Scored) -> int:
    """From 1, by how many things there are to trip over."""
    value, win = scored.value, scored.win
    snags = (
        any(meld.kind in KONGS for meld in win.melds),
        win.wilds_held > 0,
        win.wilds_held > 1,
        len(value.hits) >= _MANY_PATTERNS,
        len(value.dropped) > 1,
        not win.wilds_held and len({each.rank for each in every_value(scored.rules, win)}) > 1,
        not win.closed and len(value.hits) > 1,
    )
    return min(1 + sum(snags), len(LEVELS))


def _asking(rules: RuleSet, hand: Hand, question: Flag) -> DealtProblem:
    asked = hand.saying([*hand.words, question.said(question.name, True)])
    outcome = attempt(rules, asked)
    return DealtProblem(asked, outcome, answer_text(outcome, asked))


def _as_waits_problem(rules: RuleSet, hand: Hand, level: int | None) -> DealtProblem | None:
    """One or two waits are easy, three are medium, and more are hard."""
    waiting = Hand(hand.tiles, None, tuple(meld._replace(feeder=None) for meld in hand.melds))
    problem = _asking(rules, waiting.saying(said for said in hand.words if said.word is WILD), words.ASKS_WAITS)
    count = len(asked_waits(problem.scored) or ())
    return problem if count and level in (None, min(max(count - 1, 1), len(LEVELS))) else None


def _spoilt(rng: Random, rules: RuleSet, hand: Hand) -> Hand:
    """With one thing changed: a word less, a discard for the self-draw, or another tile."""
    if rng.random() < 0.7:
        spare = [said for said in hand.words if said.word not in (*_HOW_AND_WHERE, WILD)]
        dropped = rng.sample(spare, min(len(spare), rng.randint(1, 2)))
        kept = (RON.said("ron", True) if said.word is TSUMO else said for said in hand.words if said not in dropped)
        return hand.saying(kept)
    assert hand.winning is not None
    near = [kind for kind in rules.forms.kinds if 0 < abs(kind - KIND[hand.winning]) <= 3]
    return hand._replace(winning=rng.choice(sorted(near or rules.forms.kinds)))


def _as_can_win_problem(rng: Random, rules: RuleSet, hand: Hand) -> DealtProblem | None:
    """Half may win. Of the rest, a complete hand that the rules refuse is preferred to one that is not complete."""
    if hand.winning is None:
        return None
    if rng.random() < 0.5:
        return _asking(rules, hand, words.ASKS_IF_IT_WINS)
    spoilt = [_asking(rules, _spoilt(rng, rules, hand), words.ASKS_IF_IT_WINS) for _ in range(_SPOILING_TRIES)]
    by_code = {each.scored.code: each for each in spoilt if isinstance(each.scored, HandError)}
    return next((by_code[code] for code in REASONS if code in by_code), None)


def topics(rules: RuleSet) -> tuple[list[str], list[Pattern]]:
    """The general topics with the region's own, and the patterns that can be dealt."""
    dealt = [each for each in rules.patterns.values() if all(need.word is not NAMED for need in each.needs)]
    return ["payments", *_QUESTIONS, *(topic.name for topic in rules.teaching.topics)], dealt


def topic_named(rules: RuleSet, name: str) -> str:
    """A general topic, one of the region's own, or a pattern's id."""
    plain_topics, dealt = topics(rules)
    patterns = {key: pattern.id for key, pattern in by_any_name(dealt).items()}
    topic = (patterns | {name_key(each): each for each in plain_topics}).get(name_key(name))
    if topic is None:
        message = tr(
            "{rules} has no topic `{name}`. A topic is a pattern, or one of: {topics}.",
            topics=listed(plain_topics),
            rules=rules,
            name=name,
        )
        raise SettingError("unknown-word", sentences(message, nearest(name, [*plain_topics, *rules.patterns])))
    return topic


def question_on(rules: RuleSet, topic: str | None) -> str:
    general = sentences(tr("What does the winner get for the hand?"), tr(rules.teaching.how_to_answer))
    questions = _QUESTIONS | {own.name: own.question for own in rules.teaching.topics}
    return tr(questions[topic]) if topic in questions else general


def _as_payment_problem(rules: RuleSet, hand: Hand, scored: Scored) -> DealtProblem | None:
    if stated := rules.stated(scored.value):  # which is the whole value
        kept = [said for said in hand.words if said.word in (RON, TSUMO, FROM, SEAT)]
    else:
        stated = ["as:" + (",".join(hit.pattern.id for hit in scored.value.hits) or "plain")]
        kept = [said for said in hand.words if said.word.role not in TILE_ROLES and said.word is not ROUND]
    problem = _asking(rules, Hand((), None, ()).saying([*rules.vocabulary.say_all(stated), *kept]), words.ASKS_PAYMENT)
    return problem._replace(answer=paid_text(problem.scored)) if isinstance(problem.scored, Scored) else None


def _on_topic(
    rng: Random, rules: RuleSet, topic: str | None, level: int | None, hand: Hand, scored: Scored
) -> DealtProblem | None:
    value = scored.value
    if topic == "waits":
        return _as_waits_problem(rules, hand, level)
    if level and level != level_of(scored):
        return None
    if topic == "can-win":
        return _as_can_win_problem(rng, rules, hand)
    if topic == "patterns":
        return _asking(rules, hand, words.ASKS_PATTERNS) if value.hits and value.view.reading else None
    if topic == "payments":
        return _as_payment_problem(rules, hand, scored)
    for own in rules.teaching.topics:
        if own.name == topic:
            return _asking(rules, hand, own.word) if own.is_worth_asking(value) else None
    fits = topic is None or any(hit.pattern.id == topic for hit in value.hits)
    return DealtProblem(hand, scored, answer_text(scored)) if fits else None


def _first_found(
    rng: Random, rules: RuleSet, topic: str | None, level: int | None, plans: Iterable[Plan]
) -> _Found | None:
    for plan in plans:
        found = scored_hand(rng, rules, plan)
        if found and (problem := _on_topic(rng, rules, topic, level, *found)):
            return _Found(plan, problem, found[1])
    return None


def _rare_plans(rng: Random, rules: RuleSet, fruitful: list[Plan]) -> Iterator[Plan]:
    """New plans, and those that have met the topic before, each with one part made everyday."""
    for _ in range(_MOST_TRIES):
        if fruitful and rng.random() < 0.5:
            recipe, said = rng.choice(fruitful)
            part = rng.choice(Recipe._fields)
            yield Plan(recipe._replace(**{part: getattr(everyday_recipe(rng, rules), part)}), said)
        elif rng.random() < 0.1:
            yield Plan(everyday_recipe(rng, rules), rng.choice(rules.teaching.drill_words)[1])
        else:
            yield rare_plan(rng, rules)


def _oddness(found: _Found) -> tuple[int, int]:
    return sum(meld.kind in KONGS for meld in found.problem.hand.melds), found.dealt.value.base


def problems(rules: RuleSet, seed: int, topic: str | None = None, level: int | None = None) -> Iterator[DealtProblem]:
    """The same seed gives the same problems, within one release."""
    rng = Random(seed)
    fruitful: list[Plan] = []
    everyday_misses = 0
    while True:
        everyday = (Plan(everyday_recipe(rng, rules)) for _ in range(_TRIES_BEFORE_RARE_HANDS >> everyday_misses))
        if found := _first_found(rng, rules, topic, level, everyday):
            everyday_misses = 0
            yield found.problem
            continue
        everyday_misses += 1
        # Rare plans heap one oddity on another, so of several hands the plainest is taken.
        candidates: list[_Found] = []
        for _ in range(_RARE_HANDS_COMPARED):
            plans = _rare_plans(rng, rules, fruitful or list(dict.fromkeys(each.plan for each in candidates)))
            if not (found := _first_found(rng, rules, topic, level, plans)):
                message = tr("No hand that fits could be dealt. Try another topic or other options.")
                raise SettingError("not-allowed", message)
            candidates.append(found)
        plan, problem, _ = min(candidates, key=_oddness)
        fruitful.append(plan)
        yield problem


def _how_it_was_won(hand: Hand) -> Iterator[str]:
    facts = hand.words.facts
    if ROUND in facts:
        yield tr("{wind} round", wind=local_name(WIND_NAMES[facts[ROUND]]))
    if SEAT in facts or TSUMO in facts or FROM in facts:
        winner = with_aside(seat_name(facts[SEAT]), tr("the dealer") if facts[SEAT] == DEALER else "")
        if TSUMO in facts:
            yield tr("{winner} wins by self-draw", winner=winner)
        elif (discarder := facts[FROM]) is None:
            yield tr("{winner} wins on a discard", winner=winner)
        else:
            yield tr("{winner} wins on {loser}'s discard", winner=winner, loser=seat_name(discarder))


def _fact(said: Said) -> tuple[str, tuple[int, ...]]:
    assert isinstance(said.word, Word)
    what, kind, value = tr(said.word.help), said.word.kind, said.value
    if kind is None:
        return what, ()
    if isinstance(value, tuple) and (said.word is FLOWERS or said.word.role in TILE_ROLES):
        return tr("Flowers: {tiles}", tiles="") if said.word is FLOWERS else with_detail(what, " "), value
    values = value if isinstance(value, tuple) else (value,)
    return with_detail(what, listed(seat_name(each) if kind.names_players else str(each) for each in values)), ()


def _completed(rules: RuleSet, hand: Hand, waits: Iterable[int]) -> Iterator[Result]:
    left = (hand.words.facts[SEAT] - 1) % rules.scoring.PLAYERS  # some rules ask who fed a meld; anyone will do
    fed = hand._replace(melds=tuple(meld._replace(feeder=left) if meld.is_open else meld for meld in hand.melds))
    for tile in waits:
        with suppress(HandError):
            if values := every_value(rules, checked(rules, fed._replace(winning=tile))):
                yield result_of(Scored(rules, values[0]))


def exercise(rules: RuleSet, number: int, dealt: DealtProblem) -> Exercise:
    hand, outcome, answer = dealt
    problem = solved(outcome, hand, problem_line(rules, hand), number, str(number))
    problem = problem._replace(expected=answer, solution=answer_line(rules, answer))
    value = ""
    if isinstance(outcome, Scored):
        names = pattern_names(outcome.value.hits) or tr("A plain win")
        value = names if NAMED in hand.words.facts else rules.wording.worth(outcome.value) or names
    told = (*_HOW_AND_WHERE, *words.QUESTIONS)
    others = (said for said in hand.words if said.word not in told and said.word.role != "value")
    facts = [*((text, ()) for text in _how_it_was_won(hand)), *map(_fact, others)]
    completed = [*_completed(rules, hand, asked_waits(outcome) or ())]
    asked = {**_ASKED_BY, **{own.word: own.name for own in rules.teaching.topics}}
    question = question_on(rules, next((topic for word, topic in asked.items() if word in hand.words.facts), None))
    return Exercise(problem, hand, hand.words.facts[SEAT], value, facts, completed, question, rules.scoring.PLAYERS)
