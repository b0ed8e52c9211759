"""A game for people: how it stands, what one line did, and what each player needs."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from scorer.model.amounts import Amount, shown, signed
from scorer.model.payments import deltas
from scorer.model.sheet import Climb, Comeback, Fault, Happening, Sheet, Stop
from scorer.report import breakdown
from scorer.report.document import Block, Excerpt, Stack, Table, Text
from scorer.text.display import seat_name, seated, shown_name
from scorer.text.language import listed, local_name, tr, with_aside, with_detail

MARK = "!"


def refused(stop: Stop) -> list[Block]:
    if stop.is_a_change:
        return [*breakdown.refusal(stop.refusal), Text([tr("Nothing was saved.")], "quiet")]
    error = stop.refusal.error
    return [
        Text([f"{stop.path}:{stop.refusal.line}: {error.message}"], "bad"),
        Excerpt(stop.refusal.input, error.column),
        *breakdown.refusal_details(stop.refusal),
    ]


def marks(faults: Iterable[Fault]) -> Text:
    lines = [f"{MARK} " + tr("Line {line} cannot be right: {why}", line=each.line, why=each.message) for each in faults]
    if lines:
        lines.append(tr("Until that is corrected, the game is neither settled nor ranked."))
    return Text(lines, "bad")


def status(sheet: Sheet) -> str:
    now = sheet.book.now
    if sheet.finished:
        return tr("The game is over.")
    return tr(", ").join([now.name, tr("{name} deals", name=shown_name(now.dealer)), *sheet.book.status])


def totals(sheet: Sheet) -> Mapping[str, Amount]:
    return sheet.results if sheet.results and sheet.book.has_only_results else sheet.scores


def scores_line(sheet: Sheet) -> str:
    return "   ".join(f"{shown_name(name)} {shown(score)}" for name, score in totals(sheet).items())


def game_name(sheet: Sheet) -> str:
    return tr("Results only") if sheet.book.has_only_results else local_name(sheet.book.game)


def next_up(sheet: Sheet) -> Text:
    is_next = sheet.book.is_between_hands and not sheet.finished
    return Text([tr("Next: {round}", round=status(sheet)) if is_next else status(sheet)], "strong")


def reopened() -> str:
    return tr("The game was over, and with this change it goes on.")


def ending(sheet: Sheet) -> Text:
    """A correction may do either unawares."""
    if sheet.ending == "reopened":
        return Text([reopened()], "bad")
    return Text([tr("With this change, the game is over.")] if sheet.ending else [], "bad")


def title(path: str, sheet: Sheet) -> Text:
    return Text([with_aside(f"{path}: {game_name(sheet)}", sheet.date or "")], "strong")


def not_over(path: str) -> str:
    return tr("{path} is not over. `end` closes it, so that it counts in the standings.", path=path)


def taken_back(*lines: str) -> list[Block]:
    return [Text([tr("Took back: {line}", line=line) for line in lines])]


def _remarks(row: Happening, new_lines: int) -> Text:
    notes = [note for win in row.wins for note in breakdown.remarks(win)]
    if len(row.lines) > new_lines and row.is_whole_hand:
        notes.append(tr("These are the payments of the whole hand, in place of those shown before."))
    elif len(row.lines) > new_lines:
        notes.append(tr("These are all the payments for this discard, in place of those shown before."))
    return Text([*dict.fromkeys(notes), *row.notes], "quiet")


def in_full(row: Happening, is_new: bool = True) -> list[Block]:
    """What a line did."""
    with seated(row.before.seating):
        blocks: list[Block] = []
        for win in row.wins:
            if len(row.wins) > 1:
                blocks.append(Text([seat_name(win.account.winner)], "strong"))
            blocks += breakdown.valuation(win)
        return [
            *(blocks or [Text([row.outcome], "good")]),
            *breakdown.payments(row.transfers, len(row.before.seating)),
            _remarks(row, 1 if is_new else len(row.lines)),
        ]


def _payments(owed: Mapping[tuple[int | None, int | None], Amount]) -> Iterator[str]:
    """Those who pay one player alike share a line, and so do those whom one player pays alike."""
    left = dict(owed)
    while left:
        (payer, payee), amount = next(iter(left.items()))
        alike = [pair for pair in left if left[pair] == amount]
        pairs = max([each for each in alike if each[1] == payee], [each for each in alike if each[0] == payer], key=len)
        payers, payees = (
            listed(tr("Table") if seat is None else seat_name(seat) for seat in dict.fromkeys(side))
            for side in zip(*pairs, strict=True)
        )
        yield f"{payers} → {payees}  " + (tr("{amount} each", amount=shown(amount)) if pairs[1:] else shown(amount))
        left = {pair: each for pair, each in left.items() if pair not in pairs}


def in_brief(row: Happening, read_as: str | None = None) -> list[Block]:
    """The same in a few lines, for a table that waits: the value, and who pays whom."""
    with seated(row.before.seating):
        owed: dict[tuple[int | None, int | None], Amount] = {}
        for transfer in row.transfers:
            owed[transfer.payer, transfer.payee] = owed.get((transfer.payer, transfer.payee), 0) + transfer.amount
        values = [
            f"{seat_name(win.account.winner)}  {breakdown.headline(win)}  {breakdown.pattern_list(win)}".rstrip()
            for win in row.wins
        ]
        return [
            Text(values or [row.outcome], "good"),
            Text(list(_payments(owed))),
            _remarks(row, len(read_as.splitlines()) if read_as else 1),
        ]


def adding_up(row: Happening) -> Text:
    """From what each winner's hand is worth to what they get, where there is more to it than the hand."""
    lines = []
    with seated(row.before.seating):
        for seat in (win.account.winner for win in row.wins):
            own = [each for each in row.transfers if seat in (each.payer, each.payee)]
            parts = []
            for reason in dict.fromkeys(each.reason for each in own):
                paid = [each for each in own if each.reason == reason]
                why, *others = {"" if reason.for_the_hand else str(each.why) for each in paid}
                amount = signed(deltas(paid, len(row.before.seating))[seat])
                parts.append(with_aside(f"{tr(reason.text)} {amount}", "" if others else why))
            if parts[1:]:
                total = tr("in all {amount}", amount=signed(deltas(own, len(row.before.seating))[seat]))
                lines.append(with_detail(seat_name(seat), tr(", ").join([*parts, total])))
    return Text(lines)


