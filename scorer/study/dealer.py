"""Deal random complete hands, and the words of a plausible win. Whether a hand may win is left to the rules."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from scorer.model.errors import HandError
from scorer.model.hand import KONGS, SEAT_LETTERS, Hand, Meld, MeldKind
from scorer.model.tiles import (
    ALL_GREEN,
    DRAGONS,
    EAST,
    FIVES,
    HONOURS,
    KINDS,
    NUMBERS,
    ORPHANS,
    RED_FIVES,
    REVERSIBLE,
    SUIT_STARTS,
    SUITS,
    TERMINALS,
    WINDS,
    in_order,
    mask,
    mpsz,
    ranks,
)
from scorer.notation.words import IS_SELF_DRAW
from scorer.readings.shapes import CHOWS, KNITS, ORPHAN_KINDS, PAIRED_FORMS, PAIRS, PUNGS, Form, Group
from scorer.rules.needs import GATES
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import Scored, best_of, contenders

_ANY = mask(KINDS)
_WILDS_HELD = ((0, 1, 2, 3), (30, 45, 20, 5))


Start = Callable[[Random], list[Group]]


class Pool(NamedTuple):
    kinds: int
    touching: bool = False  # a set needs only one tile of these kinds


class Recipe(NamedTuple):
    """It leans the deal one way."""

    start: Start  # the groups to begin with; the rest come from the pool
    pool: Pool
    pungs: float  # the chance that a set is a pung
    melds: float  # that it was called
    kongs: float  # that a pung is a kong


def _run(of_chows: bool, step: int, count: int, suits: str) -> Start:
    def start(rng: Random) -> list[Group]:
        order = rng.sample(SUIT_STARTS, 3)
        span = (7 if of_chows else 9) - step * (count - 1)
        first = rng.randrange(span) if span > 0 else 0
        kinds = [order[int(suits[n])] + first + step * n for n in range(count if span > 0 else 0)]
        return [CHOWS[kind] if of_chows else PUNGS[kind] for kind in kinds]

    return start


def _honours(kinds: int, pungs: int, pairs: int) -> Start:
    def start(rng: Random) -> list[Group]:
        members = [kind for kind in KINDS if kinds >> kind & 1]
        rng.shuffle(members)
        return [PUNGS[kind] for kind in members[:pungs]] + [PAIRS[kind] for kind in members[pungs:][:pairs]]

    return start


def _singles(kinds: Sequence[int]) -> list[Group]:
    return [Group("singles", tuple(kinds))]


def _nothing(_: Random) -> list[Group]:
    return []


def _seven_pairs(rng: Random) -> list[Group]:
    return [PAIRS[0]] * 7  # `deal` draws the pairs from the pool


def _eight_pairs(rng: Random) -> list[Group]:
    return [PUNGS[0], *_seven_pairs(rng)]


def _shifted_pairs(rng: Random) -> list[Group]:
    first = rng.choice(SUIT_STARTS) + rng.randrange(3)
    return _singles([*range(first, first + 7)] * 2)


def _twin_chows(rng: Random) -> list[Group]:
    return rng.choices(list(CHOWS.values()), k=2) * 2


def _terminal_chows(rng: Random) -> list[Group]:
    one, two, pair = rng.choice([rng.sample(SUIT_STARTS, 3), [rng.choice(SUIT_STARTS)] * 3])
    return [CHOWS[one], CHOWS[one + 6], CHOWS[two], CHOWS[two + 6], PAIRS[pair + 4]]


def _gates(rng: Random) -> list[Group]:
    first = rng.choice(SUIT_STARTS)
    kinds = [kind for kind, count in enumerate(GATES, first) for _ in range(count)]
    return _singles([*kinds, first + rng.randrange(9)])


def _orphans(rng: Random) -> list[Group]:
    return _singles([*ORPHAN_KINDS, rng.choice(ORPHAN_KINDS)])


def _knit(rng: Random) -> list[Group]:
    return list(rng.choice(KNITS))


def _knitted_singles(rng: Random) -> list[Group]:
    return _singles(rng.sample([*(kind for group in _knit(rng) for kind in group.tiles), *range(EAST, 34)], 14))


_RUNS = [
    _run(of_chows, step, count, suits)
    for of_chows, steps in ((True, (0, 1, 2, 3, 6)), (False, (0, 1)))
    for step in steps
    for count in (2, 3, 4)
    for suits in ("0000", "0120", "0011")
    if step * (count - 1) < 7 and (of_chows or step or (suits == "0120" and count < 4))
]
_HONOUR_SETS = [
    _honours(kinds, pungs, pairs)
    for kinds in (WINDS, DRAGONS)
    for pungs in range(2, kinds.bit_count() + 1)
    for pairs in (0, 1)
]
_COMMON_RUNS = [_run(True, step, 3, suits) for step in (1, 3) for suits in ("000", "012")] + [_run(True, 0, 3, "012")]
_SPECIAL: dict[Form, list[Start]] = {
    "seven-pairs": [_seven_pairs, _seven_pairs, _shifted_pairs],
    "eight-pairs": [_eight_pairs],
    "orphans": [_orphans],
    "knitted-straight": [_knit],
    "knitted-singles": [_knitted_singles],
}
_FLUSHES = [Pool(suit | honours) for suit in SUITS for honours in (0, HONOURS)]
_RARE_POOLS = [
    *map(Pool, (HONOURS, TERMINALS, ORPHANS, ALL_GREEN, REVERSIBLE)),
    *(Pool(ranks(digits)) for digits in ("123", "456", "789", "1234", "6789", "2468", "2345678")),
    *(Pool(kinds, touching=True) for kinds in (ORPHANS, TERMINALS, ranks("5"))),
]


def everyday_recipe(rng: Random, rules: RuleSet) -> Recipe:
    """Mostly chows, sometimes a flush or a run of three, and few kongs: what a table sees."""
    paired = _eight_pairs if "eight-pairs" in rules.forms.special else _seven_pairs
    starts = [_nothing, rng.choice(_COMMON_RUNS), _honours(DRAGONS | WINDS, 1, 0), paired]
    (start,) = rng.choices(starts, [60, 18, 18, 4 if PAIRED_FORMS & rules.forms.special else 0])
    pools = [Pool(_ANY), Pool(NUMBERS & ~TERMINALS), rng.choice(_FLUSHES), Pool(ORPHANS, touching=True)]
    (pool,) = rng.choices(pools, [74, 16, 7, 3])
    return Recipe(start, pool, rng.choices([0.22, 0.9], [92, 8])[0], rng.choice([0, 0.45]), 0.06)


def rare_recipe(rng: Random, rules: RuleSet) -> Recipe:
    """Any pattern at all can come of these."""
    special = (start for form, starts in _SPECIAL.items() if form in rules.forms.special for start in starts)
    whole = [_twin_chows, _terminal_chows, _gates, *special]
    families: list[Sequence[Start]] = [[_nothing], _RUNS, _HONOUR_SETS, whole]
    start = rng.choice(rng.choices(families, [4, 3, 1, 2])[0])
    pool = rng.choice(rng.choice([[Pool(_ANY)], _FLUSHES, _RARE_POOLS]))
    return Recipe(start, pool, rng.choice([0, 0.3, 1]), rng.choice([0, 0, 0.4, 1]), rng.choice([0, 0, 0.4, 1]))


@cache
def _within(pool: Pool, kinds: frozenset[int]) -> tuple[list[Group], list[Group], list[Group]]:
    """The chows, the pungs and the pairs that a pool allows."""
    chows, pungs, pairs = (
        [
            group
            for group in groups
            if kinds.issuperset(group.tiles)
            and (group.mask & pool.kinds if pool.touching else not group.mask & ~pool.kinds)
        ]
        for groups in (CHOWS.values(), PUNGS, PAIRS)
    )
    return chows or pungs, pungs, pairs


def _groups(rng: Random, rules: RuleSet, recipe: Recipe) -> list[Group] | None:
    chows, pungs, pairs = _within(recipe.pool, rules.forms.kinds)
    if not pairs:
        return None
    if recipe.start is _seven_pairs:
        choices = pairs * (2 if rules.forms.four_alike and rng.random() < 0.5 else 1)
        return rng.sample(choices, 7) if len(choices) >= 7 else None
    if recipe.start is _eight_pairs:
        pung = rng.choice(pungs)
        choices = [pair for pair in pairs if pair.first != pung.first] * (2 if rules.forms.four_alike else 1)
        chosen = [pung, *rng.sample(choices, 7)] if len(choices) >= 7 else []
        return _singles([tile for group in chosen for tile in group.tiles]) if chosen else None
    groups = recipe.start(rng)
    for _ in range(40):
        tiles = [tile for group in groups for tile in group.tiles]
        if len(tiles) >= rules.size:
            return groups
        more = rng.choice(pairs if len(tiles) == rules.size - 2 else pungs if rng.random() < recipe.pungs else chows)
        if all(tiles.count(tile) + more.tiles.count(tile) <= 4 for tile in more.tiles):
            groups.append(more)
    return None


def _meld(rng: Random, group: Group, recipe: Recipe, feeders: Sequence[int]) -> Meld | None:
    called = rng.random() < recipe.melds
    if group.kind == "pung" and rng.random() < recipe.kongs:
        kinds: list[MeldKind] = ["kong", "added-kong"] if called else ["concealed-kong"]
        return Meld(rng.choice(kinds), (group.first,) * 4, rng.choice(feeders) if called else None)
    if called and group.kind == "pung":
        return Meld("pung", group.tiles, rng.choice(feeders))
    return Meld("chow", group.tiles) if called and group.kind == "chow" else None


def deal(rng: Random, rules: RuleSet, recipe: Recipe, feeders: Sequence[int]) -> Hand | None:
    """Tiles and melds, with no words. None if the recipe led nowhere."""
    groups = _groups(rng, rules, recipe)
    if groups is None:
        return None
    melded = [(group, _meld(rng, group, recipe, feeders)) for group in groups]
    tiles = [tile for group, meld in melded if meld is None for tile in group.tiles]
    for red, five in zip(RED_FIVES, FIVES, strict=True):
        if red in rules.scoring.tiles and rng.random() < tiles.count(five) / 4:
            tiles[tiles.index(five)] = red
    winning = tiles.pop(rng.randrange(len(tiles)))
    return Hand(in_order(tiles), winning, tuple(meld for _, meld in melded if meld))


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
