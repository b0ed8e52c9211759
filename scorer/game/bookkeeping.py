"""The lines that are no part of play, and mean the same under all rules: corrections, tallies, money, substitutes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scorer.game.events import Line
from scorer.game.fields import Fields, amount_of, points_of
from scorer.game.header import check_name, likely_slips
from scorer.model.amounts import Amount, shown, tidy
from scorer.model.errors import HandError
from scorer.model.facts import Facts
from scorer.model.hand import SEAT_LETTERS, Said, Words
from scorer.model.phrases import later
from scorer.notation.characters import with_joiners
from scorer.notation.parser import split_field
from scorer.notation.values import player_key, seats_of, stored_name
from scorer.notation.vocabulary import Vocabulary
from scorer.notation.words import AnyWord
from scorer.rules.base import conflict
from scorer.rules.flow import Parties, State, Step, added, loses
from scorer.rules.lines import ADJUST, DEAL, FINAL, NET, OWN_FEE, PAID, PENALTY, REPLACE, RESUME
from scorer.scoring.checks import agreed_facts
from scorer.text.language import listed, sentences, tr

LENT = REPLACE._replace(title=later("Seat lent"))
_THE_POT = ("table", "台费", "台費", "檯費", "桌上", "場代")


class Bookkeeper:
    """A method for each keyword. `players` grows by a substitute."""

    def __init__(self, fields: Fields, state: State, line: Line) -> None:
        self._fields, self._flow, self._state, self._line = fields, fields.flow, state, line
        self.players = fields.players

    def step(self) -> Step[State]:
        steps = {
            ADJUST: self._adjust,
            PENALTY: self._penalty,
            RESUME: self._resume,
            FINAL: self._final,
            REPLACE: self._replace,
            PAID: self._paid,
            OWN_FEE: self._fee,
            NET: self._net,
        }
        return steps[self._line.kind]()

    def _named(self, amounts: Mapping[int, Amount]) -> Parties:
        names = [self.players[player] for player in amounts]
        return Parties(others=tuple(self._fields.seating.index(name) for name in names if name in self._fields.seating))

    def _changes(self) -> dict[int, Amount]:
        changes: dict[int, Amount] = {}
        for name, amount in map(amount_of, self._line.arguments):
            if amount <= 0 and self._line.kind in (PENALTY, OWN_FEE):
                raise conflict(tr(self._line.kind.advice))
            player = self._fields.player(name)
            changes[player] = changes.get(player, 0) + amount
        return changes

    def _adjust(self) -> Step[State]:
        changes = self._changes()
        if total := sum(changes.values()):
            raise conflict(tr("A correction must add up to zero, but this one comes to {total}.", total=shown(total)))
        return Step(self._flow.corrected(replace(self._state, scores=added(self._state.scores, changes.items()))))

    def _penalty(self) -> Step[State]:
        changes = self._changes()
        notes = tuple(loses(self.players[player], amount) for player, amount in changes.items())
        return Step(self._state.penalised(changes), notes=notes, parties=self._named(changes))

    def _with_money(self, changes: Mapping[int, Amount], notes: Sequence[str]) -> Step[State]:
        state = replace(self._state, money=(*self._state.money, *changes.items()))
        return Step(state, notes=tuple(notes), parties=self._named(changes))

    def _paid(self) -> Step[State]:
        giver, taker, (text, _) = self._line.arguments
        payer, amount = self._fields.player(giver), points_of(text)
        told = {"payer": self.players[payer], "amount": shown(amount)}
        if taker[0].lower() in _THE_POT and player_key(taker[0]) not in seats_of(self.players):
            return self._with_money({payer: amount}, [tr("{payer} has put {amount} in the pot.", **told)])
        if (payee := self._fields.player(taker)) == payer:
            raise conflict(tr(PAID.advice))
        note = tr("{payer} has paid {payee} {amount}.", payee=self.players[payee], **told)
        return self._with_money({payer: amount, payee: -amount}, [note])

    def _fee(self) -> Step[State]:
        fees = self._changes()
        message = later("{name} owes the pot {amount}.")
        notes = [tr(message, name=self.players[player], amount=shown(fee)) for player, fee in fees.items()]
        return self._with_money({player: -fee for player, fee in fees.items()}, notes)

    def _net(self) -> Step[State]:
        results = self._changes()
        if replace(self._state, money=(), lent=()) != self._flow.start():
            raise conflict(tr("`net` is for a game of which only the results are known. This one has other lines."))
        if len(results) < len(self._line.arguments):
            raise conflict(tr(NET.advice))
        if total := sum(results.values()):
            raise conflict(tr("The results must add up to zero, but these come to {total}.", total=shown(total)))
        if lacking := [name for player, name in enumerate(self.players) if player not in results]:
            raise HandError("missing", tr("`net` needs every result. Add that of {names}.", names=listed(lacking)))
        return Step(replace(self._state, net=tuple(results[player] for player in sorted(results)), finished=True))

    def _tally(self, allowed: Sequence[AnyWord]) -> tuple[dict[int, Amount], Facts]:
        """The scores by player, and the words. In `honba:1` a player of that name comes first."""
        vocabulary = Vocabulary(self._fields.rules.name, allowed, lambda _: ())
        names, scores = seats_of((*self.players, *self._fields.guests)), {}
        words: list[Said] = []
        for text, start in (*self._line.arguments, *self._line.hand.each_word()):
            key = split_field(text)[0]
            is_a_player = player_key(key) in names and (text, start) in self._line.arguments
            if not is_a_player and vocabulary.word_of(text):
                words += vocabulary.words([(text, start)])
            elif not is_a_player and self._fields.words.word_of(text):
                raise conflict(tr("`{word}` does not belong on a `{line}` line.", word=text, line=self._line.kind))
            elif (player := self._fields.player((key, start))) in scores:
                raise conflict(tr("`{key}` is given twice. Take one out.", key=key))
            elif not is_a_player:
                raise HandError("syntax", tr(self._line.kind.advice), start + 1)
            else:
                scores[player] = amount_of((text, start))[1]
        return scores, agreed_facts(Words(words))

    def _with_scores(self, state: State, scores: Mapping[int, Amount]) -> State:
        flow = self._flow
        state = replace(state, scores=tuple(scores.get(player, old) for player, old in enumerate(state.scores)))
        # The two differ only after points were paid to nobody.
        at_the_start = flow.starting_score() * len(self.players)
        wanted = at_the_start, sum(self._state.scores) + flow.on_the_table(self._state)
        total = tidy(sum(state.scores)) + flow.on_the_table(state)
        if total not in wanted:
            message = tr(
                "These come to {total}, but the game has {wanted} in all. Check each for the difference of {gap}.",
                total=shown(total),
                wanted=shown(at_the_start),
                gap=shown(max(total - at_the_start, at_the_start - total)),
            )
            hints = (tr("Any on the table go in `{word}:`.", word=word) for word in flow.AT_STAKE)
            raise conflict(sentences(message, *(hints if total < at_the_start else ())))
        return state

    def _resume(self) -> Step[State]:
        flow, state = self._flow, self._state
        scores, facts = self._tally((DEAL, *flow.COUNTED))
        if deal := facts[DEAL]:
            wind, number = deal
            passes = wind * flow.players + number - 1
            if number > flow.players or passes >= (flow.length() or flow.WINDS * flow.players):
                raise conflict(tr("This game has no round `{round}`.", round=SEAT_LETTERS[wind] + str(number)))
            state = flow.moved_to(state, passes)
        state = flow.recounted(state, {word: facts[word] for word in flow.COUNTED if word in facts})
        return Step(flow.corrected(self._with_scores(state, scores)))

    def _final(self) -> Step[State]:
        flow = self._flow
        scores, facts = self._tally(flow.AT_STAKE)
        if lacking := [name for player, name in enumerate(self.players) if player not in scores]:
            raise HandError("missing", tr("`final` needs every score. Add that of {names}.", names=listed(lacking)))
        state = flow.recounted(self._state, {word: facts[word] for word in flow.AT_STAKE})
        return Step(replace(flow.tallied(self._with_scores(state, scores)), finished=True))

    def _replace(self) -> Step[State]:
        state, (leaver, (typed, start)) = self._state, self._line.arguments
        seat, name = self._fields.seat(leaver), stored_name(with_joiners(self._line.text, start, len(typed)))
        if self._flow.length():
            return self._lend(seat, leaver[0], name)
        player, notes = seats_of(self.players).get(player_key(name), len(self.players)), []
        if player in state.chairs:
            raise conflict(tr("{name} is already at the table.", name=name))
        if player == len(self.players):
            check_name(name)
            away = [each for each in self.players if each not in self._fields.seating]
            alike = likely_slips([name, *away]).get(name, [])
            notes = [tr("{name} is a new player, and not {other}.", name=name, other=other) for other in alike]
            self.players += (name,)
            state = replace(state, scores=(*state.scores, self._flow.starting_score()), penalties=(*state.penalties, 0))
        chairs = tuple(player if each == state.player(seat) else each for each in state.chairs)
        notes.insert(0, tr("{new} takes {old}'s seat.", new=self.players[player], old=self._fields.seating[seat]))
        return Step(replace(state, chairs=chairs), notes=tuple(notes), parties=Parties(others=(seat,)))

    def _lend(self, seat: int, leaver: str, name: str) -> Step[State]:
        """In a game of fixed length a guest plays for the seat's owner. `replace GUEST OWNER` gives it back."""
        state, owner, key = self._state, self._fields.seating[seat], player_key(name)
        if key == player_key(owner) != player_key(leaver):
            lent = tuple(each for each in state.lent if each[1] != state.player(seat))
            note = tr("{name} is back.", name=owner)
        elif key in seats_of(self.players):
            raise conflict(tr("{name} is already at the table.", name=name))
        else:
            check_name(name)
            lent = (*(each for each in state.lent if player_key(each[0]) != key), (name, state.player(seat)))
            note = tr("{new} plays for {old}, whose score it stays.", new=name, old=owner)
        return Step(replace(state, lent=lent), notes=(note,), instead=LENT, parties=Parties(others=(seat,)))
