"""Score the wins of one tile. Its winners sit at one table: they share its facts, and its tiles."""

from collections.abc import Iterator, Sequence

from scorer.game.events import Line, at
from scorer.game.fields import Fields, Marker, as_own
from scorer.model.errors import HandError, Impossible
from scorer.model.facts import Key
from scorer.model.hand import DEALER, Hand, Said
from scorer.model.payments import Transfer
from scorer.model.phrases import later
from scorer.model.tiles import KIND
from scorer.notation.values import fold
from scorer.notation.vocabulary import DEALS_IN
from scorer.notation.words import FROM, IS_DEALER, IS_SELF_DRAW, ROUND, SEAT, Word
from scorer.rules.base import conflict
from scorer.rules.flow import AnyFlow, Claim, Parties, State, Step
from scorer.rules.ruleset import RuleSet
from scorer.scoring import checks
from scorer.scoring.evaluate import Scored, attempt, evaluate, scored_win
from scorer.text.language import sentences, tr


class Winners:
    def __init__(self, fields: Fields, state: State, mark: Marker) -> None:
        self._fields, self._state, self._mark = fields, state, mark
        self._rules, self._flow = fields.rules, fields.flow

    def _claim(self, line: Line) -> Claim:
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
        if facts.get(IS_DEALER, seat == DEALER) != (seat == DEALER):  # `tenhou` and the like
            word = next(said.text for said in hand.words if IS_DEALER in dict(said.facts))
            dealer = self._fields.seating[DEALER]
            raise conflict(tr("{name} deals this hand, so `{word}` cannot be true.", name=dealer, word=word))
        discarder = (
            facts[FROM] if FROM in facts else next((m.owner for m in hand.melds if checks.is_robbed(m, hand)), None)
        )
        self_draw = facts.get(IS_SELF_DRAW, self._rules.scoring.ASSUMES_SELF_DRAW)
        if discarder is None and not self_draw:
            checks.check_tiles(self._rules, hand)  # a fault in the tiles is reported first, as for a hand alone
            if hand.words.states_value or checks.tile_count(self._rules, hand) == self._rules.size:
                raise HandError("missing", tr("Say who discarded with `from:NAME`, or add `tsumo`."))
        if self._flow.KONG_LINE:  # the flow is about to pay them
            checks.check_tiles(self._rules, hand)
        return Claim(seat, hand, discarder)

    def _also(self, line: Line, earlier: list[Claim]) -> Claim:
        if not self._flow.SEVERAL_WINNERS:
            raise conflict(tr("A hand has one winner under these rules."))
        if earlier[0].discarder is None:
            raise conflict(tr("`also` must follow a win on a discard."))
        claim = self._claim(line)
        if claim.discarder != earlier[0].discarder:
            message = tr("`also` is for another winner on the same discard, so both lines need the same `from:`.")
            raise conflict(sentences(message, tr("To change the discarder, remove the `also` line first.")))
        if any(other.seat == claim.seat for other in earlier):
            raise conflict(tr("{name} has already won on this discard.", name=line.arguments[0][0]))
        if len({KIND[each.hand.winning] for each in [*earlier, claim] if each.hand.winning is not None}) > 1:
            raise conflict(tr("Winners on one discard win on the same tile. Check the tile after +."))
        return claim

    def _scored(self, line: Line, hand: Hand, everyone: Sequence[Hand], last: Line) -> Scored:
        """A fault is the line's own, or else one of the lines together, which the `last` is marked for."""
        rules = self._rules.variant(hand.words.options)
        together = attempt(rules, _with_the_table(rules, hand, everyone)) if everyone else None
        if isinstance(together, Scored):
            return together
        try:
            scored = evaluate(rules, hand)
        except Impossible as fault:
            self._mark(line, fault)
            return scored_win(rules, checks.as_written(rules, hand), hand)
        if together:
            self._mark(last, together)
        return scored

    def won(self, lines: list[Line]) -> tuple[Step[State], list[Scored], list[Line]]:
        """The step, and the wins that stand, each with its line."""
        flow, state, line_of = self._flow, self._state, {}
        claims: list[Claim] = []
        transfers: list[Transfer] = []
        notes: tuple[str, ...] = ()
        for line in lines:
            with at(line.number, line.text):
                claim = self._also(line, claims) if claims else self._claim(line)
                step, hand = flow.before_win(state, claim)
            if step.fault:
                self._mark(line, step.fault)
            state, transfers, notes = step.state, [*transfers, *step.transfers], notes + step.notes
            claims.append(Claim(claim.seat, hand, claim.discarder))
            line_of[claim.seat] = line
        everyone = []
        if len(claims) > 1:
            claims.sort(key=lambda claim: (claim.seat - (claim.discarder or 0)) % flow.players)
            everyone = [claim.hand for claim in claims]
            if fault := _contradiction(self._rules, everyone):
                self._mark(lines[-1], fault)
                everyone = []  # each line then stands alone
        wins, valued = [], []
        for claim, hand in zip(claims, at_the_table(flow, state, claims), strict=True):
            line = line_of[claim.seat]
            with at(line.number, line.text):
                scored = self._scored(line, hand, everyone, lines[-1])
            wins.append(scored)
            valued.append(Claim(claim.seat, claim.hand, claim.discarder, scored.value))
        step = flow.won(state, valued, [win.transfers for win in wins])
        wins, parties = wins[: step.winners], step.parties
        if wins:
            discarder = wins[0].win.discarder
            parties = Parties(tuple([each.win.seat for each in wins]), () if discarder is None else (discarder,))
        step = step._replace(transfers=[*transfers, *step.transfers], notes=notes + step.notes, parties=parties)
        return step, wins, [line_of[claim.seat] for claim in claims[: step.winners]]


