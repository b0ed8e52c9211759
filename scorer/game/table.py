"""A game, a line at a time. What follows from each line is up to the rule set's flow."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from scorer.amounts import Amount, shown, tidy
from scorer.doubts import doubt, tolerated
from scorer.errors import HandError
from scorer.game.discard import contradiction, with_the_table
from scorer.game.events import ALSO, BY_A_KONG, BY_A_PLAYER, GAME, PLAYERS, WIN, Line, at
from scorer.game.header import KEYWORDS
from scorer.hand import DEALER, Hand, Said
from scorer.notation.parser import Field, split_field
from scorer.notation.values import fold, player_key, seat_of, seats_of
from scorer.notation.vocabulary import DEALS_IN, nearest
from scorer.notation.words import FROM, IS_DEALER, IS_SELF_DRAW, ROUND, SEAT
from scorer.rules.flow import Claim, Event, LineKind, Parties, State, Step
from scorer.rules.payments import Transfer
from scorer.rules.refusals import conflict, not_played
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import agreed_facts, check_feeders, tile_count
from scorer.scoring.claims import check_kong_owners, check_words
from scorer.scoring.evaluate import Scored, attempt, evaluate
from scorer.scoring.ready import worth_when_ready
from scorer.scoring.tile_checks import check_tiles, is_robbed
from scorer.text.display import seated
from scorer.text.language import listed, sentences, tr, using
from scorer.tiles import KIND


class Played(NamedTuple):
    """What a line did. Its transfers and wins are by seat, as `before` seats the players."""

    line: Line
    kind: LineKind
    before: State
    after: State
    transfers: Sequence[Transfer]
    wins: list[Scored]
    notes: tuple[str, ...]
    lines: int  # more than 1 with `also`
    parties: Parties
    win_lines: Sequence[Line]  # one for each of `wins`


class _Winner(NamedTuple):
    line: Line
    claim: Claim


def _as_own(hand: Hand, seat: int) -> Hand:
    """In a player's own hand, `NAME:(1111p)` with their name is one of its melds."""
    return hand._replace(melds=tuple(meld._replace(owner=None) if meld.owner == seat else meld for meld in hand.melds))


def _parties(wins: Sequence[Scored]) -> Parties:
    discarder = wins[0].win.discarder
    return Parties(tuple(scored.win.seat for scored in wins), () if discarder is None else (discarder,))


