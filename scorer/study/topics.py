"""Make a dealt hand into a problem on a topic, at a level."""

from random import Random
from typing import NamedTuple

from scorer.model.errors import HandError, SettingError
from scorer.model.facts import TILE_ROLES
from scorer.model.hand import KONGS, Hand, Said
from scorer.model.phrases import later
from scorer.model.tiles import KIND
from scorer.notation.vocabulary import nearest
from scorer.notation.words import (
    ASKS_IF_IT_WINS,
    ASKS_PATTERNS,
    ASKS_PAYMENT,
    ASKS_WAITS,
    FROM,
    NAMED,
    RON,
    ROUND,
    SEAT,
    TSUMO,
    WILD,
    Flag,
)
from scorer.rules.naming import by_any_name, name_key
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import Scored, attempt, evaluate, every_value
from scorer.study.questions import asked_waits
from scorer.study.solutions import answer_text, paid_text
from scorer.text.language import listed, sentences, tr

QUESTION_OF = {
    "waits": later("Which tiles complete each hand? Answer as in `25m 7z`."),
    "patterns": later("Which patterns does each hand score? Name every one."),
    "can-win": later("May each hand win? Answer `yes` or `no`."),
}
LEVELS = ("easy", "medium", "hard")
_MANY_PATTERNS = 4
_TRAPS = ("no-yaku", "below-minimum", "not-allowed", "furiten")
_SPOILING_TRIES = 12


class Problem(NamedTuple):
    hand: Hand
    scored: Scored | HandError
    answer: str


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


def _asking(rules: RuleSet, hand: Hand, question: Flag) -> Problem:
    asked = hand.saying([*hand.words, question.said(question.name, True)])
    outcome = attempt(rules, asked)
    return Problem(asked, outcome, answer_text(outcome, asked))


def _as_waits_problem(rules: RuleSet, hand: Hand, level: int | None) -> Problem | None:
    """One or two waits are easy, three are medium, and more are hard."""
    waiting = Hand(hand.tiles, None, tuple(meld._replace(feeder=None) for meld in hand.melds))
    problem = _asking(rules, waiting.saying(said for said in hand.words if said.word is WILD), ASKS_WAITS)
    count = len(asked_waits(problem.scored) or ())
    return problem if count and level in (None, min(max(count - 1, 1), len(LEVELS))) else None


def _spoilt(rng: Random, rules: RuleSet, hand: Hand) -> Hand:
    """With one thing changed: a word less, a discard for the self-draw, or another tile."""
    change, words = (
        rng.random(),
        [said for said in hand.words if said.word not in (RON, TSUMO, FROM, SEAT, ROUND, WILD)],
    )
    if change < 0.7:
        dropped = rng.sample(words, min(len(words), rng.randint(1, 2)))
        kept = (RON.said("ron", True) if said.word is TSUMO else said for said in hand.words if said not in dropped)
        return hand.saying(kept)
    assert hand.winning is not None
    near = [kind for kind in rules.forms.kinds if 0 < abs(kind - KIND[hand.winning]) <= 3]
    return hand._replace(winning=rng.choice(sorted(near or rules.forms.kinds)))


def _as_can_win_problem(rng: Random, rules: RuleSet, hand: Hand) -> Problem | None:
    """Half may win. Of the rest, a complete hand that the rules refuse is preferred to one that is not complete."""
    if hand.winning is None:
        return None
    if rng.random() < 0.5:
        return _asking(rules, hand, ASKS_IF_IT_WINS)
    spoilt = [_asking(rules, _spoilt(rng, rules, hand), ASKS_IF_IT_WINS) for _ in range(_SPOILING_TRIES)]
    by_code = {each.scored.code: each for each in spoilt if isinstance(each.scored, HandError)}
    return next((by_code[code] for code in (*_TRAPS, "not-a-win") if code in by_code), None)


def topic_named(rules: RuleSet, name: str) -> str:
    """A general topic, one of the region's own, or a pattern's id."""
    plain_topics = ["payments", *QUESTION_OF, *(topic.name for topic in rules.teaching.topics)]
    dealt = (each for each in rules.patterns.values() if all(need.word is not NAMED for need in each.needs))
    patterns = {key: pattern.id for key, pattern in by_any_name(dealt).items()}
    topic = (patterns | {name_key(each): each for each in plain_topics}).get(name_key(name))
    if topic is None:
        message = tr(
            "{rules} has no topic `{name}`. A topic is a pattern, or one of: {topics}.",
            topics=listed(plain_topics),
            rules=rules.name,
            name=name,
        )
        raise SettingError("unknown-word", sentences(message, nearest(name, [*plain_topics, *rules.patterns])))
    return topic


def _without_tiles(rules: RuleSet, stated: list[str], kept: list[Said]) -> tuple[Hand, Scored]:
    bare = Hand((), None, ()).saying(
        [*rules.vocabulary.say_all(stated), *kept, ASKS_PAYMENT.said(ASKS_PAYMENT.name, True)]
    )
    return bare, evaluate(rules, bare)


def _as_payment_problem(rules: RuleSet, hand: Hand, scored: Scored) -> Problem | None:
    hits = scored.value.hits
    try:
        if stated := rules.wording.stated(scored.value):  # which is the whole value
            kept = [said for said in hand.words if said.word in (RON, TSUMO, FROM, SEAT)]
            bare, scored = _without_tiles(rules, stated, kept)
        else:
            kept = [said for said in hand.words if said.word.role not in TILE_ROLES and said.word is not ROUND]
            bare, scored = _without_tiles(rules, ["as:" + (",".join(hit.pattern.id for hit in hits) or "plain")], kept)
    except HandError:
        return None
    return Problem(bare, scored, paid_text(scored))


def on_topic(
    rng: Random, rules: RuleSet, topic: str | None, level: int | None, hand: Hand, scored: Scored
) -> Problem | None:
    value = scored.value
    if topic == "waits":
        return _as_waits_problem(rules, hand, level)
    if level and level != level_of(scored):
        return None
    if topic == "can-win":
        return _as_can_win_problem(rng, rules, hand)
    if topic == "patterns":
        return _asking(rules, hand, ASKS_PATTERNS) if value.hits and value.view.reading else None
    if topic == "payments":
        return _as_payment_problem(rules, hand, scored)
    for own in rules.teaching.topics:
        if own.name == topic:
            return _asking(rules, hand, own.word) if own.is_worth_asking(value) else None
    fits = topic is None or any(hit.pattern.id == topic for hit in value.hits)
    return Problem(hand, scored, answer_text(scored)) if fits else None
