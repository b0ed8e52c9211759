"""One hand, explained for a person."""

from collections.abc import Sequence

from scorer.model.amounts import shown, signed
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS, Win
from scorer.model.tiles import BY_NAME
from scorer.notation.words import CHANKAN, FLOWERS
from scorer.report.document import Block, Excerpt, Table, Text
from scorer.report.laying import pictured, reading
from scorer.rules.base import Value
from scorer.rules.patterns import Hit, glossed, pattern_names
from scorer.rules.payments import Transfer, deltas
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import FallsShort, NeedsTiles, Scored, every_value, how_read, paid
from scorer.scoring.layout import laid_out
from scorer.text.display import WIND_NAMES, draw, draw_each, seat_name
from scorer.text.language import is_chinese, later, listed, local_name, tr, with_detail

_MOST_READINGS = 30
_WAITS = {
    "two-sided": later("a two-sided wait"),
    "closed": later("a closed wait"),
    "edge": later("an edge wait"),
    "pair": later("a pair wait"),
    "pung": later("a wait on two pairs"),
    "single": later("a single tile"),
}
REFUSALS = {
    "too-large": later("too large"),
    "syntax": later("cannot be read"),
    "unknown-word": later("unknown word"),
    "tile-not-in-set": later("tile not in the set"),
    "bad-meld": later("bad meld"),
    "too-many-copies": later("too many copies"),
    "tile-count": later("wrong number of tiles"),
    "conflict": later("conflict"),
    "missing": later("something is missing"),
    "not-a-win": later("not a win"),
    "not-allowed": later("not allowed"),
    "furiten": later("furiten"),
    "no-yaku": later("no yaku"),
    "below-minimum": later("below the minimum"),
}


def headline(scored: Scored) -> str:
    return with_detail(scored.rules.wording.worth(scored.value), scored.rules.wording.points(scored.points))


def gist(outcome: Scored | HandError) -> str:
    """An outcome in one short cell."""
    if isinstance(outcome, Scored):
        return headline(outcome)
    name = tr(REFUSALS[outcome.code])
    if isinstance(outcome, FallsShort) and outcome.code == "below-minimum":
        return with_detail(outcome.attempt.rules.wording.worth(outcome.attempt.value), name)
    return name


def read_as(notation: str | None) -> list[Block]:
    return [Text([how_read(line) for line in notation.splitlines()], "strong")] if notation else []


def breakdown(scored: Scored) -> list[Block]:
    return [
        *read_as(scored.win.read_as),
        *valuation(scored),
        *payments(scored.transfers, scored.rules.scoring.PLAYERS),
        Text(remarks(scored), "quiet"),
    ]


def valuation(scored: Scored) -> list[Block]:
    rules, value, _, working = scored
    return [
        Text([headline(scored)], "good"),
        Text([reading(value), *_circumstances(rules, value)]),
        *_patterns(rules, value),
        Text(list(map(str, working))),
    ]


def remarks(scored: Scored) -> list[str]:
    return [*scored.notes(), _assumed(scored.win)]


def _circumstances(rules: RuleSet, value: Value) -> list[str]:
    win, split = value.view.win, value.view.reading
    names = {"rules": local_name(rules.preset.names), "winner": seat_name(win.seat)}
    if win.discarder is None:
        how = tr("{rules}: {winner} wins by self-draw", **names)
    elif CHANKAN in win.facts:
        how = tr("{rules}: {winner} robs {loser}'s kong", loser=seat_name(win.discarder), **names)
    else:
        how = tr("{rules}: {winner} wins on {loser}'s discard", loser=seat_name(win.discarder), **names)
    lines = [tr("{how}, with {wait}", how=how, wait=tr(_WAITS[split.wait])) if split else how]
    if split and split.stand_ins:
        uses = (
            tr("{tiles} in {set}", tiles=draw_each(laid.wilds), set=draw(laid.tiles))
            for laid in laid_out(value.view)
            if laid.wilds
        )
        wild = win.tiles[-1] if win.wild is None else win.wild
        lines.append(tr("{wild} stands for {uses}", wild=draw([wild]), uses=tr("; ").join(uses)))
    if win.flowers:
        lines.append(tr("Flowers: {tiles}", tiles=draw(win.flowers)))
    return lines


def _hit_row(hit: Hit) -> list[str]:
    return [glossed(hit.pattern), pictured(*(group.tiles for group in hit.sets)), str(hit.value)]


