"""The mistakes that people make in scoring riichi, each as the value that it would give."""

from collections.abc import Iterator

from scorer.hand import DEALER
from scorer.language import later, local_name
from scorer.rules.declarations import Hit, Slip, Transfer, Value
from scorer.rules.riichi import fu, points
from scorer.rules.riichi.yaku import YAKUMAN


def slips(value: Value) -> Iterator[Slip]:
    if value.fu_items:
        yield from _fu_slips(value)
    if value.view.reading:
        yield from _han_slips(value)
    yield from _payment_slips(value)


def _with_fu(value: Value, total: int) -> Value:
    assert value.fan is not None
    base, limit = points.base_points(value.fan, total, value.view.options)
    return value._replace(fu=total, base=base, limit=limit)


def _with_items(value: Value, items: list[Hit]) -> Value:
    return _with_fu(value, fu.rounded(items, value.view.closed)[0])


def _fu_slips(value: Value) -> Iterator[Slip]:
    view = value.view
    items = [item for item in value.fu_items if item.pattern not in (fu.ROUNDING, fu.OPEN_MINIMUM)]
    kinds = [item.pattern for item in items]
    for index, item in reversed(list(enumerate(items))[1:]):
        without = _with_items(value, items[:index] + items[index + 1 :])
        if item.pattern in fu.WAITS.values():
            yield Slip("wait-fu-missed", later("You missed the 2 fu for the wait."), without)
        elif item.pattern == fu.CLOSED_RON:
            yield Slip("closed-ron-missed", later("You missed the 10 fu for a closed hand won on a discard."), without)
        elif item.pattern == fu.TSUMO:
            yield Slip("tsumo-fu-missed", later("You missed the 2 fu for a self-draw."), without)
        else:
            yield Slip(
                "set-fu-missed", later("You missed the fu for: {what}."), without, local_name(item.pattern.names)
            )
    if fu.CLOSED_RON not in kinds:
        text = later("You added 10 fu for a closed hand won on a discard, which this hand does not get.")
        yield Slip("closed-ron-added", text, _with_items(value, [*items, Hit(fu.CLOSED_RON, 10)]))
    if fu.TSUMO not in kinds:
        text = later("You added 2 fu for a self-draw. Pinfu, seven pairs and a win on a discard do not get them.")
        yield Slip("tsumo-fu-added", text, _with_items(value, [*items, Hit(fu.TSUMO, 2)]))
    if view.reading and view.wait == "pung" and not view.self_draw:
        text = later("You took the pung that the discard completed as concealed. It counts as open.")
        # Read with any other wait, no pung is opened by the winning tile.
        as_concealed = view.rules.judge(view.win, view.reading._replace(wait="single"))
        yield Slip("ron-pung-concealed", text, as_concealed)
        doubled = [
            item._replace(value=2 * item.value) if item.sets == (view.groups[view.reading.place],) else item
            for item in items
        ]
        yield Slip("ron-pung-concealed", text, _with_items(value, doubled))
    text = later("You did not round the fu up to the next ten.")
    total = sum(item.value for item in items)
    for unrounded in (total, total - total % 10) if total != value.fu else ():
        yield Slip("not-rounded", text, _with_fu(value, unrounded))


def _han_slips(value: Value) -> Iterator[Slip]:
    view, rules = value.view, value.view.rules
    reduced = [hit for hit in value.hits if not view.closed and hit.pattern.open_value]
    for wrong in [*([hit] for hit in reduced), reduced]:
        hits = [hit._replace(value=hit.pattern.value) if hit in wrong else hit for hit in value.hits]
        for hit in wrong:
            text = later("{what} is worth less in an open hand.")
            yield Slip("not-reduced", text, rules.value(view, hits, []), local_name(hit.pattern.names))
    for pattern in rules.patterns.values() if not view.closed else ():
        if pattern.open_value == 0 and pattern.value < YAKUMAN and pattern.holds(view):
            counted = rules.value(view, [*value.hits, Hit(pattern, pattern.value)], [])
            yield Slip("closed-only", later("{what} needs a closed hand."), counted, local_name(pattern.names))
    for mistaken in ({"ind": "dora", "uraind": "ura"}, {"ind": "dora"}, {"uraind": "ura"}):
        facts = {mistaken.get(key, key): said for key, said in view.facts.items()}
        text = later("You took the indicator for the dora. The dora is the next tile.")
        yield Slip("indicator-as-dora", text, rules.judge(view.win._replace(facts=facts), view.reading))


def _payment_slips(value: Value) -> Iterator[Slip]:
    win, players = value.view.win, value.view.rules.PLAYERS
    if win.seat == DEALER:
        text, other = later("You paid the dealer as a non-dealer. East is the dealer."), 1
    else:
        text, other = later("You paid a non-dealer as the dealer. Only East is the dealer."), DEALER
    yield Slip("dealer-swapped", text, value, transfers=points.shares(value.base, other, win.discarder, players))
    multiples = points.multiples(win.seat, win.discarder, players)
    exact = [Transfer(payer, win.seat, value.base * times) for payer, times in multiples]
    yield Slip("not-rounded", later("You did not round each payment up to 100."), value, transfers=exact)
    if value.limit and value.fan:
        text, name = later("You missed the limit: this hand is {what}."), points.limit_name(value.limit)
        if value.fu:
            unlimited = points.unlimited_base(min(value.fan, 2 * YAKUMAN), value.fu)
            yield Slip("limit-missed", text, value._replace(base=unlimited, limit=None), name)
        for limit, (_, base, _) in [each for each in points.LIMITS.items() if each[1][1] < value.base][:1]:
            yield Slip("limit-missed", text, value._replace(base=base, limit=limit), name)
    elif value.base == 1920:
        text = later("You rounded up to mangan, which needs `kiriage:on`.")
        yield Slip("kiriage-assumed", text, value._replace(base=points.MANGAN, limit="mangan"))
    if win.facts.get("honba") or win.facts.get("sticks"):
        owed: dict[int | None, Transfer] = {}
        for payer, payee, amount, _, _ in points.transfers(value, players):
            owed[payer] = Transfer(payer, payee, amount + (owed[payer].amount if payer in owed else 0))
        text = later("You included honba or sticks. The answer is for the hand alone.")
        yield Slip("extras-included", text, value, transfers=list(owed.values()))
        yield Slip("extras-included", text, value, transfers=[each for each in owed.values() if each.payer is not None])