def _cell(climb: Climb) -> Stack:
    amount = climb.value if climb.value.isdecimal() else shown(climb.points)  # on a score pad, what each one pays
    return Stack(amount, climb.worth, joined=with_detail(climb.worth, amount))


def _way(discarder: str | None) -> str:
    return tr("From {name}", name=shown_name(discarder)) if discarder else tr("Self-drawn")


def climbs(comeback: Comeback) -> list[Block]:
    sheet = comeback.sheet
    if not comeback.climbs:
        return [Text([] if sheet.finished else [tr("No one win would lift anyone to a higher place.")])]
    ways = [None, *(chair.name for chair in sorted(sheet.book.chairs, key=lambda chair: chair.place))]
    rows = []
    narrow: list[str] = []
    by_aim = groupby(comeback.climbs, lambda climb: (climb.player, climb.place, climb.is_shared))
    for (player, place, is_shared), group in by_aim:
        cells = {climb.discarder: _cell(climb) for climb in group}
        goal = tr("to share place {place}", place=place) if is_shared else tr("to place {place}", place=place)
        rows.append([Stack(shown_name(player), goal), *(cells.get(way, "" if way == player else "-") for way in ways)])
        narrow += [Stack(shown_name(player), goal), *(f"  {_way(way)}  {cell}" for way, cell in cells.items())]
    note = tr("Each is the least such win that reaches the place, with whatever lies on the table counted in.")
    table = Table([tr("Player"), *map(_way, ways)], rows, "l" + "r" * len(ways), narrow=Text(narrow))
    return [table, Text([note], "quiet")]


def needs(comeback: Comeback) -> list[Block]:
    sheet = comeback.sheet
    return [Text([status(sheet)], "strong"), Text([scores_line(sheet)]), *climbs(comeback)]
