"""What a line tells, as notation: a win, several wins, a draw, a foul, a correction or a tally."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from scorer.inputs.speech.lexicon import NON_DEALER, PLAIN, THE_DEALER, Term, Who
from scorer.inputs.speech.scene import Misread, NoWinner, Scene, Unclear
from scorer.inputs.speech.telling import RON, TSUMO, Call, Share, Telling
from scorer.model.errors import HandError
from scorer.model.hand import DEALER, SEAT_LETTERS
from scorer.model.tiles import KIND, mpsz
from scorer.notation.values import items
from scorer.notation.words import IS_SELF_DRAW, SEAT
from scorer.rules.lines import PENALTY
from scorer.text.language import tr

Lines = tuple[str, ...]

MOST_WAYS = 32
_MOST_HONBA = 30
_AT_A_DRAW = "tenpai"  # the one list of players that makes a line a draw, and that can be said by who is not in it


class Rewriting(NamedTuple):
    lines: Lines
    alike: tuple[Lines, ...] = ()  # the same by another value that was said, which must pay the same
    needed: tuple[Lines, ...] = ()  # what must be allowed too: a sum, less what was added


def rewritings(said: Telling, scene: Scene, earlier: Scene | None = None) -> list[Rewriting]:
    """Every notation that it may stand for. `earlier` is the table before the last line, if that line can be joined."""
    flow, first = scene.rules.flow, said.shares[0]
    is_correction, is_a_draw = said.has("CORRECTION", "REPAYS"), any(each.word == _AT_A_DRAW for each in said.rolls)
    if said.tallies or said.figures:
        return [_tally(said, scene)]
    if scene.seating and (declared := _declaration(said, scene)):
        return [declared]
    if flow.PLAYER_LINE and said.amount and not is_correction:
        return [_payment(said, scene, str(said.amount.value))]
    if scene.seating and flow.KONG_LINE and first.calls and not (said.events or said.rolls or first.who):
        said.events.append(Term(flow.KONG_LINE.keyword))
    ready = next((kind.keyword for kind in flow.lines if kind.shape == "named_hand"), None)
    if ready and is_a_draw and not said.events:
        return _ready(said, scene, ready)
    if is_correction or said.amount:
        return list(_transfers(said, scene, is_correction))
    if said.events or is_a_draw:
        return list(_events(said, scene))
    if earlier and len(said.shares) == 1 and said.has("ALSO", "SEVERAL"):
        is_same_tile = TSUMO not in first.terms and all(who.name in ("", earlier.discarder) for who in said.payers)
        if is_same_tile:  # "Double ron" may as well open the next hand.
            return _wins(said, earlier, True) + ([] if said.has("ALSO") or not said.payers else _wins(said, scene))
    is_anyones = not (first.who or first.seats or first.tiles or said.payers)
    if is_anyones and first.points in scene.rules.slang.dealers_points:
        others = [] if said.has("PAYOUT") else _wins(said, scene)
        first.seats.append(THE_DEALER)
        return _wins(said, scene) + others
    found = _wins(said, scene)
    for share in said.shares:  # In 暗杠九条 带一根 the 根 may be that kong, which is counted already.
        kongs = [call for call in share.calls if len(call.tiles) == 4 and {None, share.who} & {*call.owners}]
        for id in [id for id in share.patterns if id in scene.lexicon.kong_names][: len(kongs)]:
            share.patterns.remove(id)
            found += _wins(said, scene)
    return found


def _line(*fields: str | Term) -> Rewriting:
    return Rewriting((" ".join(map(str, fields)),))


def _tally(said: Telling, scene: Scene) -> Rewriting:
    """`resume`, `final` and `penalty`."""
    if len(said.tallies) != 1:
        raise Misread(tr("A line tells of one thing: a win, a draw or a foul."))
    (keyword,), terms = said.tallies, said.shares[0].terms
    deal = "".join(term.value for term in terms if term.name == "deal")
    terms = [Term(name, value + deal if name == "round" else value) for name, value in terms if name != "deal"]
    is_a_loss = keyword == PENALTY.keyword  # whether or not it is said with a minus
    terms += [Term(scene.named(who), str(abs(amount) if is_a_loss else amount)) for who, amount in said.figures]
    if said.rolls or not said.is_only_terms or not terms:
        raise Misread(tr(next(kind.advice for kind in scene.rules.flow.lines if kind.keyword == keyword)))
    return _line(keyword, *(f"{name}:{value}" if value else name for name, value in terms))


def _declaration(said: Telling, scene: Scene) -> Rewriting | None:
    """ "Ann riichi", with no more, where such a list of players is a line of its own."""
    terms = said.shares[0].terms
    keywords = {roll.word for roll in said.rolls} | {term.name for term in terms}
    kind = next((each for each in scene.rules.flow.lines if each.shape == "names" and {each.keyword} == keywords), None)
    if not kind or not said.is_only_terms or not all(term.value for term in terms):
        return None
    seats = _lists(said, scene, None).get(kind.keyword, [])
    return _line(kind.keyword, *map(scene.name, seats), *(name for term in terms for name in items(term.value)))


def _payment(said: Telling, scene: Scene, amount: str) -> Rewriting:
    """On a score pad, where a win is only an amount."""
    share, *others = said.shares
    winner = _winner_of(share, scene)
    if winner is None or others or said.rolls or said.events or share.absent or share.added or share.calls:
        raise NoWinner
    payers = ",".join(scene.named(who, winner) for who in said.payers)
    return _line(scene.name(winner), amount, *share.terms, *([f"from:{payers}"] if payers else []))


def _ready(said: Telling, scene: Scene, keyword: str) -> list[Rewriting]:
    """Where each ready hand has a line of its own before the draw."""
    match said.shares, said.rolls:
        case [Share(who=None, has_won=False) as share], [roll] if roll.is_so and len(roll.people) == 1:
            if roll.people[0].name:
                share.who, share.has_won, said.rolls = roll.people[0], True, []
                return [_line(keyword, each.lines[0]) for each in _wins(said, scene)]
    raise Unclear(tr("A line tells of one thing: a win, a draw or a foul."))


def _lists(said: Telling, scene: Scene, winner: int | None) -> dict[str, list[int]]:
    """The seats of which each word is true."""
    everyone, found = set(range(scene.players)), {}
    for word in dict.fromkeys(roll.word for roll in said.rolls):
        sides: dict[bool, set[int]] = {True: set(), False: set()}
        rest = None
        for roll in (each for each in said.rolls if each.word == word):
            if roll.group == "OTHERS":
                rest = roll.is_so
            elif roll.group:
                sides[roll.is_so == (roll.group == "EVERYONE")] |= everyone
            sides[roll.is_so] |= {scene.seat(who, winner) for who in roll.people}
        if rest is None and not sides[True] and (said.events or said.has("ONLY", "HEADS")):
            rest = True  # 佐藤だけノーテン
        if rest is not None:
            sides[rest] |= everyone - sides[not rest]
        is_whole = word == _AT_A_DRAW and sides[True] | sides[False] == everyone
        if sides[True] & sides[False] or ((sides[False] or rest is not None) and not is_whole):
            raise Unclear(tr("Say of whom `{word}` is true, as in `{word}:{name}`.", word=word, name=scene.name(0)))
        found[word] = sorted(sides[True])
    return found


def _as_terms(lists: dict[str, list[int]], scene: Scene) -> list[Term]:
    return [Term(word, ",".join(map(scene.name, seats)) or "none") for word, seats in lists.items()]


def _events(said: Telling, scene: Scene) -> Iterator[Rewriting]:
    events, shares = set(said.events or [Term("draw")]), said.shares
    if any(event.name in ("nagashi", "abort") for event in events):  # 流局 九種九牌 is the abort
        events -= {Term("draw"), *(Term(event.name) for event in events if event.value)}
    has_a_win = any(share.has_won or share.tiles or share.patterns or share.points or share.added for share in shares)
    if len(events) > 1 or has_a_win or any(share.absent or share.seats for share in shares):
        raise Unclear(tr("A line tells of one thing: a win, a draw or a foul."))
    keyword, choice = events.pop()
    kind = next((kind for kind in scene.rules.flow.lines if kind.keyword == keyword), None)
    names = [scene.named(share.who) for share in shares if share.who]
    takes_names = kind is not None and kind.shape in ("one_name", "names") and not kind.choices
    if names and not takes_names and not choice:
        raise Unclear(tr("Say what `{name}` did.", name=names[0]))
    if takes_names and not names:
        raise Unclear(tr("Say which player is meant, by name or by seat."))
    written = [meld for share in shares for meld in share.melds]
    terms = _less_what_is_known([term for share in shares for term in share.terms], scene)
    for melds in _melds([call for share in shares for call in share.calls], scene, None):
        subject = [choice] if choice else names
        yield _line(keyword, *subject, *melds, *written, *terms, *_as_terms(_lists(said, scene, None), scene))


def _transfers(said: Telling, scene: Scene, is_correction: bool) -> Iterator[Rewriting]:
    """ "Ann pays Ben 3900" may be a win or a correction, and the deal passes only after a win."""
    share, amount = said.shares[0], str(said.amount.value) if said.amount else ""
    is_plain = not (share.terms or share.patterns or share.tiles or share.calls or share.points or share.has_won)
    is_whole = amount and len(said.shares) == len(said.payers) == 1 and not (said.rolls or said.events)
    if scene.seating and is_plain and is_whole and (is_correction or said.has("POINT", "AMOUNT")):
        if (payee := _winner_of(share, scene)) is None:
            raise NoWinner
        yield _line(f"adjust {scene.named(said.payers[0], payee)}:-{amount} {scene.name(payee)}:+{amount}")
    elif is_correction or share.points or not said.has("AMOUNT"):
        raise Unclear(tr("A correction looks like `adjust NAME:-1000 NAME:+1000`, with no commas in the numbers."))
    if not is_correction and scene.lexicon.vocabulary.knows("points:"):
        share.points = amount
        yield from _wins(said, scene)


def _winner_of(share: Share, scene: Scene) -> int | None:
    """The seat, if the line says it."""
    seats = {scene.seat(who) for who in (share.who, *share.seats) if who and who != NON_DEALER}
    if len(seats) > 1 or (NON_DEALER in share.seats and DEALER in seats):
        raise Unclear(tr("The line gives the winner two different seats."))
    if share.is_aside or (not seats and scene.seating):
        raise NoWinner
    return seats.pop() if seats else None


def _melds(calls: Sequence[Call], scene: Scene, winner: int | None) -> Iterator[tuple[str, ...]]:
    """Each way to write them all."""
    ways = []
    for call in calls:
        tiles = call.tiles
        if len(set(tiles)) == 1:  # of a set named by a red five, one is red
            tiles = (*(KIND[tile] for tile in tiles[1:]), tiles[0])
        seats = (scene.seat(who, winner) if who else winner for who in call.owners)
        owners = ["" if seat is None or seat == winner else f"{scene.name(seat)}:" for seat in seats]
        feeder = f"@{scene.named(call.feeder, winner)}" if call.feeder else ""
        ways.append([f"{owner}{kind}:{mpsz(tiles)}{feeder}" for owner in owners for kind in call.kinds])
    return islice(product(*ways), MOST_WAYS)


def _less_what_is_known(terms: list[Term], scene: Scene, declared: int = 0) -> list[Term]:
    """A game keeps the round and the counters itself, so it only checks them."""
    if not scene.seating:
        return terms
    for name, value in terms:
        known = scene.known.get(name, value)
        if value != known and not (name == "sticks" and value == str(int(known) + declared)):
            both = {"known": f"{name}:{known}", "said": f"{name}:{value}"}
            raise Unclear(tr("The sheet has `{known}`, but the line says `{said}`.", **both))
    return [term for term in terms if term.name not in scene.known]


def _payer(payers: list[Who], scene: Scene, winner: int) -> list[Term]:
    if payers == [NON_DEALER] and not scene.seating:
        return [Term("闲家点炮")]
    if len(names := {scene.named(who, winner) for who in payers}) > 1:
        raise Unclear(tr("The line names two players as the one who dealt in."))
    return [Term("from", name) for name in names]


def _wins(said: Telling, scene: Scene, joins: bool = False) -> list[Rewriting]:
    writers, first = [_WinWriter(share, scene, said.says_plus) for share in said.shares], said.shares[0]
    if len(writers) > 1 and not (scene.seating and all(each.is_valued or each.share.patterns for each in writers)):
        raise Unclear(tr("Two names do not say who won. Say who dealt in, as in `from:{name}`.", name="…"))
    if said.lacks_a_payer and first.who and first.is_bare and not said.payers:
        raise Unclear(tr("Say who won and who dealt in, as in `from:{name}`.", name="…"))
    if (said.winner_may_be_a_tile and not writers[0].is_valued) or (said.opens_with_an_owner and not first.who):
        raise Unclear(tr("Say which player is meant, by name or by seat."))
    lists = _lists(said, scene, writers[0].seat)
    payer = _payer(said.payers, scene, writers[0].seat) or ([Term("from", scene.discarder)] if joins else [])
    declared = len(lists.get("riichi", ())) + sum(Term("riichi") in share.terms for share in said.shares)
    ways = [writers[0].lines(["also"] if joins else [], payer + _as_terms(lists, scene), declared)]
    ways += [writer.lines(["also"], payer, declared) for writer in writers[1:]]
    return [_together(wins) for wins in islice(product(*ways), MOST_WAYS)]


def _together(wins: Sequence[Rewriting]) -> Rewriting:
    lines = tuple(win.lines[0] for win in wins)
    alike = tuple(lines[:n] + other + lines[n + 1 :] for n, win in enumerate(wins) for other in win.alike)
    needed = tuple(lines[:n] + other + lines[n + 1 :] for n, win in enumerate(wins) for other in win.needed)
    return Rewriting(lines, alike, needed)


class _WinWriter:
    """One winner's share of a line."""

    def __init__(self, share: Share, scene: Scene, says_plus: bool) -> None:
        self.share, self._scene, self._slang = share, scene, scene.rules.slang
        self._vocabulary = scene.lexicon.vocabulary
        self._before_sum = [term for term in share.terms if self._is_value(term)]
        self._stated = list(self._before_sum)
        self._terms = [term for term in share.terms if term not in self._stated]
        self._add_up(says_plus)
        self._deny()
        self._points = self._payouts() if share.points else [""]
        self._named_seat = _winner_of(share, scene)
        self.seat = self._likely_seat() if self._named_seat is None else self._named_seat
        self.is_valued = bool(share.tiles or self._stated or share.points)

    def _is_value(self, term: Term) -> bool:
        """Fu go with whatever gives the han."""
        word = self._vocabulary.word_of(str(term))
        return word is not None and word.role == "value" and word.name != "fu"

    def _add_up(self, says_plus: bool) -> None:
        """A stated value is the whole value. Only a count after "plus" adds to it."""
        for saying in self.share.added:
            for term in (*saying.terms, *map(Term, saying.patterns[:1])):
                unit, total = self._stated[0] if len(self._stated) == 1 else Term("")
                is_a_sum = total.isdecimal() and term.value.isdecimal() and unit != "yakuman"
                if is_a_sum and term.name in (unit, *self._slang.sums):
                    self._stated = [Term(unit, str(int(total) + int(term.value)))]
                elif says_plus and (self._stated or self.share.points) and term.name not in ("honba", "sticks"):
                    raise Unclear(tr("A stated value is the whole value. Give the total, or only the names."))
                elif term in saying.terms:
                    (self._stated if self._is_value(term) else self._terms).append(term)

    def _deny(self) -> None:
        said = {*(term.name for term in self._terms), *self.share.patterns}
        for terms, patterns in self.share.absent:
            word = self._vocabulary.word_of(terms[0].name) if len(terms) == 1 and not terms[0].value else None
            if word and not patterns and word.role != "value" and word.name not in said:
                self._terms += [Term(word.name, "0")] if word.role == "visible tiles" else []
            elif terms or not patterns or self.share.tiles or not said.isdisjoint(patterns):
                raise Unclear(tr("Leave out what the hand does not have."))

    def _payouts(self) -> list[str]:
        """The points before honba. Two, where an ordinary hand also fits with the honba counted in."""
        points, players, before_honba = self.share.points, self._scene.players, self._slang.before_honba
        try:
            self._vocabulary.say(f"points:{points}")
        except HandError as fault:
            raise Unclear(fault.message) from None
        said = dict(self._terms).get("honba")
        if after := self.share.with_honba:
            counts = range(1, _MOST_HONBA) if self._vocabulary.reads(f"points:{after}") else ()
            count = next((str(n) for n in counts if before_honba(after, n, players) == points), None)
            if count is None or said not in (None, count):
                raise Unclear(tr("No number of honba turns {before} into {after}.", before=points, after=after))
            self._terms += [] if said else [Term("honba", count)]
            return [points]
        honba = said or self._scene.known.get("honba", "0")
        is_alone = not (self._stated or self.share.tiles)
        other = is_alone and honba.isdecimal() and int(honba) and before_honba(points, int(honba), players)
        return [points, other] if other and before_honba(points, 0, players) else [points]

    def _implied(self, *terms: Term) -> dict[object, object]:
        facts: dict[object, object] = {}
        for term in terms:
            with suppress(HandError):  # the notation will be refused
                facts.update(fact for said in self._vocabulary.say(str(term)) for fact in said.facts)
        return facts

    def _all_implied(self) -> dict[object, object]:
        points = [Term("points", self.share.points)] if self.share.points else []
        return self._implied(*(Term("has", id) for id in self.share.patterns), *points, *self._terms)

    def _likely_seat(self) -> int:
        seat = self._all_implied().get(SEAT)
        return seat if isinstance(seat, int) else SEAT_LETTERS.index(self._scene.known.get("seat", "S"))

    def lines(self, opening: list[str], others: list[Term], declared: int) -> Iterator[Rewriting]:
        """`others` are the words about other players."""
        share, scene = self.share, self._scene
        swaps = self._slang.on_self_draw
        swaps = swaps if swaps and self._implied(*self._terms).get(IS_SELF_DRAW) else {}
        patterns = ",".join(swaps.get(id, id) for id in share.patterns if id != PLAIN)
        terms = [term for term in _less_what_is_known(self._terms, scene, declared) if term.name != "fu"]
        fu = [term for term in self._terms if term.name == "fu"]
        if scene.seating:
            opening = [*opening, scene.name(self.seat)]
        elif self._named_seat is not None or NON_DEALER in share.seats:
            terms.append(Term("non-dealer") if self._named_seat is None else Term("seat", SEAT_LETTERS[self.seat]))
        if share.winning and not (share.tiles or share.calls):
            raise Unclear(tr("Give one winning tile, with all the other tiles of the hand."))
        tells_of_a_win = any(not term.value or term.name in self._slang.ones for term in terms)
        tells_of_a_win |= not scene.seating and dict(terms).get("flowers", "").endswith("f")  # 春夏秋冬 is a pattern
        if not (self.is_valued or share.winning or share.patterns or share.has_won or tells_of_a_win or fu):
            raise Unclear(tr("There are no tiles and no stated value."))
        if fu and share.tiles and not self._stated:
            raise Unclear(tr("Give either the tiles or a stated value, not both."))
        tiles = [*opening, mpsz(share.tiles)] if share.tiles else opening
        winning = [Term(f"+{mpsz(share.winning)}")] if share.winning else []
        for called, points in product(_melds(share.calls, scene, self.seat), self._points):
            # Each way in which the line gives the value, the fullest first
            stated, paid = [*self._stated, *fu] if self._stated else [], [Term("points", points)] if points else []
            values = (
                [winning, *filter(None, (stated, paid))] if share.tiles or winning else [*filter(None, (paid, stated))]
            )
            claims = [Term("has", patterns)] if patterns and values else []
            first, *more = values or [[Term("as", patterns or PLAIN), *fu]]
            how = []  # what the points imply must hold for the other values too
            if points and more:
                how = [TSUMO if self._all_implied().get(IS_SELF_DRAW) else RON]
                how += [Term("seat", "E")] if self.seat == DEALER and self._named_seat is None else []
            melds, rest = (*called, *share.melds), (*terms, *(each for each in how if each not in terms), *others)
            less = [[*self._before_sum, *fu]] if self._before_sum and self._before_sum != self._stated else []
            alike, needed = (
                tuple(_line(*opening, *melds, *each, *rest).lines for each in some) for some in (more, less)
            )
            yield Rewriting(_line(*tiles, *melds, *first, *claims, *rest).lines, alike, needed)