class Game:
    def __init__(self, rules: RuleSet, players: tuple[str, ...], first_new: int | None = None) -> None:
        """Lines before `first_new` were stored, so a newer check only notes them."""
        self._first_new = first_new
        self._doubts: list[str] = []
        self.rules = rules
        self.players = players
        self.flow = rules.flow.for_table_of(len(players))
        self.state: State = self.flow.start()
        self.history: list[Played] = []
        self.deals: list[list[Played]] = []  # the same less corrections, and together where a deal takes several steps
        self.read_as: dict[int, tuple[str, ...]] = {}  # the notation of each spoken line, by its number
        self.deal_is_over = True
        # A keyword of other rules is read as a win, whose check then says that these rules lack it.
        self.kinds = dict.fromkeys(KEYWORDS, WIN) | {
            keyword: kind
            for kind in (GAME, PLAYERS, ALSO, *self.flow.LINES)
            for keyword in (kind.keyword, *kind.aliases.split())
            if keyword not in map(player_key, players)
        }
        self.kinds[BY_A_PLAYER] = self.flow.PLAYER_LINE or WIN
        if self.flow.KONG_LINE:
            self.kinds[BY_A_KONG] = self.flow.KONG_LINE
        self.words = rules.vocabulary_with(self.flow.WORDS)
        self._vocabularies = [self.words.with_players(players[n:] + players[:n]) for n in range(len(players))]

    def seating(self, state: State) -> tuple[str, ...]:
        return self.players[state.dealer :] + self.players[: state.dealer]

    def takes_names(self, key: str) -> bool:
        word = self.words.word_of(key.rstrip(":") + ":")
        return bool(word and word.kind and word.kind.names_players)

    def reads(self, line: Line) -> bool:
        """Whether the line is notation. It may still be untrue."""
        try:
            hand = self._vocabularies[0].hand(line.hand)
            if line.kind.shape in ("win", "named_hand", "one_name", "names") and not line.kind.choices:
                for field in line.arguments:
                    self._seat(field)
        except HandError:
            return False
        if line.kind.choices:
            return line.arguments[0][0].lower() in line.kind.choices
        return line.kind not in (WIN, ALSO) or not self.rules.lacks_value(hand)

    def play(self, lines: list[Line]) -> None:
        """One line, with any `also` lines that follow it."""
        line, before = lines[0], self.state
        self._doubts = []
        with seated(self.seating(before)), self._at(lines[-1]):
            with self._at(line):
                self._check_place(line)
            step, wins = self._won(lines) if line.kind is WIN else (self.flow.step(before, self._event(line)), [])
        played = Played(
            line,
            step.instead or line.kind,
            before,
            step.state,
            step.transfers,
            wins,
            (*self._doubts, *step.notes),
            len(lines),
            _parties(wins) if wins else step.parties,
            [each for win in wins for each in lines if self._is_line_of(each, before, win)],
        )
        self.history.append(played)
        if line.kind.is_play:
            self.deals += [[]] * self.deal_is_over
            self.deals[-1].append(played)
            self.deal_is_over = step.ends_deal
        self.state = self.flow.closed(step.state) if step.state.finished else step.state

    def _is_line_of(self, line: Line, before: State, win: Scored) -> bool:
        return seat_of(line.arguments[0][0], seats_of(self.seating(before))) == win.win.seat

    @contextmanager
    def _at(self, line: Line) -> Iterator[None]:
        is_new = self._first_new is not None and line.number >= self._first_new
        with at(line.number, line.text), using(tolerated, None if is_new else self._doubts):
            yield

    def _check_place(self, line: Line) -> None:
        if self.state.finished:
            raise conflict(tr("The game is over. Start a new file, or take back the last line with `undo`."))
        if line.kind in (GAME, PLAYERS):
            raise conflict(tr("A file has one `game` line and one `players` line, at its top."))
        if line.kind is ALSO:
            raise conflict(tr("`also` must follow a win on a discard."))
        if line.kind is WIN and (keyword := line.arguments[0][0].lower()) in KEYWORDS:
            raise not_played(keyword)

    def _seat(self, field: Field) -> int:
        name, start = field
        with suppress(KeyError):
            return seat_of(name, seats_of(self.seating(self.state)))
        message = tr("`{name}` is not one of the players: {names}.", name=name, names=listed(self.players))
        hint = nearest(name, self.players)
        if not start and not hint:
            advice = tr("A win starts with the winner's name, and a note with #.")
            hint = sentences(nearest(player_key(name), KEYWORDS), advice)
        raise HandError("unknown-word", sentences(message, hint), start + 1)

    def _hand(self, line: Line) -> Hand:
        for_the_game = [option.word for option in self.flow.GAME_OPTIONS if option.word not in line.kind.words]
        vocabulary = self._vocabularies[self.state.dealer]
        for text, start in (*line.hand.rules, *vocabulary.fields(line.hand.words)):
            word = self.words.word_of(text)
            if word in self.flow.SUPPLIED:
                message = tr("The game keeps track of `{word}` itself. Take it out.", word=text)
                raise HandError("conflict", message, start + 1)
            if word in for_the_game or (text, start) in line.hand.rules:
                message = tr("`{word}` holds for the whole game. Put it on the `game` line.", word=text)
                raise HandError("conflict", message, start + 1)
        try:
            hand = vocabulary.hand(line.hand)
        except HandError as fault:
            raise self._about_names(line, fault) from None
        agreed_facts(hand.words)
        return hand

    def _about_names(self, line: Line, fault: HandError) -> HandError:
        """A better message where a name stands alone (`ron Ann`), or a word lacks its name (`from`)."""
        word = next((word for word, start in line.hand.each_word() if start + 1 == fault.column), "")
        if player_key(word) in map(player_key, self.players):
            message = tr("A name goes after a word, as in `from:{name}`. A list of names has no spaces.", name=word)
        elif self.takes_names(word) and not split_field(word)[1]:
            message = self._needs_name(word)
        else:
            return fault
        return HandError(fault.code, message, fault.column)

    def _needs_name(self, word: str) -> str:
        return tr("`{word}` needs a name here, as in `{word}:{name}`.", word=word, name=self.players[0])

    def _winner(self, line: Line) -> _Winner:
        seat = self._seat(line.arguments[0])
        hand = self._hand(line)
        facts = hand.words.facts
        if not hand.tiles and not hand.melds and any(fold(said.text) in DEALS_IN for said in hand.words.said[:1]):
            doubt(
                conflict(
                    tr(
                        "Whoever stands before `{word}` pays. Start the line with the winner's name.",
                        word=hand.words.said[0].text,
                    )
                )
            )
        hand = _as_own(hand, seat)
        if not (hand.tiles or hand.words.states_value):
            example = self.flow.EXAMPLES[0][0].format(line.arguments[0][0], self.seating(self.state)[seat - 1])
            message = tr("A win needs its tiles or its value, as in `{example}`.", example=example)
            raise HandError("tile-count", sentences(message, self._kong_advice() if hand.melds else ""))
        for said in hand.words:  # `tenhou` and the like
            if dict(said.facts).get(IS_DEALER, seat == DEALER) != (seat == DEALER):
                dealer = self.players[self.state.dealer]
                raise conflict(tr("{name} deals this hand, so `{word}` cannot be true.", name=dealer, word=said.text))
        discarder = facts[FROM] if FROM in facts else next((m.owner for m in hand.melds if is_robbed(m, hand)), None)
        self_draw = facts.get(IS_SELF_DRAW, self.rules.scoring.ASSUMES_SELF_DRAW)
        if discarder is None and not self_draw:
            check_tiles(self.rules, hand)  # a fault in the tiles is reported first, as for a hand alone
            if hand.words.states_value or tile_count(self.rules, hand) == self.rules.size:
                raise HandError("missing", tr("Say who discarded with `from:NAME`, or add `tsumo`."))
        if self.flow.KONG_LINE:  # the flow is about to pay them
            check_tiles(self.rules, hand)
        return _Winner(line, Claim(seat, hand, discarder))

    def _kong_advice(self) -> str:
        return tr(self.flow.KONG_LINE.advice) if self.flow.KONG_LINE else ""

    def _check_also(self, winner: _Winner, earlier: list[_Winner]) -> None:
        if winner.claim.discarder != earlier[0].claim.discarder:
            raise conflict(tr("`also` is for another winner on the same discard, so both lines need the same `from:`."))
        if any(other.claim.seat == winner.claim.seat for other in earlier):
            raise conflict(tr("{name} has already won on this discard.", name=winner.line.arguments[0][0]))
        marked = (each.claim.hand.winning for each in [*earlier, winner])
        if len({KIND[tile] for tile in marked if tile is not None}) > 1:
            raise conflict(tr("Winners on one discard win on the same tile. Check the tile after +."))

    def _won(self, lines: list[Line]) -> tuple[Step[State], list[Scored]]:
        winners: list[_Winner] = []
        earlier = [Step(self.state)]
        for line in lines:
            with self._at(line):
                if winners and not self.flow.SEVERAL_WINNERS:
                    raise conflict(tr("A hand has one winner under these rules."))
                if winners and winners[0].claim.discarder is None:
                    raise conflict(tr("`also` must follow a win on a discard."))
                winner = self._winner(line)
                if winners:
                    self._check_also(winner, winners)
                step, hand = self.flow.before_win(earlier[-1].state, winner.claim)
            earlier.append(step)
            winners.append(_Winner(line, winner.claim._replace(hand=hand)))
        state = earlier[-1].state
        winners.sort(key=lambda each: (each.claim.seat - (each.claim.discarder or 0)) % len(self.players))
        claims = [winner.claim for winner in winners]
        hands = [claim.hand for claim in claims]
        if len(hands) > 1 and (fault := contradiction(self.rules, hands)):
            doubt(fault)
            hands = []  # each line of an old game then stands alone
        wins, shared_faults = [], []
        for winner, facts in zip(winners, self.flow.context(state, claims), strict=True):
            place = SEAT.being(winner.claim.seat) + ROUND.being(self.flow.round(self.state)[0])
            hand = winner.claim.hand.saying([*winner.claim.hand.words, Said("", SEAT, place + facts)])
            rules = self.rules.variant(hand.words.options)
            with self._at(winner.line):
                scored = evaluate(rules, hand) if len(hands) < 2 else attempt(rules, with_the_table(rules, hand, hands))
                if isinstance(scored, HandError):  # its own fault, or else one of the lines together
                    fault, scored = scored, evaluate(rules, hand)
                    shared_faults.append(fault)
                wins.append(scored)
        for fault in shared_faults:
            doubt(fault)
        step = self.flow.won(state, claims, [win.transfers for win in wins])
        transfers = [transfer for each in (*earlier, step) for transfer in each.transfers]
        notes = tuple(note for each in (*earlier, step) for note in each.notes)
        return step._replace(transfers=transfers, notes=notes), wins[: step.winners]

    def _event(self, line: Line) -> Event:
        kind, hand = line.kind, self._hand(line)
        for said in hand.words:
            if said.word not in kind.words and not (kind.shape == "named_hand" and said.word.role == "value"):
                if not split_field(said.text)[1] and self.takes_names(said.text):
                    raise conflict(self._needs_name(said.text))
                raise conflict(tr("`{word}` does not belong on a `{line}` line.", word=said.text, line=kind.keyword))
        if kind.shape in ("win", "kongs"):
            self._check_kongs_alone(kind, hand)
        event = Event(kind, hand, partial(worth_when_ready, self.rules))
        if kind.shape == "amounts":
            return event._replace(amounts=self._amounts(line))
        if kind.shape == "payment":
            name, (points, _) = line.arguments
            return event._replace(seats=(self._seat(name),), points=tidy(Decimal(points.rstrip("分点點"))))
        if kind.shape == "named_hand":
            seat = self._seat(line.arguments[0])
            check_tiles(self.rules, hand)
            return event._replace(hand=_as_own(hand, seat), seats=(seat,))
        event = event._replace(choice=line.arguments[0][0].lower() if kind.choices else "")
        if not kind.choices:
            event = event._replace(seats=tuple(sorted(set(map(self._seat, line.arguments)))))
        elif event.choice not in kind.choices:
            message = tr("`{line}` takes one of: {kinds}.", line=kind.keyword, kinds=listed(kind.choices))
            raise HandError("unknown-word", message)
        if not self.flow.allows(kind.keyword):
            raise not_played(kind.keyword)
        return event

    def _check_kongs_alone(self, kind: LineKind, hand: Hand) -> None:
        has_more = hand.tiles or hand.winning is not None or any(meld.owner is None for meld in hand.melds)
        if kind.shape == "kongs" and (has_more or not hand.melds):
            raise conflict(self._kong_advice())
        if has_more:
            raise conflict(tr("A draw lists no tiles, only kongs with their owners, as in NAME:(1111p)."))
        check_tiles(self.rules, hand)
        check_feeders(hand.melds)
        check_kong_owners(self.rules, hand)
        check_words(hand)
        if hand.melds and not self.rules.scoring.PAYS_KONGS:
            raise conflict(tr("Kongs are not paid under these rules."))

    def _amounts(self, line: Line) -> list[Amount]:
        by_seat: list[Amount] = [0] * len(self.players)
        for text, start in line.arguments:
            name, amount = split_field(text)
            by_seat[self._seat((name, start))] += tidy(Decimal(amount))
        if (total := sum(by_seat)) and line.kind.is_play:
            raise conflict(tr("A hand's changes must add up to zero, but these come to {total}.", total=shown(total)))
        if total:
            raise conflict(tr("A correction must add up to zero, but this one comes to {total}.", total=shown(total)))
        return by_seat
