"""One hand, explained for a person."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from scorer.model.amounts import shown, signed
from scorer.model.errors import REFUSALS
from scorer.model.hand import SEAT_LETTERS, Hand, Meld
from scorer.model.payments import Transfer, deltas
from scorer.model.results import Item, OtherReading, Refusal, Result
from scorer.model.tiles import BY_NAME, KIND, from_mpsz, in_order
from scorer.report.document import Block, Excerpt, PatternName, Pictured, Table, Text, TileRow
from scorer.text.display import WAIT_NAMES, WIND_NAMES, draw, draw_each, draw_sets, how_read, seat_name
from scorer.text.language import is_chinese, listed, local_name, tr, with_aside, with_detail

if TYPE_CHECKING:
    from scorer.model.advice import Why

_MOST_READINGS = 30


def headline(result: Result) -> str:
    return with_detail(str(result.account.worth), result.account.points)


def pattern_list(result: Result) -> str:
    return listed(item.name for item in result.patterns)


def gist(outcome: Result | Refusal) -> str:
    """An outcome in one short cell."""
    if outcome.ok:
        return headline(outcome)
    name = tr(REFUSALS[outcome.error.code])
    if outcome.attempt and outcome.error.code == "below-minimum":
        return with_detail(str(outcome.attempt.account.worth), name)
    return name


def read_as(notation: str | None) -> list[Block]:
    return [Text([how_read(line) for line in notation.splitlines()], "strong")] if notation else []


def breakdown(result: Result) -> list[Block]:
    return [
        *read_as(result.read_as),
        *valuation(result),
        *payments(result.account.transfers, result.account.players),
        Text(remarks(result), "quiet"),
    ]


def valuation(result: Result) -> list[Block]:
    fu_rows = [*map(_item_row, result.fu_items), [tr("Total"), "", str(result.fu)]] if result.fu_items else []
    return [
        Text([headline(result)], "good"),
        Text([reading(result), *_circumstances(result)]),
        *_patterns(result),
        Table([tr("Fu for"), tr("Sets"), tr("Fu")], fu_rows, "llr"),
        Text(list(map(str, result.account.working))),
    ]


def remarks(result: Result) -> list[str]:
    return [*result.notes, assumed(result)]


def _circumstances(result: Result) -> list[str]:
    account = result.account
    names = {"rules": local_name(account.game), "winner": seat_name(account.winner)}
    if account.discarder is None:
        how = tr("{rules}: {winner} wins by self-draw", **names)
    elif account.is_robbed:
        how = tr("{rules}: {winner} robs {loser}'s kong", loser=seat_name(account.discarder), **names)
    else:
        how = tr("{rules}: {winner} wins on {loser}'s discard", loser=seat_name(account.discarder), **names)
    lines = [tr("{how}, with {wait}", how=how, wait=tr(WAIT_NAMES[account.wait])) if account.wait else how]
    uses = [
        tr("{tiles} in {set}", tiles=draw_each(from_mpsz("".join(each.wilds))), set=drawn(each.tiles))
        for each in result.reading
        if each.wilds
    ]
    if uses and account.wild is not None:
        lines.append(tr("{wild} stands for {uses}", wild=draw([account.wild]), uses=tr("; ").join(uses)))
    if account.flowers:
        lines.append(tr("Flowers: {tiles}", tiles=draw(account.flowers)))
    return lines


def _item_row(item: Item) -> list[str]:
    return [with_aside(item.name, item.gloss), drawn(*item.sets), str(item.value)]


def _patterns(result: Result) -> list[Block]:
    def row(item: Item) -> list[str]:
        name, *rest = _item_row(item)
        return [PatternName(name, result.rules, item.id), *rest]

    def cause(item: Item) -> str:
        """Another pattern, or else a principle such as account once."""
        is_pattern = any(each.id == item.by for each in (*result.patterns, *result.dropped))
        return PatternName(item.by_name, result.rules, item.by) if item.by and is_pattern else item.by_name

    unit, dropped = tr(result.account.unit), [[*row(item), cause(item)] for item in result.dropped]
    return [
        Table([tr("Pattern"), tr("Sets"), unit], list(map(row, result.account.patterns)), "llr"),
        Table([tr("Not counted"), tr("Sets"), unit, tr("Because of")], dropped, "llrl"),
    ]


def payments(transfers: Sequence[Transfer], players: int) -> list[Block]:
    def who(seat: int | None) -> str:
        return tr("Table") if seat is None else seat_name(seat)

    rows = [
        [who(each.payer), who(each.payee), shown(each.amount), tr(each.reason.text), str(each.why)]
        for each in transfers
    ]
    net = [f"{seat_name(seat)} {signed(delta)}" for seat, delta in enumerate(deltas(transfers, players)) if delta]
    return [
        Table([tr("Who"), tr("Pays"), tr("Amount"), tr("For"), tr("Working")], rows, "llrll"),
        Text([tr("In all: {changes}", changes=listed(net))] if len(rows) > 1 and net else []),
    ]


def _assumption(word: str) -> str:
    key, _, letter = word.partition(":")
    if key.startswith("+"):
        return tr("{tile} won", tile=drawn(key[1:]))
    if key == "flowers":
        return tr("no flowers")
    if not letter:
        return tr("a self-draw")
    seat = SEAT_LETTERS.index(letter)
    if key == "round":
        return tr("{wind} round", wind=local_name(WIND_NAMES[seat]))
    return tr("{seat} won", seat=seat_name(seat)) if key == "seat" else tr("{seat} discarded", seat=seat_name(seat))


def assumed(result: Result) -> str:
    if not result.assumed:
        return ""
    words = [word for word in result.assumed if word != "ron"]  # an assumed discarder comes with it, and says it too
    form = "{0}" if is_chinese() else "{0} ({1})"  # the word shows how to say otherwise
    return tr("Assumed: {facts}", facts=tr(", ").join(form.format(_assumption(word), word) for word in words))


def refusal(refused: Refusal) -> list[Block]:
    error = refused.error
    blocks: list[Block] = [Text([tr("Not scored: {reason}", reason=tr(REFUSALS[error.code]))], "bad")]
    if error.column:
        blocks.append(Excerpt(refused.input, error.column))
    return [*blocks, Text([refused.cause]), *refusal_details(refused)]


def refusal_details(refused: Refusal) -> list[Block]:
    if refused.attempt:
        return [Text([reading(refused.attempt)]), *_patterns(refused.attempt), Text(refused.ways_out)]
    if refused.completions is None:
        return []
    if not refused.completions:
        return [Text([tr("No tiles would complete it, so check the others too.")])]
    rows = [[drawn(tiles), gist(each), pattern_list(each) if each.ok else ""] for tiles, each in refused.completions]
    return [Table([tr("Add"), tr("Scores"), tr("Patterns")], rows)]


def other_readings(others: Sequence[OtherReading]) -> list[Block]:
    if not others:
        return [Text([tr("There is no other reading.")])]
    rows = [[reading(other), pattern_list(other), headline(other), why] for other, why in others[:_MOST_READINGS]]
    more = len(others) - len(rows)
    return [
        Table([tr("Other reading"), tr("Patterns"), tr("Scores"), tr("Why it lost")], rows),
        Text([tr("{count} more score no better; --format json lists them.", count=more)] if more else []),
    ]


def meld_row(meld: Meld, seat: int, players: int) -> TileRow:
    """The called tile lies on its side, towards whoever gave it."""
    away = players - 1 if meld.feeder is None else (meld.feeder - seat) % players
    turned = 0 if away == players - 1 else len(meld.tiles) - 1 if away == 1 else 1
    return TileRow(meld.tiles, turned if meld.is_open else None, meld.kind == "concealed-kong")


def hand_rows(hand: Hand, seat: int, players: int) -> list[TileRow]:
    """As it lies on the table, and not split into sets."""
    melds = (meld_row(meld, seat, players) for meld in hand.melds if meld.owner is None)
    winning = [] if hand.winning is None else [TileRow((hand.winning,), winning=0)]
    return [TileRow(in_order(hand.tiles)), *melds, *winning]


def pictured(*groups: Iterable[int]) -> Pictured:
    rows = [TileRow(tuple(group)) for group in groups]
    return Pictured(" ".join(draw(row.tiles) for row in rows), rows)


def drawn(*groups: str) -> Pictured:
    """Tiles as a result names them."""
    return pictured(*map(from_mpsz, groups))


def reading(result: Result) -> Pictured:
    account, rows = result.account, []
    melds = iter(account.melds)
    for each in result.reading:
        if each.is_meld:
            rows.append(meld_row(next(melds), account.winner, account.players))
        else:
            tiles = from_mpsz(each.tiles)
            kinds = [KIND[tile] for tile in tiles]
            rows.append(TileRow(tiles, winning=kinds.index(KIND[BY_NAME[each.winning]]) if each.winning else None))
    return Pictured(draw_sets(result.reading), rows)


def verdict(why: "Why") -> list[Block]:
    name = with_aside(why.name, why.gloss)
    head = tr("Yes: the hand has {name}.", name=name) if why.holds else tr("No {name}.", name=name)
    sets = [reading(why.reading)] if why.reading else []
    return [Text([head], "good" if why.holds else "bad"), Text(sets), Text(why.reasons), Text([why.refusal], "quiet")]
