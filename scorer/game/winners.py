"""Score the wins of one tile. Its winners sit at one table: they share its facts, and its tiles."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorer.game.events import Line, at
from scorer.game.fields import Fields, Marker, as_own
from scorer.model.errors import HandError, Impossible
from scorer.model.facts import Key
from scorer.model.hand import DEALER, Hand, Said
from scorer.model.phrases import later
from scorer.model.tiles import KIND
from scorer.notation.values import fold
from scorer.notation.vocabulary import DEALS_IN
from scorer.notation.words import FROM, IS_DEALER, IS_SELF_DRAW, ROUND, SEAT, Word
from scorer.rules.refusals import conflict
from scorer.rules.ruleset import RuleSet
from scorer.rules.steps import Claim, Parties, State, Step
from scorer.scoring.checks import as_written, concealed_tiles, own_melds, tile_count
from scorer.scoring.evaluate import Scored, attempt, evaluate, scored_win
from scorer.scoring.tile_checks import check_copies, check_tiles, is_robbed
from scorer.text.language import sentences, tr


class _Winner(NamedTuple):
    line: Line
    claim: Claim


def _parties(wins: Sequence[Scored]) -> Parties:
    discarder = wins[0].win.discarder
    return Parties(tuple(scored.win.seat for scored in wins), () if discarder is None else (discarder,))


class Winners:
    def __init__(self, fields: Fields, state: State, mark: Marker) -> None:
        self._fields, self._state, self._mark = fields, state, mark
        self._rules, self._flow = fields.rules, fields.flow

    def _winner(self, line: Line) -> _Winner:
        seat = self._fields.seat(line.arguments[0])
        hand = self._fields.hand(line)
        facts = hand.words.facts
        if not hand.tiles and not hand.melds and any(fold(said.text) in DEALS_IN for said in hand.words.said[:1]):
            message = later("Whoever stands before `{word}` pays. Start the line with the winner's name.")
            self._mark(line, conflict(tr(message, word=hand.words.said[0].text)))
        hand = as_own(hand, seat)
        if not (hand.tiles or hand.words.states_value):
            example = self._flow.EXAMPLES[0][0].format(line.arguments[0][0], self._fields.seating[seat - 1])
            message = tr("A win needs its tiles or its value, as in `{example}`.", example=example)
            raise HandError("tile-count", sentences(message, self._fields.kong_advice() if hand.melds else ""))
        for said in hand.words:  # `tenhou` and the like
            if dict(said.facts).get(IS_DEALER, seat == DEALER) != (seat == DEALER):
                dealer = self._fields.seating[DEALER]
                raise conflict(tr("{name} deals this hand, so `{word}` cannot be true.", name=dealer, word=said.text))
        discarder = facts[FROM] if FROM in facts else next((m.owner for m in hand.melds if is_robbed(m, hand)), None)
        self_draw = facts.get(IS_SELF_DRAW, self._rules.scoring.ASSUMES_SELF_DRAW)
        if discarder is None and not self_draw:
            check_tiles(self._rules, hand)  # a fault in the tiles is reported first, as for a hand alone
            if hand.words.states_value or tile_count(self._rules, hand) == self._rules.size:
                raise HandError("missing", tr("Say who discarded with `from:NAME`, or add `tsumo`."))
        if self._flow.KONG_LINE:  # the flow is about to pay them
            check_tiles(self._rules, hand)
        return _Winner(line, Claim(seat, hand, discarder))

    def _check_also(self, winner: _Winner, earlier: list[_Winner]) -> None:
        if winner.claim.discarder != earlier[0].claim.discarder:
            message = tr("`also` is for another winner on the same discard, so both lines need the same `from:`.")
            raise conflict(sentences(message, tr("To change the discarder, remove the `also` line first.")))
        if any(other.claim.seat == winner.claim.seat for other in earlier):
            raise conflict(tr("{name} has already won on this discard.", name=winner.line.arguments[0][0]))
        marked = (each.claim.hand.winning for each in [*earlier, winner])
        if len({KIND[tile] for tile in marked if tile is not None}) > 1:
            raise conflict(tr("Winners on one discard win on the same tile. Check the tile after +."))

    def _scored(self, line: Line, rules: RuleSet, hand: Hand) -> Scored:
        try:
            return evaluate(rules, hand)
        except Impossible as fault:
            self._mark(line, fault)
            return scored_win(rules, as_written(rules, hand), hand)

    def won(self, lines: list[Line]) -> tuple[Step[State], list[Scored], list[Line]]:
        """The step, and the wins that stand, each with its line."""
        winners: list[_Winner] = []
        earlier = [Step(self._state)]
        for line in lines:
            with at(line.number, line.text):
                if winners and not self._flow.SEVERAL_WINNERS:
                    raise conflict(tr("A hand has one winner under these rules."))
                if winners and winners[0].claim.discarder is None:
                    raise conflict(tr("`also` must follow a win on a discard."))
                winner = self._winner(line)
                if winners:
                    self._check_also(winner, winners)
                step, hand = self._flow.before_win(earlier[-1].state, winner.claim)
            if step.fault:
                self._mark(line, step.fault)
            earlier.append(step)
            winners.append(_Winner(line, winner.claim._replace(hand=hand)))
        state = earlier[-1].state
        winners.sort(key=lambda each: (each.claim.seat - (each.claim.discarder or 0)) % self._flow.players)
        claims = [winner.claim for winner in winners]
        hands = [claim.hand for claim in claims]
        if len(hands) > 1 and (fault := _contradiction(self._rules, hands)):
            self._mark(lines[-1], fault)
            hands = []  # each line then stands alone
        wins = []
        for winner, facts in zip(winners, self._flow.context(state, claims), strict=True):
            place = SEAT.being(winner.claim.seat) + ROUND.being(self._flow.round(self._state)[0])
            hand = winner.claim.hand.saying([*winner.claim.hand.words, Said("", SEAT, place + facts)])
            rules = self._rules.variant(hand.words.options)
            with at(winner.line.number, winner.line.text):
                scored = (
                    self._scored(winner.line, rules, hand)
                    if len(hands) < 2
                    else attempt(rules, _with_the_table(rules, hand, hands))
                )
                if isinstance(scored, HandError):  # its own fault, or else one of the lines together
                    fault, scored = scored, self._scored(winner.line, rules, hand)
                    if not isinstance(attempt(rules, hand), Impossible):  # which is marked already
                        self._mark(lines[-1], fault)
                wins.append(scored)
        claims = [claim._replace(value=win.value) for claim, win in zip(claims, wins, strict=True)]
        step = self._flow.won(state, claims, [win.transfers for win in wins])
        transfers = [transfer for each in (*earlier, step) for transfer in each.transfers]
        notes = tuple(note for each in (*earlier, step) for note in each.notes)
        wins = wins[: step.winners]
        step = step._replace(transfers=transfers, notes=notes, parties=_parties(wins) if wins else step.parties)
        return step, wins, [winner.line for winner in winners[: step.winners]]


def _table_words(rules: RuleSet, hand: Hand) -> Iterator[tuple[Key, object, Said]]:
    for said in hand.words:
        yield from ((key, value, said) for key, value in said.facts if rules.flow.is_of_the_table(key, value))


def _winning_tile(rules: RuleSet, hands: Sequence[Hand]) -> int | None:
    """The one after a +, or else the first that a hand ends with."""
    marked = [hand.winning for hand in hands if hand.winning is not None]
    return next(iter(marked or [tile for hand in hands for tile in concealed_tiles(rules, hand)[-1:]]), None)


def _with_the_table(rules: RuleSet, hand: Hand, everyone: Sequence[Hand]) -> Hand:
    """The hand, with what the winners' lines say of the table."""
    more = {
        key: Said("", key, ((key, value), *(key.implies if isinstance(key, Word) else ())))
        for other in everyone
        for key, value, _ in _table_words(rules, other)
        if key not in hand.words.facts and rules.flow.takes(key, hand.words.facts)
    }
    tile, tiles = _winning_tile(rules, everyone), list(hand.tiles)
    if hand.winning is None and tile in tiles and concealed_tiles(rules, hand)[-1] != tile:
        tiles.remove(tile)
        hand = hand._replace(tiles=tuple(tiles), winning=tile)
    return hand.saying([*hand.words, *more.values()])


