"""Replay a game file. What follows from each line is up to the rule set's flow."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from lark import Token

from scorer.amounts import Amount, shown, tidy
from scorer.errors import HandError
from scorer.game.events import KEYWORDS, Event, at, events, no_header
from scorer.game.header import read_players, read_rules
from scorer.hand import DEALER, Hand, Said
from scorer.notation.parser import split_field
from scorer.notation.values import SEAT, player_key
from scorer.notation.vocabulary import nearest
from scorer.rules.base import Rules
from scorer.rules.declarations import Transfer
from scorer.rules.flow import Claim, NoWin, State, Step
from scorer.rules.refusals import conflict
from scorer.scoring.checks import HAND_SIZE, agreed_facts, check_feeders, states_value, tile_count
from scorer.scoring.evaluate import Scored, evaluate
from scorer.scoring.reader import with_line_options
from scorer.scoring.tile_checks import check_tiles, is_robbed
from scorer.text.display import seated
from scorer.text.language import listed, sentences, tr
from scorer.tiles import KIND


class Played(NamedTuple):
    """A hand or a correction. Its transfers and wins are by seat, as `before` seats the players."""

    event: Event
    before: State
    after: State
    transfers: list[Transfer]
    wins: list[Scored]
    notes: tuple[str, ...]
    lines: int  # more than 1 with `also`


class _Winner(NamedTuple):
    event: Event
    hand: Hand
    claim: Claim
    discarder: int | None


class Game:
    def __init__(self, rules: Rules, players: tuple[str, ...]) -> None:
        self.rules = rules
        self.players = players
        self.flow = rules.FLOW(rules)
        self.state = self.flow.start()
        self.history: list[Played] = []
        words = rules.vocabulary_with(self.flow.WORDS)
        self._vocabularies = [words.with_players(players[n:] + players[:n]) for n in range(len(players))]

    def seating(self, state: State) -> tuple[str, ...]:
        return self.players[state.dealer :] + self.players[: state.dealer]

    def spellings(self) -> dict[str, str | None]:
        """What is worth offering for a line, each with the word that it spells."""
        words = self._vocabularies[0]
        taken = self.flow.SUPPLIED | self.rules.options.keys()
        return {each: name for each in words.spellings() if (name := words.name_of(each)) not in taken}

    def takes_names(self, key: str) -> bool:
        name = self._vocabularies[0].name_of(key.rstrip(":") + ":")
        words = (*self.rules.words, *self.flow.WORDS)
        return any(word.name == name and word.value and word.value.example.startswith(SEAT.example) for word in words)

    def play(self, lines: list[Event]) -> None:
        """One line, with any `also` lines that follow it."""
        event, before = lines[0], self.state
        wins: list[Scored] = []
        with seated(self.seating(before)), at(lines[-1].number, lines[-1].text):
            with at(event.number, event.text):
                self._check_place(event)
            if event.kind == "win":
                step, wins = self._won(lines)
            elif event.kind == "adjust":
                step = Step(self.flow.adjusted(before, self._adjustments(event)), [])
            elif event.kind == "end":
                step = Step(before._replace(finished=True), [])
            else:
                step = self.flow.not_won(before, self._ending(event))
        self.history.append(Played(event, before, step.state, step.transfers, wins, step.notes, len(lines)))
        self.state = self.flow.closed(step.state) if step.state.finished else step.state

    def _check_place(self, event: Event) -> None:
        if self.state.finished:
            raise conflict(tr("The game is over. Start a new file, or take back the last line with `undo`."))
        if event.kind in ("game", "players"):
            raise conflict(tr("A file has one `game` line and one `players` line, at its top."))
        if event.kind == "also":
            raise conflict(tr("`also` must follow a win on a discard."))

    def _seat(self, name: Token, text: str | None = None) -> int:
        seats = [player_key(player) for player in self.seating(self.state)]
        key = player_key(text or name)
        if key in seats:
            return seats.index(key)
        message = tr("`{name}` is not one of the players: {names}.", name=text or name, names=listed(self.players))
        hint = nearest(text or name, self.players)
        if not name.start_pos and not hint:
            hint = sentences(nearest(key, KEYWORDS), tr("A win starts with the winner's name, and a note with #."))
        raise HandError("unknown-word", sentences(message, hint), (name.start_pos or 0) + 1)

    def _hand(self, event: Event) -> tuple[Hand, dict[str, Any]]:
        vocabulary = self._vocabularies[self.state.dealer]
        for word in (*event.hand.rules, *event.hand.each_word()):
            name, column = vocabulary.name_of(word), (word.start_pos or 0) + 1
            if name in self.flow.SUPPLIED:
                raise HandError(
                    "conflict", tr("The game keeps track of `{word}` itself. Take it out.", word=word), column
                )
            if word.type == "RULES" or name in self.flow.GAME_OPTIONS - {event.kind}:
                message = tr("`{word}` holds for the whole game. Put it on the `game` line.", word=word)
                raise HandError("conflict", message, column)
        try:
            hand = vocabulary.hand(event.hand)
        except HandError as fault:
            raise self._about_names(event, fault) from None
        return hand, agreed_facts(hand.words)

    def _about_names(self, event: Event, fault: HandError) -> HandError:
        """A better message where a name stands alone (`ron Ann`), or a word lacks its name (`from`)."""
        word = next((word for word in event.hand.each_word() if (word.start_pos or 0) + 1 == fault.column), "")
        if player_key(word) in map(player_key, self.players):
            message = tr("A name goes after a word, as in `from:{name}`. A list of names has no spaces.", name=word)
        elif self.takes_names(word) and not split_field(word)[1]:
            message = self._needs_name(word)
        else:
            return fault
        return HandError(fault.code, message, fault.column)

    def _needs_name(self, word: str) -> str:
        return tr("`{word}` needs a name here, as in `{word}:{name}`.", word=word, name=self.players[0])

    def _winner(self, event: Event) -> _Winner:
        seat = self._seat(event.arguments[0])
        hand, facts = self._hand(event)
        hand = hand._replace(melds=tuple(m._replace(owner=None) if m.owner == seat else m for m in hand.melds))
        if not (hand.tiles or states_value(self.rules, facts)):
            example = self.flow.EXAMPLES[0][0].format(event.arguments[0], self.seating(self.state)[seat - 1])
            raise HandError("tile-count", tr("A win needs its tiles or its value, as in `{example}`.", example=example))
        for said in hand.words:  # `tenhou` and the like
            if dict(said.facts).get("dealer", seat == DEALER) != (seat == DEALER):
                dealer = self.players[self.state.dealer]
                raise conflict(tr("{name} deals this hand, so `{word}` cannot be true.", name=dealer, word=said.text))
        discarder = facts.get("from", next((meld.owner for meld in hand.melds if is_robbed(meld, hand, facts)), None))
        if discarder is None and not facts.get("self-draw", self.rules.ASSUMES_SELF_DRAW):
            check_tiles(self.rules, hand, facts)  # a fault in the tiles is reported first, as for a hand alone
            if states_value(self.rules, facts) or tile_count(self.rules, hand) == HAND_SIZE:
                raise HandError("missing", tr("Say who discarded with `from:NAME`, or add `tsumo`."))
        return _Winner(event, hand, Claim(seat, facts), discarder)

    def _check_also(self, winner: _Winner, earlier: list[_Winner]) -> None:
        if winner.discarder != earlier[0].discarder:
            raise conflict(tr("`also` is for another winner on the same discard, so both lines need the same `from:`."))
        if any(other.claim.seat == winner.claim.seat for other in earlier):
            raise conflict(tr("{name} has already won on this discard.", name=winner.event.arguments[0]))
        if len({KIND[each.hand.winning] for each in [*earlier, winner] if each.hand.winning is not None}) > 1:
            raise conflict(tr("Winners on one discard win on the same tile. Check the tile after +."))

    def _won(self, lines: list[Event]) -> tuple[Step, list[Scored]]:
        winners: list[_Winner] = []
        for event in lines:
            with at(event.number, event.text):
                if winners and not self.flow.SEVERAL_WINNERS:
                    raise conflict(tr("A hand has one winner under these rules."))
                if winners and winners[0].discarder is None:
                    raise conflict(tr("`also` must follow a win on a discard."))
                winner = self._winner(event)
                if winners:
                    self._check_also(winner, winners)
            winners.append(winner)
        winners.sort(key=lambda each: (each.claim.seat - (each.discarder or 0)) % len(self.players))
        claims = [winner.claim for winner in winners]
        wins = []
        for (event, hand, (seat, _), _), facts in zip(winners, self.flow.supplied(self.state, claims), strict=True):
            seating = (("seat", seat), ("dealer", seat == DEALER), ("round", self.flow.round(self.state)[0]))
            with at(event.number, event.text):
                words = (*hand.words, Said(str(event.arguments[0]), "seat", seating + facts))
                wins.append(evaluate(with_line_options(self.rules, words), hand._replace(words=words)))
        step = self.flow.won(self.state, claims, [win.transfers for win in wins])
        return step, wins[: step.winners]

    def _ending(self, event: Event) -> NoWin:
        hand, facts = self._hand(event)
        for said in hand.words:
            if said.facts[0][0] not in self.flow.NO_WIN_FACTS:
                if not split_field(said.text)[1] and self.takes_names(said.text):
                    raise conflict(self._needs_name(said.text))
                raise conflict(tr("`{word}` does not belong on a `{line}` line.", word=said.text, line=event.kind))
        if hand.tiles or hand.winning is not None or any(meld.owner is None for meld in hand.melds):
            raise conflict(tr("A draw lists no tiles, only kongs with their owners, as in NAME:(1111p)."))
        check_tiles(self.rules, hand, facts)
        check_feeders(hand.melds)
        if event.kind == "abort":
            return NoWin(event.kind, facts, reason=event.arguments[0].lower())
        return NoWin(event.kind, facts, tuple(sorted(set(map(self._seat, event.arguments)))), hand.melds)

    def _adjustments(self, event: Event) -> list[Amount]:
        by_seat: list[Amount] = [0] * len(self.players)
        for field in event.arguments:
            name, amount = split_field(field)
            by_seat[self._seat(field, name)] += tidy(Decimal(amount))
        if sum(by_seat):
            raise conflict(
                tr("A correction must add up to zero, but this one comes to {total}.", total=shown(sum(by_seat)))
            )
        return by_seat


def _header_line(lines: Iterator[Event], kind: str) -> Event:
    event = next(lines, None)
    if event is None or event.kind != kind:
        raise no_header(event.number, event.text) if event else no_header(1, "")
    return event


def replay(text: str, folder: str = "") -> Game:
    """Raises `GameError` at the first line that cannot be true."""
    lines = events(text)
    event = _header_line(lines, "game")
    with at(event.number, event.text):
        rules = read_rules(event, folder)
    event = _header_line(lines, "players")
    with at(event.number, event.text):
        game = Game(rules, read_players(event, rules))
    group: list[Event] = []
    try:
        for event in lines:
            if group and not (event.kind == "also" and group[0].kind == "win"):
                group, whole = [], group
                game.play(whole)
            group.append(event)
    finally:
        # Also when a later line cannot be parsed, so that the earliest fault is the one reported.
        if group:
            game.play(group)
    return game