def at_the_table(flow: AnyFlow, state: State, claims: Sequence[Claim]) -> Iterator[Hand]:
    """Each winner's hand, with what the game supplies: the seat, the round, honba and the like."""
    wind = ROUND.being(flow.round(state)[0])
    for claim, facts in zip(claims, flow.context(state, claims), strict=True):
        yield claim.hand.saying((*claim.hand.words.said, Said("", SEAT, SEAT.being(claim.seat) + wind + facts)))


def _table_words(rules: RuleSet, hand: Hand) -> Iterator[tuple[Key, object, Said]]:
    for said in hand.words:
        yield from ((key, value, said) for key, value in said.facts if rules.flow.is_of_the_table(key, value))


def _winning_tile(rules: RuleSet, hands: Sequence[Hand]) -> int | None:
    """The one after a +, or else the first that a hand ends with."""
    marked = [hand.winning for hand in hands if hand.winning is not None]
    return next(iter(marked or [tile for hand in hands for tile in checks.concealed_tiles(rules, hand)[-1:]]), None)


def _with_the_table(rules: RuleSet, hand: Hand, everyone: Sequence[Hand]) -> Hand:
    """The hand, with what the winners' lines say of the table."""
    more = {
        key: Said("", key, ((key, value), *(key.implies if isinstance(key, Word) else ())))
        for other in everyone
        for key, value, _ in _table_words(rules, other)
        if key not in hand.words.facts and rules.flow.takes(key, hand.words.facts)
    }
    tile, tiles = _winning_tile(rules, everyone), list(hand.tiles)
    if hand.winning is None and tile in tiles and checks.concealed_tiles(rules, hand)[-1] != tile:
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
    if tile is None:
        return None
    seen = [tile]
    for hand in (hand for hand in hands if checks.concealed_tiles(rules, hand)):
        own = [*hand.tiles, *([] if hand.winning is None else [hand.winning])]
        if tile not in own or hand.winning not in (None, tile):
            return conflict(tr("Winners on one discard win on the same tile. Check the tile after +."))
        own.remove(tile)
        seen += own + [each for meld in checks.own_melds(hand) for each in meld.tiles]
    for key, (value, _) in first.items():
        if key.role == "visible tiles" and isinstance(value, tuple):
            seen += value
    try:
        checks.check_copies(tuple(seen))
    except HandError as fault:
        return HandError(fault.code, sentences(tr("The winners' hands are counted together."), fault.message))
    return None