def _patterns(rules: RuleSet, value: Value) -> list[Block]:
    fu_rows = [*map(_hit_row, value.fu_items), [tr("Total"), "", str(value.fu)]] if value.fu_items else []
    dropped = [[*_hit_row(hit), local_name(by.names)] for hit, by in value.dropped]
    return [
        Table([tr("Pattern"), tr("Sets"), tr(rules.wording.unit)], list(map(_hit_row, value.hits)), "llr"),
        Table([tr("Not counted"), tr("Sets"), tr(rules.wording.unit), tr("Because of")], dropped, "llrl"),
        Table([tr("Fu for"), tr("Sets"), tr("Fu")], fu_rows, "llr"),
    ]


def payments(transfers: Sequence[Transfer], players: int) -> list[Block]:
    rows = [
        [
            *(tr("Table") if seat is None else seat_name(seat) for seat in (transfer.payer, transfer.payee)),
            shown(transfer.amount),
            tr(transfer.reason.text),
            str(transfer.why),
        ]
        for transfer in transfers
    ]
    net = [f"{seat_name(seat)} {signed(delta)}" for seat, delta in enumerate(deltas(transfers, players)) if delta]
    return [
        Table([tr("Who"), tr("Pays"), tr("Amount"), tr("For"), tr("Working")], rows, "llrll"),
        Text([tr("In all: {changes}", changes=listed(net))] if len(rows) > 1 and net else []),
    ]


def _assumption(word: str) -> str:
    key, _, letter = word.partition(":")
    if key.startswith("+"):
        return tr("{tile} won", tile=draw([BY_NAME[key[1:]]]))
    if key == FLOWERS.name:
        return tr("no flowers")
    if not letter:
        return tr("a self-draw")
    seat = SEAT_LETTERS.index(letter)
    if key == "round":
        return tr("{wind} round", wind=local_name(WIND_NAMES[seat]))
    return tr("{seat} won", seat=seat_name(seat)) if key == "seat" else tr("{seat} discarded", seat=seat_name(seat))


def _assumed(win: Win) -> str:
    if not win.assumed:
        return ""
    words = [word for word in win.assumed if word != "ron"]  # an assumed discarder comes with it, and says it too
    form = "{0}" if is_chinese() else "{0} ({1})"  # the word shows how to say otherwise
    return tr("Assumed: {facts}", facts=tr(", ").join(form.format(_assumption(word), word) for word in words))


def refusal(text: str, error: HandError) -> list[Block]:
    blocks: list[Block] = [Text([tr("Not scored: {reason}", reason=tr(REFUSALS[error.code]))], "bad")]
    if error.column:
        blocks.append(Excerpt(text, error.column))
    message = error.beside_ways_out() if isinstance(error, FallsShort) else error.message
    return [*blocks, Text([message]), *refusal_details(error)]


def refusal_details(error: HandError) -> list[Block]:
    if isinstance(error, FallsShort):
        from scorer.scoring.ways_out import ways_out  # most runs meet no such hand

        rules, value, _, _ = error.attempt
        return [Text([reading(value)]), *_patterns(rules, value._replace(fu_items=())), Text(ways_out(error))]
    if isinstance(error, NeedsTiles):
        rows = [
            [pictured(tiles), gist(outcome), pattern_names(outcome.value.hits) if isinstance(outcome, Scored) else ""]
            for tiles, outcome in error.completions
        ]
        if not rows:
            return [Text([tr("No tiles would complete it, so check the others too.")])]
        return [Table([tr("Add"), tr("Scores"), tr("Patterns")], rows)]
    return []


def losing_readings(scored: Scored) -> list[tuple[Scored, str]]:
    """The other readings, best first, each with why it lost."""
    values = every_value(scored.rules, scored.win)
    others = [paid(scored.rules, value) for value in values if _key(value) != _key(scored.value)]
    return [(other, _why_it_lost(other, scored)) for other in others]


def _key(value: Value) -> object:
    split = value.view.reading
    return split and ([group.tiles for group in split.groups], split.winning, split.place)


def _why_it_lost(other: Scored, best: Scored) -> str:
    if other.value.unmet:
        return tr("needs {needs}", needs=tr("; ").join(tr(need.text) for need in other.value.unmet))
    if shortfall := other.rules.scoring.shortfall(other.value):
        return tr(REFUSALS[shortfall.code])
    if other.points < best.points:
        return tr("{amount} less", amount=shown(best.points - other.points))
    return tr("a tie") if other.value.rank == best.value.rank else tr("the same points, but ranked lower")


def other_readings(scored: Scored) -> list[Block]:
    others = losing_readings(scored)
    if not others:
        return [Text([tr("There is no other reading.")])]
    rows = [
        [reading(other.value), pattern_names(other.value.hits), headline(other), why]
        for other, why in others[:_MOST_READINGS]
    ]
    more = len(others) - len(rows)
    return [
        Table([tr("Other reading"), tr("Patterns"), tr("Scores"), tr("Why it lost")], rows),
        Text([tr("{count} more score no better; --format json lists them.", count=more)] if more else []),
    ]
