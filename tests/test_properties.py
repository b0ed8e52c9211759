"""What must hold of any hand, under any rule set."""

from random import Random

from hypothesis import assume, given
from hypothesis import strategies as st

import scorer
from scorer.model.hand import Hand, Meld
from scorer.model.tiles import BY_NAME, KIND, RED_FIVES, counts, from_mpsz, in_order, mpsz, tally
from scorer.notation.writer import write, write_meld
from scorer.readings.search import changed, shapes, waits_by_shape
from scorer.readings.splits import exact_splits, wild_splits
from scorer.regions.changchun import EGG
from scorer.regions.chinese import TREASURE
from scorer.regions.registry import rules_named
from scorer.rules.patterns import Finder, Hit
from scorer.scoring.evaluate import attempt
from scorer.scoring.outcomes import laid_out
from scorer.scoring.reader import Reader
from scorer.study.dealer import rare_plan, scored_hand
from scorer.study.problems import problems
from scorer.text.display import draw, tile_style
from tests.support import HAND_RULES

seeds = st.integers(0, 10**6)
rule_names = st.sampled_from(HAND_RULES)
tiles = st.integers(0, RED_FIVES[-1])
seats = st.none() | st.integers(0, 3)
melds = st.builds(
    lambda kind, tile, feeder, owner: Meld(kind, (tile,) * (3 if kind in ("pung", EGG) else 4), feeder, owner),
    st.sampled_from(["pung", "kong", "added-kong", "concealed-kong", EGG]),
    tiles,
    seats,
    seats,
) | st.builds(lambda tile, feeder: Meld("chow", (tile, tile + 1, tile + 2), feeder), st.integers(0, 24), seats)
words = st.sampled_from(["ron", "自摸", "seat:west", "ready:W,N", "bao=2s", "stake:0.5", "as:jia,piao", "duibao"])


def problem(name, seed):
    return next(problems(rules_named(name), seed))


@given(
    st.lists(tiles, max_size=16),
    st.none() | tiles,
    st.lists(melds, max_size=4),
    st.lists(words),
    st.sampled_from(["mpsz", "hanzi"]),
)
def test_writing_and_parsing_gives_the_same_hand(held, winning, laid, said, style):
    rules = rules_named("changchun")
    hand = Hand(tuple(held), winning, tuple(laid), rules.vocabulary.say_all(said))
    assume(held or laid or winning is not None)
    token = tile_style.set(style)
    text = write(hand, draw)
    tile_style.reset(token)
    assert Reader(rules).read(text)[2] == hand


@given(rule_names, seeds)
def test_the_order_of_tiles_and_words_changes_nothing(name, seed):
    hand, rng = problem(name, seed).hand, Random(seed)
    fields = [mpsz([tile]) for tile in rng.sample(hand.tiles, len(hand.tiles))]
    places = sorted(rng.randint(0, len(fields)) for _ in hand.melds)
    for place, meld in reversed(list(zip(places, hand.melds, strict=True))):  # melds keep their own order
        fields.insert(place, write_meld(meld))
    shuffled = [
        *fields,
        "+" + mpsz([hand.winning]),
        *(said.text for said in rng.sample(hand.words.said, len(hand.words.said))),
    ]
    one, other = (scorer.score(text, name).to_dict() | {"input": ""} for text in (write(hand), " ".join(shuffled)))
    assert one == other


@given(rule_names, seeds, st.integers(0, 5), st.integers(0, 5), st.sampled_from(["1", "0.25", "7"]))
def test_payments_sum_to_zero_but_for_sticks(name, seed, honba, sticks, stake):
    has_stake = "stake" in rules_named(name).options
    extras = f" stake:{stake}" if has_stake else f" honba:{honba} sticks:{sticks}"
    result = scorer.score(write(problem(name, seed).hand) + extras, name)
    assert sum(result.deltas.values()) == (0 if has_stake else 1000 * sticks)
    for seat, delta in result.deltas.items():
        assert delta == sum(paid.amount * ((paid.to == seat) - (paid.from_ == seat)) for paid in result.payments)


@given(rule_names, seeds)
def test_a_reading_shows_exactly_the_tiles_of_the_hand(name, seed):
    rules, rng = rules_named(name), Random(seed)
    found = scored_hand(rng, rules, rare_plan(rng, rules))
    assume(found and found[0].tiles and TREASURE not in found[1].win.facts)
    win, sets = found[1].win, laid_out(found[1].value.view)
    shown = [tile for laid in sets for tile in from_mpsz(laid.tiles)]
    for stand_in in (BY_NAME[tile] for laid in sets for tile in laid.wilds):
        shown.remove(stand_in)
        shown.append(win.wild)
    assert in_order(shown) == in_order([*win.tiles, *(tile for meld in win.melds for tile in meld.tiles)])
    assert sum(laid.winning is not None for laid in sets) == 1


@given(rule_names, seeds)
def test_skipping_patterns_by_their_shared_needs_loses_none(name, seed):
    rules, rng = rules_named(name), Random(seed)
    hits = [Hit(pattern, pattern.value) for pattern in rules.patterns.values()]
    find = Finder(hits)
    for hand, scored in filter(None, (scored_hand(rng, rules, rare_plan(rng, rules)) for _ in range(20))):
        view = scored.value.view
        assert find(view) == [each for hit in hits for each in hit.times(hit.pattern.holds(view))], write(hand)


@given(st.sampled_from(["riichi", "mcr"]), seeds)
def test_the_quick_waits_are_what_one_wild_could_stand_for(name, seed):
    rules, rng = rules_named(name), Random(seed)
    for _, scored in filter(None, (scored_hand(rng, rules, rare_plan(rng, rules)) for _ in range(10))):
        win = scored.win
        before = changed(win.concealed, remove=[KIND[rng.choice(win.tiles)]])
        slowly = {shape.stand_ins[0] for shape in shapes(before, 1, len(win.melds), rules.forms)}
        assert waits_by_shape(before, len(win.melds), rules.forms) == slowly


@given(st.lists(st.sampled_from([0, 1, 2, 3, 4, 8, 9, 17, 18, 27, 33]), min_size=5, max_size=5), seeds)
def test_the_search_without_wilds_agrees_with_the_search_with_them(starts, seed):
    rng = Random(seed)
    runs = [
        [first, first + 1, first + 2] if first % 9 < 7 and first < 27 and rng.random() < 0.6 else [first] * 3
        for first in starts[1:]
    ]
    held = counts(tally([starts[0]] * 2 + [tile for run in runs for tile in run]))
    assume(max(held) <= 4)
    found = exact_splits(held, 4)
    assert found
    assert sorted(map(repr, found)) == sorted(map(repr, wild_splits(held, 0)))


def test_a_pair_in_every_suit_is_no_win():
    _, rules, hand = Reader(rules_named("riichi")).read("11234m11234p11s1z+1z riichi")
    assert attempt(rules, hand).code == "not-a-win"
