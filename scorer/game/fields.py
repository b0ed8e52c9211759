"""What the fields of a line mean at the table as it is seated."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache, partial

from scorer.game.events import ALSO, KEYWORDS, WIN, BareKong, Line
from scorer.model.amounts import Amount, shown, tidy
from scorer.model.errors import HandError, Impossible
from scorer.model.facts import Key
from scorer.model.hand import Hand, Meld, Said
from scorer.notation.parser import Field, split_field
from scorer.notation.values import player_key, seat_of, seats_of
from scorer.notation.vocabulary import Vocabulary, nearest
from scorer.notation.words import RON, in_chinese
from scorer.rules.base import Value, conflict, not_played
from scorer.rules.flow import AnyFlow, Event
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import agreed_facts, as_written, check_feeders, check_tiles
from scorer.scoring.claims import check_kong_owners, check_words
from scorer.scoring.evaluate import scored_win
from scorer.text.language import listed, sentences, tr

Marker = Callable[[Line, HandError], None]  # takes the fault of a line that is paid all the same
_Names = tuple[str, ...]
_Guests = tuple[tuple[str, int], ...]


def as_own(hand: Hand, seat: int) -> Hand:
    """In a player's own hand, `NAME:(1111p)` with their name is one of its melds."""
    if all(meld.owner is None for meld in hand.melds):
        return hand
    return hand._replace(melds=tuple(meld._replace(owner=None) if meld.owner == seat else meld for meld in hand.melds))


@lru_cache(maxsize=32)
def _words(rules: RuleSet) -> tuple[Vocabulary, set[Key]]:
    """All those of a game, and those that are the game's own to say."""
    flow = rules.flow
    return rules.vocabulary_with(flow.WORDS), {*flow.SUPPLIED, *(option.word for option in flow.GAME_OPTIONS)}


