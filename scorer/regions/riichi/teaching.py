"""Riichi for learners: the usual mistakes, the likeliest first; charts and drills; and what a right answer is."""

from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

from scorer.model.facts import Facts
from scorer.model.hand import DEALER
from scorer.model.payments import Transfer
from scorer.model.phrases import later
from scorer.model.tiles import EAST, WINDS
from scorer.notation.words import ASKS_FU
from scorer.regions.riichi import points
from scorer.regions.riichi import words as word
from scorer.regions.riichi.points import LIMITS
from scorer.regions.riichi.words import DORA, FU, HAN, IND, LIMIT, URA, URA_IND, USUAL_FU, YAKUMAN_COUNT
from scorer.regions.riichi.yaku import ANY_YAKUHAI, YAKUMAN
from scorer.rules.base import Rules, Value
from scorer.rules.patterns import Hit, total_of
from scorer.rules.region import RARE_WINS, Chart, Slip, Teaching, Topic
from scorer.text.display import draw
from scorer.text.language import local_name, tr


def slips(rules: Rules, value: Value) -> Iterator[Slip]:
    if value.fu_items:
        yield from _fu_slips(rules, value)
    if value.view.reading:
        yield from _han_slips(rules, value)
        yield from _guest_winds(rules, value)
    yield from _payment_slips(value)


def _with_fu(value: Value, total: int) -> Value:
    assert value.fan is not None
    base, limit = points.base_points(value.fan, total, value.view.options)
    return value._replace(fu=total, base=base, limit=limit)


def _with_items(value: Value, items: list[Hit]) -> Value:
    total, steps = points.rounded_fu(items, value.view.closed)
    return _with_fu(value, total)._replace(fu_items=steps)


def _fu_slips(rules: Rules, value: Value) -> Iterator[Slip]:
    view = value.view
    items = [item for item in value.fu_items if item.pattern not in (points.ROUNDING, points.OPEN_MINIMUM)]
    if view.reading and view.wait == "pung" and not view.self_draw:
        text = later("You took the pung that the discard completed as concealed. It counts as open.")
        # Read with any other wait, no pung is opened by the winning tile.
        yield Slip("ron-pung-concealed", text, rules.judge(view.win, view.reading._replace(wait="single")))
        completed = (view.groups[view.reading.place],)
        doubled = [item._replace(value=2 * item.value) if item.sets == completed else item for item in items]
        yield Slip("ron-pung-concealed", text, _with_items(value, doubled))
    yield from _fu_missed(value, items)
    yield from _fu_rounding(value, total_of(items))
    yield from _fu_added(value, items)


def _fu_missed(value: Value, items: list[Hit]) -> Iterator[Slip]:
    without = {missed: _with_items(value, [item for item in items if item is not missed]) for missed in items[1:]}
    texts = dict.fromkeys(points.WAIT_FU.values(), ("wait-fu-missed", later("You missed the 2 fu for the wait.")))
    texts[points.CLOSED_RON_FU] = "closed-ron-missed", later("You missed the 10 fu for a closed hand won on a discard.")
    texts[points.TSUMO_FU] = "tsumo-fu-missed", later("You missed the 2 fu for a self-draw.")
    for kind, (id, text) in texts.items():
        yield from (Slip(id, text, less) for item, less in without.items() if item.pattern is kind)
    for item, less in without.items():
        if item.pattern not in texts:
            yield Slip("set-fu-missed", later("You missed the fu for {what}."), less, draw(item.sets[0].tiles))


def _fu_added(value: Value, items: list[Hit]) -> Iterator[Slip]:
    kinds = [item.pattern for item in items]
    ten = later("You added 10 fu for a closed hand won on a discard, which this hand does not get.")
    two = later("You added 2 fu for a self-draw. Pinfu, seven pairs and a win on a discard do not get them.")
    added = [("closed-ron-added", ten, points.CLOSED_RON_FU), ("tsumo-fu-added", two, points.TSUMO_FU)]
    for id, text, kind in reversed(added) if value.view.self_draw else added:
        if kind not in kinds:
            yield Slip(id, text, _with_items(value, [*items, Hit(kind, kind.value)]))


