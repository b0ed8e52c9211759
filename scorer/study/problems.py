"""Practice problems: dealt at random, and kept only if the rules score them."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from scorer.errors import HandError, SettingError
from scorer.facts import TILE_ROLES
from scorer.hand import KONGS, SEAT_LETTERS, Hand, Said
from scorer.notation.vocabulary import nearest
from scorer.notation.words import FROM, IS_SELF_DRAW, NAMED, RON, ROUND, SEAT, TSUMO
from scorer.rules.naming import by_any_name, name_key
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import Scored, best_of, contenders, evaluate
from scorer.study.dealer import Recipe, deal, everyday_recipe, rare_recipe
from scorer.study.solutions import answer_text, paid_text
from scorer.text.language import listed, sentences, tr
from scorer.tiles import in_order, mpsz

_TRIES_BEFORE_RARE_HANDS = 300
_MOST_TRIES = 60_000
_RARE_HANDS_COMPARED = 3
_WILDS_HELD = ((0, 1, 2, 3), (30, 45, 20, 5))


class Problem(NamedTuple):
    hand: Hand
    scored: Scored
    answer: str


class Plan(NamedTuple):
    recipe: Recipe
    words: str = ""  # said whatever their usual chance


def rare_plan(rng: Random, rules: RuleSet) -> Plan:
    return Plan(rare_recipe(rng, rules), rng.choice(["", rng.choice(rules.teaching.drill_words)[1]]))


def _with_wilds(rng: Random, rules: RuleSet, hand: Hand) -> tuple[Hand, int]:
    used = {*hand.tiles, hand.winning, *(tile for meld in hand.melds for tile in meld.tiles)}
    usual = rules.scoring.wild(hand.words.facts)
    wild = rng.choice(sorted(rules.forms.kinds - used)) if usual is None or usual in used else usual
    count = min(rng.choices(*_WILDS_HELD)[0], len(hand.tiles))
    return hand._replace(tiles=in_order([*rng.sample(hand.tiles, len(hand.tiles) - count), *[wild] * count])), wild


def dealt_hand(rng: Random, rules: RuleSet, plan: Plan) -> Hand | None:
    """A complete hand with the words of a plausible win. The rules may still refuse it."""
    seat = rng.randrange(rules.scoring.PLAYERS)
    others = [other for other in range(rules.scoring.PLAYERS) if other != seat]
    hand = deal(rng, rules, plan.recipe, others)
    if hand is None or hand.winning is None:
        return None
    chosen = [plan.words, *(words for chance, words in rules.teaching.drill_words if rng.random() < chance)]
    by_key: dict[str, str] = {}
    for word in " ".join(chosen).split():
        by_key.setdefault(word.partition(":")[0], word)
    template = " ".join(by_key.values())
    winning, held = hand.winning, rng.choice([*hand.tiles, *(meld.tiles[0] for meld in hand.melds)])
    hand, wild = _with_wilds(rng, rules, hand) if "{wild}" in template else (hand, 0)
    kinds, flowers = sorted(rules.forms.kinds), sorted(rules.scoring.SET_ASIDE)
    indicators = 1 + sum(meld.kind in KONGS for meld in hand.melds)
    fields = {
        "tile": mpsz([rng.choice(kinds)]),
        "indicators": mpsz(rng.choices(kinds, k=indicators)),
        "ura": mpsz(rng.choices(kinds, k=indicators)),
        "winning": mpsz([winning]),
        "held": mpsz([held]),
        "wild": mpsz([wild]),
        "flowers": mpsz(sorted(rng.sample(flowers, rng.randint(1, 3)))) if flowers else "",
        "other": SEAT_LETTERS[rng.choice(others)],
        "die": rng.randint(1, 6),
    }
    try:
        words = rules.vocabulary.say_all(template.format(**fields).split())
    except HandError:
        return None
    if words.states_value:  # a win that needs no hand, as of eight flowers
        hand = Hand((), None, ())
    usual = rng.random() < (0.95 if rules.scoring.ASSUMES_SELF_DRAW else 0.4)
    self_draw = words.facts.get(IS_SELF_DRAW, usual)
    way = ["tsumo"] if self_draw else ["ron", f"from:{SEAT_LETTERS[rng.choice(others)]}"]
    place = [f"seat:{SEAT_LETTERS[seat]}", f"round:{rng.choice('EES')}"]
    first, last = rules.vocabulary.say_all(way), rules.vocabulary.say_all(place)
    # `double-riichi` says `riichi` too.
    needed = (said for said in words if not any({*said.facts} < {*other.facts} for other in words))
    return hand.saying([*first, *(said for said in needed if said.word is not first.said[0].word), *last])


def scored_hand(rng: Random, rules: RuleSet, plan: Plan) -> tuple[Hand, Scored] | None:
    hand = dealt_hand(rng, rules, plan)
    try:
        values = contenders(rules, checked(rules, hand)) if hand else []
        return (hand, best_of(rules, values)) if hand and values else None
    except HandError:
        return None


def topic_named(rules: RuleSet, name: str) -> str:
    """`payments`, a topic of the region's own, or a pattern's id."""
    plain_topics = ["payments", *(topic.name for topic in rules.teaching.topics)]
    dealt = (each for each in rules.patterns.values() if all(need.word is not NAMED for need in each.needs))
    patterns = {key: pattern.id for key, pattern in by_any_name(dealt).items()}
    topic = (patterns | {each: each for each in plain_topics}).get(name_key(name))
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
    bare = Hand((), None, ()).saying([*rules.vocabulary.say_all(stated), *kept])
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


def _on_topic(rules: RuleSet, topic: str | None, hand: Hand, scored: Scored) -> Problem | None:
    value = scored.value
    if topic == "payments":
        return _as_payment_problem(rules, hand, scored)
    for own in rules.teaching.topics:
        if own.name == topic:
            return Problem(hand, scored, f"{number}{topic}") if (number := own.answer(value)) else None
    fits = topic is None or any(hit.pattern.id == topic for hit in value.hits)
    return Problem(hand, scored, answer_text(scored)) if fits else None


def _first_found(rng: Random, rules: RuleSet, topic: str | None, plans: Iterable[Plan]) -> tuple[Plan, Problem] | None:
    for plan in plans:
        found = scored_hand(rng, rules, plan)
        if problem := found and _on_topic(rules, topic, *found):
            return plan, problem
    return None


def _rare_plans(rng: Random, rules: RuleSet, fruitful: list[Plan]) -> Iterator[Plan]:
    """New plans, and those that have met the topic before, each with one part made everyday."""
    for _ in range(_MOST_TRIES):
        if fruitful and rng.random() < 0.5:
            recipe, words = rng.choice(fruitful)
            part = rng.choice(Recipe._fields)
            yield Plan(recipe._replace(**{part: getattr(everyday_recipe(rng, rules), part)}), words)
        elif rng.random() < 0.1:
            yield Plan(everyday_recipe(rng, rules), rng.choice(rules.teaching.drill_words)[1])
        else:
            yield rare_plan(rng, rules)


def _oddness(found: tuple[Plan, Problem]) -> tuple[int, int]:
    _, problem = found
    return sum(meld.kind in KONGS for meld in problem.hand.melds), problem.scored.value.base


def problems(rules: RuleSet, seed: int, topic: str | None = None) -> Iterator[Problem]:
    """The same seed gives the same problems, within one release."""
    rng = Random(seed)
    fruitful: list[Plan] = []
    everyday_misses = 0
    while True:
        everyday = (Plan(everyday_recipe(rng, rules)) for _ in range(_TRIES_BEFORE_RARE_HANDS >> everyday_misses))
        if found := _first_found(rng, rules, topic, everyday):
            everyday_misses = 0
            yield found[1]
            continue
        everyday_misses += 1
        # Rare plans heap one oddity on another, so of several hands the plainest is taken.
        candidates: list[tuple[Plan, Problem]] = []
        for _ in range(_RARE_HANDS_COMPARED):
            if not (found := _first_found(rng, rules, topic, _rare_plans(rng, rules, fruitful or [*dict(candidates)]))):
                message = tr("No hand that fits could be dealt. Try another topic or other options.")
                raise SettingError("not-allowed", message)
            candidates.append(found)
        plan, problem = min(candidates, key=_oddness)
        fruitful.append(plan)
        yield problem