class Fields:
    def __init__(self, rules: RuleSet, flow: AnyFlow, players: _Names, seating: _Names, lent: _Guests) -> None:
        self.rules, self.flow, self.players, self.seating = rules, flow, players, seating
        self.guests = {name: self.seating.index(players[player]) for name, player in lent}  # each with a seat
        self.words, self._of_the_game = _words(rules)
        self._vocabulary = self.words.with_players(seating, self.guests.items())

    def takes_names(self, key: str) -> bool:
        word = self.words.word_of(key.rstrip(":") + ":")
        return bool(word and word.kind and word.kind.names_players)

    def reads(self, line: Line) -> bool:
        """Whether the line is notation. It may still be untrue."""
        try:
            if line.kind.shape == "swap":
                return self.seat(line.arguments[0]) >= 0
            if line.kind.shape == "tally":
                return all(split_field(word)[1] or self.words.knows(word) for word, _ in line.hand.each_word())
            hand = self._vocabulary.hand(line.hand)
            if line.kind.shape in ("win", "named_hand", "one_name", "names") and not line.kind.choices:
                for field in line.arguments:
                    self.seat(field)
        except HandError:
            return False
        if line.kind.choices:
            return line.arguments[0][0].lower() in line.kind.choices
        return line.kind not in (WIN, ALSO) or not self.rules.lacks_value(hand)

    def player(self, field: Field) -> int:
        """Anyone who has played, seated now or not."""
        name, start = field
        with suppress(KeyError):
            return seat_of(name, seats_of(self.players))
        with suppress(KeyError):
            seat = [*self.guests.values()][seat_of(name, seats_of(tuple(self.guests)))]
            return self.players.index(self.seating[seat])
        for away in self.players:
            if away not in self.seating and not away.isascii() and name.startswith(away):  # 老王自摸
                raise _not_seated(away, start)
        message = tr("`{name}` is not one of the players: {names}.", name=name, names=listed(self.players))
        hint = nearest(name, self.players)
        if not start and not hint:
            keyword = nearest(player_key(name), [*KEYWORDS, *(each.keyword for each in self.flow.lines)])
            hint = sentences(keyword, tr("A win starts with the winner's name, and a note with #."))
        raise HandError("unknown-word", sentences(message, hint), start + 1)

    def seat(self, field: Field) -> int:
        name = field[0] if field[0] in self.seating else self.players[self.player(field)]
        if name not in self.seating:
            raise _not_seated(name, field[1])
        return self.seating.index(name)

    def _check_is_of_one_hand(self, line: Line) -> None:
        for text, start in (*line.hand.rules, *self._vocabulary.fields(line.hand.words)):
            word = self.words.word_of(text)
            if word in self.flow.SUPPLIED:
                message = tr("The game keeps track of `{word}` itself. Take it out.", word=text)
                raise HandError("conflict", message, start + 1)
            if (word in self._of_the_game and word not in line.kind.words) or (text, start) in line.hand.rules:
                message = tr("`{word}` holds for the whole game. Put it on the `game` line.", word=text)
                raise HandError("conflict", message, start + 1)

    def hand(self, line: Line) -> Hand:
        try:
            hand = self._vocabulary.hand(line.hand)
        except HandError as fault:
            self._check_is_of_one_hand(line)
            raise self._about_names(line, fault) from None
        if line.hand.rules or not self._of_the_game.isdisjoint([said.word for said in hand.words.said]):
            self._check_is_of_one_hand(line)
        agreed_facts(hand.words)
        if not line.bare:
            return hand
        placed = {fields[0].start(): meld for (_, fields), meld in zip(line.hand.melds, hand.melds, strict=True)}
        placed |= {kong.owner[1]: self._bare(kong) for kong in line.bare}
        return hand._replace(melds=tuple(placed[start] for start in sorted(placed)))

    def _bare(self, kong: BareKong) -> Meld:
        line = self.flow.KONG_LINE
        form = kong.form
        if not line or form not in line.forms:
            raise conflict(tr("Kongs are not paid under these rules."))
        owner = self.seat(kong.owner)
        if (kong.more and not form.grows) or (kong.feeder and form.feeder == "none"):
            raise HandError("bad-meld", self.kong_advice(), kong.owner[1] + 1)
        if form.feeder == "needed" and not kong.feeder:
            example = f"{kong.owner[0]}:{in_chinese(form.call, *form.aliases.split())}@{self.seating[owner - 1]}"
            raise HandError("missing", tr("Say who fed it, as in `{example}`.", example=example))
        return Meld(form.kind, (), self.seat(kong.feeder) if kong.feeder else None, owner, kong.more)

    def _about_names(self, line: Line, fault: HandError) -> HandError:
        """A better message where a name stands alone (`ron Ann`), or a word lacks its name (`from`)."""
        word = next((word for word, start in line.hand.each_word() if start + 1 == fault.column), "")
        if player_key(word) in map(player_key, self.seating):
            message = tr("A name goes after a word, as in `from:{name}`. A list of names has no spaces.", name=word)
        elif self.takes_names(word) and not split_field(word)[1]:
            message = self._needs_name(word)
        else:
            return fault
        return HandError(fault.code, message, fault.column)

    def _needs_name(self, word: str) -> str:
        return tr("`{word}` needs a name here, as in `{word}:{name}`.", word=word, name=self.seating[0])

    def kong_advice(self) -> str:
        return tr(self.flow.KONG_LINE.advice) if self.flow.KONG_LINE else ""

    def event(self, line: Line, mark: Marker) -> Event:
        kind, hand = line.kind, self.hand(line)
        if not self.flow.allows(kind.keyword):
            raise not_played(kind)
        for said in hand.words:
            if said.word not in kind.words and not (kind.shape == "named_hand" and said.word.role == "value"):
                if not split_field(said.text)[1] and self.takes_names(said.text):
                    raise conflict(self._needs_name(said.text))
                raise conflict(tr("`{word}` does not belong on a `{line}` line.", word=said.text, line=kind))
        if kind.shape in ("win", "kongs"):
            self._check_kongs_alone(line, hand, mark)
        event = Event(kind, hand, partial(self._worth_when_ready, line, mark))
        if kind.shape == "amounts":
            return event._replace(amounts=self._amounts(line))
        if kind.shape == "payment":
            name, (points, _) = line.arguments
            return event._replace(seats=(self.seat(name),), points=points_of(points))
        if kind.shape == "named_hand":
            seat = self.seat(line.arguments[0])
            check_tiles(self.rules, hand)
            return event._replace(hand=as_own(hand, seat), seats=(seat,))
        if not kind.choices:
            return event._replace(seats=tuple(sorted(set(map(self.seat, line.arguments)))))
        if (choice := line.arguments[0][0].lower()) not in kind.choices:
            message = tr("`{line}` takes one of: {kinds}.", line=kind, kinds=listed(kind.choices))
            raise HandError("unknown-word", message)
        return event._replace(choice=choice)

    def _worth_when_ready(self, line: Line, mark: Marker, hand: Hand) -> Value:
        from scorer.scoring.waits import worth_when_ready  # which few games need

        try:
            return worth_when_ready(self.rules, hand)
        except Impossible as fault:
            mark(line, fault)
        if not hand.words.states_value:  # then a word was said twice
            return worth_when_ready(self.rules, hand.saying([*{said.word: said for said in hand.words}.values()]))
        hand = hand.saying([*hand.words, Said("", RON, RON.true)])
        return scored_win(self.rules, as_written(self.rules, hand), hand).value

    def _check_kongs_alone(self, line: Line, hand: Hand, mark: Marker) -> None:
        has_more = hand.tiles or hand.winning is not None or any(meld.owner is None for meld in hand.melds)
        if line.kind.shape == "kongs" and (has_more or not hand.melds):
            raise conflict(self.kong_advice())
        if has_more:
            raise conflict(tr("A draw lists no tiles, only kongs with their owners, as in NAME:(1111p)."))
        check_tiles(self.rules, hand)
        check_feeders(tuple(meld for meld in hand.melds if meld.tiles))
        try:
            check_kong_owners(self.rules, hand)
            check_words(hand)
        except Impossible as fault:
            mark(line, fault)
        if any(meld.tiles for meld in hand.melds) and not self.rules.scoring.PAYS_KONGS:
            raise conflict(tr("Kongs are not paid under these rules."))

    def _amounts(self, line: Line) -> list[Amount]:
        by_seat: list[Amount] = [0] * len(self.seating)
        for name, amount in map(amount_of, line.arguments):
            by_seat[self.seat(name)] += amount
        if total := sum(by_seat):
            raise conflict(tr("The changes must add up to zero, but these come to {total}.", total=shown(total)))
        return by_seat


def points_of(text: str) -> Amount:
    return tidy(Decimal(text.rstrip("分点點")))


def amount_of(field: Field) -> tuple[Field, Amount]:
    name, amount = split_field(field[0])
    return (name, field[1]), tidy(Decimal(amount))


def _not_seated(name: str, start: int) -> HandError:
    message = tr("{name} is not at the table. `replace` brings a player back.", name=name)
    return HandError("conflict", message, start + 1)