def _fu_rounding(value: Value, total: int) -> Iterator[Slip]:
    if value.view.form == "seven-pairs":
        yield Slip("seven-pairs-rounded", later("Seven pairs is 25 fu, and is not rounded."), _with_fu(value, 30))
    elif total == 20:
        yield Slip("open-minimum-missed", later("An open hand has at least 30 fu."), _with_fu(value, 20))
    else:
        yield Slip("not-rounded", later("You did not round the fu up to the next ten."), _with_fu(value, total))
        yield Slip("rounded-down", later("You rounded the fu down, not up."), _with_fu(value, total - total % 10))


def _han_slips(rules: Rules, value: Value) -> Iterator[Slip]:
    view = value.view
    reduced = [hit for hit in value.hits if not view.closed and hit.pattern.open_value]
    for wrong in [[hit] for hit in reduced] + ([reduced] if len(reduced) > 1 else []):
        hits = [hit._replace(value=hit.pattern.value) if hit in wrong else hit for hit in value.hits]
        names = tr(" and ").join(local_name(hit.pattern.names) for hit in wrong)
        text = later("You gave {what} the closed value. An open hand gets less.")
        yield Slip("not-reduced", text, rules.value(view, hits, []), names)
    for pattern in rules.patterns.values() if not view.closed else ():
        if pattern.open_value == 0 and pattern.value < YAKUMAN and pattern.holds(view):
            counted = rules.value(view, [*value.hits, Hit(pattern, pattern.value)], [])
            text = later("{what} needs a closed hand.")
            yield Slip("closed-only", text, counted, local_name(pattern.names), about=[pattern])
    for mistaken in ({IND: DORA, URA_IND: URA}, {IND: DORA}, {URA_IND: URA}):
        moved = [(dora, view.facts[shown]) for shown, dora in mistaken.items() if shown in view.facts]
        facts = Facts([*(each for each in view.facts.items() if each[0] not in mistaken), *moved])
        text = later("You took the indicator for the dora. The dora is the next tile.")
        yield Slip("indicator-as-dora", text, rules.judge(replace(view.win, facts=facts), view.reading))


def _guest_winds(rules: Rules, value: Value) -> Iterator[Slip]:
    view, text = value.view, later("You counted {what}, which is neither the seat's wind nor the round's.")
    guests = WINDS & ~(1 << EAST + view.win.seat | 1 << EAST + view.win.round)
    for group in (each for each in view.groups if each.mask & guests & (view.pair | view.pung_kinds)):
        if group.kind != "pair" and (wind := rules.patterns.get("seat-wind")):
            counted = rules.value(view, [*value.hits, Hit(wind, wind.value)], [])
            yield Slip("guest-wind", text, counted, draw(group.tiles))
        elif group.kind == "pair" and value.fu_items:
            items = [*points.fu_items(view, pinfu=False), Hit(points.VALUE_PAIR, points.VALUE_PAIR.value)]
            no_pinfu = rules.value(view, [hit for hit in value.hits if hit.pattern.id != "pinfu"], [])
            yield Slip("guest-wind", text, _with_items(no_pinfu, items), draw(group.tiles))


def _payment_slips(value: Value) -> Iterator[Slip]:
    win = value.view.win
    if win.seat == DEALER:
        text, other = later("You paid the dealer as a non-dealer. East is the dealer."), 1
    else:
        text, other = later("You paid a non-dealer as the dealer. Only East is the dealer."), DEALER
    others = tuple(seat for seat in range(len(win.losers) + 1) if seat != other)
    yield Slip("dealer-swapped", text, value, "", points.shares(value.base, other, win.discarder, others).transfers)
    multiples = points.multiples(win.seat, win.discarder, win.losers)
    exact = [Transfer(payer, win.seat, value.base * times) for payer, times in multiples]
    yield Slip("not-rounded", later("You did not round each payment up to 100."), value, transfers=exact)
    down = [each._replace(amount=each.amount - each.amount % 100) for each in exact]
    yield Slip("rounded-down", later("You rounded a payment down, not up."), value, transfers=down)
    if value.limit and value.fan and value.base <= points.YAKUMAN_BASE:
        name = points.limit_name(value.limit)
        if value.fu:
            unlimited = value._replace(base=points.unlimited_base(min(value.fan, 2 * YAKUMAN), value.fu), limit=None)
            yield Slip("limit-missed", later("You missed the limit: this hand is {what}."), unlimited, name)
        if value.fu or not value.view.reading:  # a true yakuman is not reached by counting
            for limit, (_, base, _) in [each for each in points.LIMITS.items() if each[1][1] < value.base][:1]:
                text = later("You took the limit below the right one: this hand is {what}.")
                yield Slip("limit-too-low", text, value._replace(base=base, limit=limit), name)
    elif value.base == 1920:
        text = later("You rounded up to mangan, which needs `kiriage:on`.")
        yield Slip("kiriage-assumed", text, value._replace(base=points.MANGAN, limit="mangan"))