def _contradiction(rules: RuleSet, hands: Sequence[Hand]) -> HandError | None:
    first: dict[Key, tuple[object, Said]] = {}
    for key, value, said in (each for hand in hands for each in _table_words(rules, hand)):
        earlier, by = first.setdefault(key, (value, said))
        if earlier != value:
            message = tr(
                "The winners of one discard share one table, but their lines say `{one}` and `{other}`.",
                one=by.text,
                other=said.text,
            )
            return conflict(message)
    tile = _winning_tile(rules, hands)
    tiled = [hand for hand in hands if concealed_tiles(rules, hand)]
    if tile is None:
        return None
    seen = [tile]
    for hand in tiled:
        own = [*hand.tiles, *([] if hand.winning is None else [hand.winning])]
        if tile not in own or hand.winning not in (None, tile):
            return conflict(tr("Winners on one discard win on the same tile. Check the tile after +."))
        own.remove(tile)
        seen += own + [each for meld in own_melds(hand) for each in meld.tiles]
    seen += [
        each
        for key, (value, _) in first.items()
        if key.role == "visible tiles" and isinstance(value, tuple)
        for each in value
    ]
    try:
        check_copies(tuple(seen))
    except HandError as fault:
        return HandError(fault.code, sentences(tr("The winners' hands are counted together."), fault.message))
    return None