def _has_telling_fu(value: Value) -> bool:
    """Worth asking where the sets or the wait earn some, or where less than 30 is the trap."""
    return bool(value.fu and (value.fu < 30 or any(item.sets for item in value.fu_items)))


def _is_stated_rightly(stated: Facts, value: Value, alone: bool) -> bool:
    if (limit := stated[LIMIT]) and (limit, LIMITS[limit][1] * stated[YAKUMAN_COUNT]) != (value.limit, value.base):
        return False
    # Where fu do not count they may be added to an answer, but are no answer on their own.
    same_fu = stated[FU] in (None, value.fu) or (value.fu is None and not (alone and len(stated) == 1))
    return same_fu and stated[HAN] in (None, value.fan)


def _on_the_way(value: Value) -> Iterator[int]:
    """The base points, with and without the limit, and each payment before it is rounded."""
    han, win = min(value.fan or 0, 2 * YAKUMAN), value.view.win
    multiples = [times for _, times in points.multiples(win.seat, win.discarder, win.losers)]
    yield from (han + 2, 2**han, 2 ** (han + 2))
    for base in (value.base, points.unlimited_base(han, value.fu or 0)):
        for exact in (base * times for times in (*multiples, sum(multiples))):
            yield from (base, exact, exact + -exact % 100)
    if value.limit:  # 8000, and half as much again for the dealer
        yield from (4 * value.base, points.MANGAN, 4 * points.MANGAN)


_HAN, _FU, _LIMITS = ["1han", "2han", "3han", "4han"], [f"{fu}fu" for fu in USUAL_FU], list(reversed(LIMITS))
TEACHING = Teaching(
    (
        Chart(later("Non-dealer: on a discard (self-drawn)"), _FU, "non-dealer", _HAN),
        Chart(later("Non-dealer: limits"), _LIMITS, "non-dealer"),
        Chart(later("Dealer: on a discard (self-drawn)"), _FU, "dealer", _HAN),
        Chart(later("Dealer: limits"), _LIMITS, "dealer"),
    ),
    (
        *((0.5, "riichi"), (0.1, "riichi ippatsu"), (0.003, "double-riichi")),
        *((1, "ind:{indicators}"), (0.15, "riichi uraind:{ura}"), *RARE_WINS),
    ),
    [Topic("fu", later("How many fu has each hand? Answer as in `40fu`."), ASKS_FU, attrgetter("fu"), _has_telling_fu)],
    slips,
    later("Answer as in `5200`, `1300/2600`, `4000all` or `3han 40fu 5200`."),
    _is_stated_rightly,
    word.DISCARDS,
    (word.RIICHI,),
    how_to_pay=later(
        "Base points are fu × 2^(han + 2), up to a limit. A discarder pays 4 times that, or 6 to the dealer. "
        "On a self-draw each pays it once, or twice to or from the dealer."
    ),
    on_the_way=_on_the_way,
    families={ANY_YAKUHAI: ("haku", "hatsu", "chun", "seat-wind", "round-wind")},
    in_answers={
        "13han": "yakuman",  # 数え役満, which may have more
        "dora": "as:dora|aka-dora|ura-dora|kita",
        "yakuhai": "as:yakuhai|haku|hatsu|chun|seat-wind|round-wind",
    },
)
