"""A win as notation: each winner's share, the melds, and what is said of the other players."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice, product
from typing import NamedTuple

from scorer.inputs.speech.lexicon import AT_A_DRAW, NON_DEALER, PLAIN, Term, Who
from scorer.inputs.speech.scene import NO_WINNER, UNNAMED, WHOSE, Scene, Unclear
from scorer.inputs.speech.share import RON, TSUMO, Call, Share
from scorer.inputs.speech.telling import Telling
from scorer.model.errors import HandError
from scorer.model.hand import DEALER, SEAT_LETTERS, Meld
from scorer.model.tiles import KIND, mpsz
from scorer.notation.words import SEAT
from scorer.text.language import tr

Lines = tuple[str, ...]

MOST_WAYS = 32
_MOST_HONBA, _MOST_MENTIONS = 30, 3


class Rewriting(NamedTuple):
    lines: Lines
    alike: tuple[Lines, ...] = ()  # the same by another value that was said, which must pay the same
    needed: tuple[Lines, ...] = ()  # what must be allowed too: a sum, less what was added
    each: Decimal | None = None  # what it was said to cost each player

    def then(self, other: "Rewriting") -> "Rewriting":
        alike = (*(one + other.lines for one in self.alike), *(self.lines + one for one in other.alike))
        needed = (*(one + other.lines for one in self.needed), *(self.lines + one for one in other.needed))
        return Rewriting(self.lines + other.lines, alike, needed)


def line_of(*fields: str | Term) -> Lines:
    return (" ".join(map(str, fields)),)


def lists_of(said: Telling, scene: Scene, winner: int | None) -> dict[str, list[int]]:
    """The seats of which each word is true. "The others" are those of whom nothing is said."""
    found = {}
    named = {scene.seat(who, winner) for who in (*said.payers, *(who for roll in said.rolls for who in roll.people))}
    for word in dict.fromkeys(roll.word for roll in said.rolls):
        is_losers = word in scene.lexicon.about_losers
        everyone = set(range(scene.players)) - ({winner} if is_losers else set())
        rolls = [each for each in said.rolls if each.word == word]
        sides: dict[bool, set[int]] = {True: set(), False: set()}
        for roll in rolls:
            sides[roll.is_so] |= {scene.seat(who, winner) for who in roll.people}
        told = sides[True] | sides[False]
        for roll in (each for each in rolls if each.group):
            groups = [everyone - named - {winner}, everyone - told - {winner}, everyone - told, everyone - {winner}]
            fits = [each for each in groups if roll.heads in (0, len(each))]
            if roll.group == "OTHERS" and not fits:
                raise Unclear(tr(UNNAMED))
            sides[roll.is_so] |= fits[0] if roll.group == "OTHERS" else everyone - told
        is_all_denied = not sides[True] and not any(roll.group for roll in rolls)
        if is_all_denied and (any(roll.is_only for roll in rolls) or (word == AT_A_DRAW and said.events)):
            sides[True] = everyone - sides[False] - (named if word == AT_A_DRAW else set())  # 佐藤だけノーテン
        is_in_part = word == AT_A_DRAW and bool(sides[False] and everyone - sides[True] - sides[False] - named)
        is_in_part &= not (sides[True] and scene.pays_kongs)  # there, some may have won and left
        if sides[True] & sides[False] or is_in_part or (winner in sides[False] and word in scene.slang.of_winners):
            raise Unclear(tr(WHOSE, word=word, name=scene.name(0)))
        seats = sorted(sides[True] - ({winner} if word in scene.slang.of_winners else set()))
        if seats or word == AT_A_DRAW:
            found[word] = seats
    return found


def as_terms(lists: dict[str, list[int]], scene: Scene) -> list[Term]:
    return [Term(word, ",".join(map(scene.name, seats)) or "none") for word, seats in lists.items()]


def winner_of(share: Share, scene: Scene) -> int | None:
    """The seat, if the line says it."""
    seats = {scene.seat(who) for who in (share.who, *share.seats) if who and who != NON_DEALER}
    if len(seats) > 1 or (NON_DEALER in share.seats and DEALER in seats):
        raise Unclear(tr("The line gives the winner two different seats."))
    if not seats and scene.seating:
        raise Unclear(tr(NO_WINNER))
    return seats.pop() if seats else None


def melds_of(calls: Sequence[Call], scene: Scene, winner: int | None, is_news: bool = False) -> list[Sequence[str]]:
    """Each way to write them all. One with no tiles is written only where it is paid."""
    ways, paid = [], [] if is_news else list(scene.kongs)
    for call in calls:
        tiles, is_paid = call.tiles, call.kinds[0].partition("+")[0] in scene.lexicon.melds_alone
        if len(set(tiles)) == 1:  # of a set named by a red five, one is red
            tiles = (*(KIND[tile] for tile in tiles[1:]), tiles[0])
        seats = [scene.seat(who, winner) if who else winner for who in call.owners]
        seats = [seat for seat in seats if seat is not None or not is_news] or seats
        is_anothers = winner not in seats and call.kinds[0] in ("pon", "chi")
        if is_anothers or not (tiles or is_paid):
            is_scored = call.kinds[0].endswith("kan") and scene.lexicon.scores_kongs
            if not is_anothers and (is_scored or call.kinds == ["twelve"]):
                raise Unclear(tr("Say which tile was called, as in `pon:555z`."))
            continue
        if None in seats and scene.seating:
            raise Unclear(tr(UNNAMED))
        same = [kong for kong in paid if not tiles and len(seats) == 1 and _is_the_same(kong, call, seats[0], scene)]
        if same:  # 有个暗杠, of one that was paid as it was made
            paid.remove(same[0])
            if not call.is_another:
                continue
        owners = ["" if seat is None or (seat == winner and tiles) else f"{scene.name(seat)}:" for seat in seats]
        feeder = f"@{scene.named(call.feeder, seats[0] if winner is None else winner)}" if call.feeder else ""
        written = f":{mpsz(tiles)}" if tiles else ""
        ways.append([f"{owner}{kind}{written}{feeder}" for owner in dict.fromkeys(owners) for kind in call.kinds])
        ways[-1] += [""] if same else []
    return [[*filter(None, melds)] for melds in islice(product(*ways), MOST_WAYS)]


def _is_the_same(kong: Meld, call: Call, owner: int | None, scene: Scene) -> bool:
    forms = scene.rules.flow.KONG_LINE.forms if scene.rules.flow.KONG_LINE else ()
    is_of_its_form = len(call.kinds) > 1 or any(form.kind == kong.kind and form.call in call.kinds for form in forms)
    return is_of_its_form and kong.owner == owner and (not call.feeder or kong.feeder == scene.seat(call.feeder, owner))


def less_what_is_known(terms: list[Term], scene: Scene, declared: int = 0) -> list[Term]:
    """A game keeps the round and the counters itself, so it only checks them."""
    if not scene.seating:
        return terms
    for name, value in terms:
        known = scene.known.get(name, value)
        if value != known and not (name == "sticks" and value == str(int(known) + declared)):
            both = {"known": f"{name}:{known}", "said": f"{name}:{value}"}
            raise Unclear(tr("The sheet has `{known}`, but the line says `{said}`.", **both))
    return [term for term in terms if term.name not in scene.known]


def checked(share: Share, scene: Scene) -> Share:
    """With the patterns that its words make together, and with what is only said again left out."""
    mentions, patterns = set(share.mentions), share.patterns
    if len(set(patterns)) < len(patterns):
        twice = scene.lexicon.may_repeat | {id for id in patterns if patterns.count(id) > _MOST_MENTIONS}
        share.patterns = [id for n, id in enumerate(patterns) if id in twice or id not in patterns[:n]]
    for parts, made in scene.slang.together.items():
        if {*share.patterns, *map(str, share.terms), *mentions}.issuperset(parts.split()):
            mentions -= set(parts.split())
            terms, ids = scene.lexicon.saying(made)
            share.terms += [term for term in terms if term not in share.terms and not share.tiles]
            share.patterns += [id for id in ids if id not in share.patterns and not share.tiles]
    share.terms = [one for n, one in enumerate(share.terms) if one not in share.terms[:n] or not scene.is_a_value(one)]
    if not mentions:
        return share
    for count, nouns in scene.slang.counts.items():  # 买了四个马，中了两个
        if count in dict(share.terms) or f"no-{count}" in mentions:
            mentions = {each for each in mentions if each.split()[-1] not in nouns.split()}
    mentions -= {*share.patterns, *(id for each in share.absent for id in each.patterns)}  # 骰子不是对子
    for term in share.terms:
        mentions -= {term.name, f"{sum(map(str.isdecimal, term.value))} {term.name}"}
        if term.value in mentions and not share.patterns:  # 宝是五万，自摸五万
            raise Unclear(tr("Give one winning tile, with all the other tiles of the hand."))
    if share.points or any(map(scene.is_a_value, share.terms)):  # which is the whole value, as in 连花一共十一番
        mentions &= {*scene.slang.dealers, *" ".join(scene.slang.counts.values()).split()}
    if "gloss" in mentions and not (set(share.patterns) - {PLAIN} or share.tiles):
        raise Unclear(tr("There are no tiles and no stated value."))
    for name in (each.split()[-1] for each in mentions - {"wild", "2 wild"}):
        if scene.lexicon.vocabulary.knows(f"{name}:"):  # it might change the score, so it is never dropped
            raise Unclear(tr("Say which tiles, or how many, as in `{word}:2m`.", word=name))
    return share


def _feeders(said: Telling, scene: Scene) -> list[Term]:
    """Who is liable, and who fed the melds whose tiles are not said."""
    share, slang, terms = said.shares[0], scene.slang, []
    own = [call for call in share.calls if not call.tiles and {None, share.who} & {*call.owners}]
    how = {term.name for term in share.terms} | {*share.patterns} | ({"ron"} if said.payers else set())
    winner = WinWriter.seat_of(share, scene)
    if slang.fed and own:
        fed = [call for call in share.calls if call.feeder or call.kinds == ["chi"]]
        names = [scene.named(call.feeder or Who(offset=-1), winner) for call in fed if call in own]
        terms += [Term(slang.fed, ",".join(names))] if names else []
        share.calls = [call for call in share.calls if call not in own or not (call in fed or call.kinds == ["pon"])]
    elif scene.knows("pao") and not scene.pays_kongs:
        if said.liable or said.payers:  # 十二张落地 then only says why
            share.calls = [call for call in share.calls if call.feeder or call.kinds != ["twelve"]]
        for call in (each for each in own if each.feeder and (each.kinds == ["twelve"] or "rinshan" in how)):
            said.liable.append(call.feeder or NON_DEALER)
            share.calls.remove(call)
    left = [call for call in own if call in share.calls and call.kinds[0] not in scene.lexicon.melds_alone]
    may_be_liable = scene.knows("pao") and not (said.liable or said.payers) and any(call.feeder for call in left)
    if may_be_liable or (len(left) > 2 and not (share.patterns or said.liable or slang.fed)):
        raise Unclear(tr("Say which tile was called, as in `pon:555z`."))
    if scene.knows("open") and any("ankan" not in call.kinds for call in left) and Term("open") not in share.terms:
        share.terms.append(Term("open"))
    givers = {scene.seat(who, winner) for who in (*said.payers, *(each.feeder for each in share.calls if each.feeder))}
    seats = list(dict.fromkeys(scene.seat(who, winner) for who in said.liable))
    if seats and "chankan" in how and not said.payers:
        said.payers, givers = said.liable[:1], {seats[0]}
    ready = {who for roll in said.rolls if roll.is_so and roll.word in slang.of_winners for who in roll.people}
    if seats and (how.isdisjoint(slang.liable) or not givers.issuperset(seats) or ready.intersection(said.payers)):
        terms.append(Term("pao", ",".join(map(scene.name, seats))))
    return terms


def wins_of(said: Telling, scene: Scene) -> list[Rewriting]:
    """Where the scene has a discarder, they join the last win."""
    for share, roll in product(said.shares, said.rolls):  # a winner's riichi is one of the yaku
        if roll.people == [share.who] and scene.lexicon.vocabulary.knows(roll.word):
            said.rolls.remove(roll)
            share.terms[:0] = [Term(roll.word)] if roll.is_so and Term(roll.word) not in share.terms else []
    feeders = _feeders(said, scene) if said.liable or said.shares[0].calls else []
    first, *others = [WinWriter(share, scene) for share in said.shares]
    is_told = (one.is_valued or one.share.patterns or one.share.has_won for one in (first, *others))
    if others and not (scene.seating and all(is_told) and not any(each.is_carried for each in said.shares)):
        raise Unclear(tr("Two names do not say who won. Say who dealt in, as in `from:{name}`.", name="…"))
    if said.has("TILES") and not first.is_valued:
        raise Unclear(tr(UNNAMED))
    lists = lists_of(said, scene, first.seat) if said.rolls else {}
    payer = [Term("from", name) for name in {scene.named(who, first.seat) for who in said.payers}]
    if len(payer) > 1:
        raise Unclear(tr("The line names two players as the one who dealt in."))
    payer = payer or ([Term("from", scene.discarder)] if scene.discarder else [])
    declared = len(lists.get("riichi", ())) + sum(Term("riichi") in share.terms for share in said.shares)
    if not declared and any("unknown-sticks" in share.mentions for share in said.shares):
        raise Unclear(tr(WHOSE, word="riichi", name=scene.name(0)))
    ways = list(first.lines(["also"] if scene.discarder else [], payer + as_terms(lists, scene) + feeders, declared))
    for writer in others:
        ways = [one.then(other) for one, other in product(ways, writer.lines(["also"], payer, declared))][:MOST_WAYS]
    return ways[:MOST_WAYS]


class WinWriter:
    """One winner's share of a line."""

    def __init__(self, share: Share, scene: Scene) -> None:
        self._named_seat = winner_of(share, scene)
        self.share, self._scene, self._slang = checked(share, scene), scene, scene.slang
        self._before_sum = [term for term in share.terms if self._is_value(term)]
        self._stated = list(self._before_sum)
        self._terms = [term for term in share.terms if term not in self._stated]
        self._add_up()
        if share.absent:
            self._deny()
        self._points = self._payouts() if share.points else [""]
        self.seat = self.seat_of(share, scene)
        self.is_valued = bool(share.tiles or self._stated or share.points)

    def _is_value(self, term: Term) -> bool:
        """Fu go with whatever gives the han."""
        return self._scene.is_a_value(term) and term.name not in self._slang.qualifiers

    def _add_up(self) -> None:
        """A stated value is the whole value. Only a count after "plus" adds to it."""
        for saying in self.share.added:
            for term in (*saying.terms, *map(Term, saying.patterns[:1])):
                unit, total = self._stated[0] if len(self._stated) == 1 else Term("")
                is_a_sum = total.isdecimal() and term.value.isdecimal() and unit != "yakuman"
                is_to_a_value = self.share.says_plus and (self._stated or self.share.points)
                if is_a_sum and term.name in (unit, *self._slang.sums):
                    self._stated = [Term(unit, str(int(total) + int(term.value)))]
                elif is_to_a_value and term.name not in ("honba", "sticks"):
                    raise Unclear(tr("A stated value is the whole value. Give the total, or only the names."))
                elif term in saying.terms:
                    (self._stated if self._is_value(term) else self._terms).append(term)

    def _deny(self) -> None:
        said = {*(term.name for term in self._terms), *self.share.patterns}
        for terms, patterns in self.share.absent:
            word = self._scene.lexicon.word_of(terms[0].name) if len(terms) == 1 and not terms[0].value else None
            if word and not patterns and word.role != "value" and word.name not in said:
                self._terms += [Term(word.name, "0")] if word.role == "visible tiles" else []
            elif terms or not patterns or self.share.tiles or not said.isdisjoint(patterns):
                raise Unclear(tr("Leave out what the hand does not have."))

    def _payouts(self) -> list[str]:
        """The points before honba. Two, where an ordinary hand also fits with the honba counted in."""
        points, players, before_honba = self.share.points, self._scene.players, self._slang.before_honba
        vocabulary = self._scene.lexicon.vocabulary
        try:
            vocabulary.say_all([f"points:{points}"])
        except HandError as fault:
            raise Unclear(fault.message) from None
        said = dict(self._terms).get("honba")
        for after in self.share.with_honba:
            counts = range(1, _MOST_HONBA) if vocabulary.reads(f"points:{after}") else ()
            count = next((str(n) for n in counts if before_honba(after, n, players) == points), None)
            if count is None or said not in (None, count):
                raise Unclear(tr("No number of honba turns {before} into {after}.", before=points, after=after))
            self._terms += [] if said else [Term("honba", count)]
            return [points]
        honba = said or self._scene.known.get("honba", "0")
        is_alone = not (self._stated or self.share.tiles)
        other = is_alone and honba.isdecimal() and int(honba) and before_honba(points, int(honba), players)
        return [points, other] if other and before_honba(points, 0, players) else [points]

    @staticmethod
    def seat_of(share: Share, scene: Scene) -> int:
        """As named, or as the words imply, or as is usual."""
        seat: object = winner_of(share, scene)
        if seat is None and (share.points or share.patterns or not all(term.value for term in share.terms)):
            points = [Term("points", share.points)] if share.points else []
            seat = scene.implied(SEAT, [*points, *share.terms], share.patterns)
        return seat if isinstance(seat, int) else SEAT_LETTERS.index(scene.known.get("seat", "S"))

    def lines(self, opening: list[str], others: list[Term], declared: int) -> Iterator[Rewriting]:
        """`others` are the words about other players."""
        share, scene, swaps = self.share, self._scene, self._slang.on_self_draw
        swaps = swaps if swaps and scene.is_self_draw(self._terms) else {}
        patterns = ",".join([swaps.get(id, id) for id in share.patterns if id != PLAIN])
        terms = [term for term in less_what_is_known(self._terms, scene, declared) if term.name != "fu"]
        fu = [term for term in self._terms if term.name == "fu"]
        if scene.seating:
            opening = [*opening, scene.name(self.seat)]
        elif self._named_seat is not None or NON_DEALER in share.seats:
            terms.append(Term("non-dealer") if self._named_seat is None else Term("seat", SEAT_LETTERS[self.seat]))
        if share.winning and not (share.tiles or share.calls or share.melds):
            raise Unclear(tr("Give one winning tile, with all the other tiles of the hand."))
        if not (self.is_valued or share.patterns or share.has_won or fu):
            has_flowers = not scene.seating and dict(terms).get("flowers", "").endswith("f")  # 春夏秋冬 is a pattern
            if not (has_flowers or any(not value or name in (*self._slang.ones, "hits") for name, value in terms)):
                raise Unclear(tr("There are no tiles and no stated value."))
        if fu and share.tiles and not self._stated:
            raise Unclear(tr("Give either the tiles or a stated value, not both."))
        tiles = [*opening, mpsz(share.tiles)] if share.tiles else opening
        winning = [Term(f"+{mpsz(share.winning)}")] if share.winning else []
        for called, points in product(melds_of(share.calls, scene, self.seat), self._points):
            # Each way in which the line gives the value, the fullest first
            stated, paid = [*self._stated, *fu] if self._stated else [], [Term("points", points)] if points else []
            values = [*filter(None, (paid, stated))]
            values = [winning, *reversed(values)] if share.tiles or winning else values
            claims = [Term("has", patterns)] if patterns and values else []
            first, *more = values or [[Term("as", patterns or PLAIN), *fu]]
            melds, rest = (*called, *share.melds), terms[:]
            if points and more:  # what the points imply must hold for the other values too
                how = [TSUMO if scene.is_self_draw([*paid, *self._terms], share.patterns) else RON]
                how += [Term("seat", "E")] if self.seat == DEALER and self._named_seat is None else []
                rest += [term for term in how if term not in terms]
            alike = [line_of(*opening, *melds, *value, *rest, *others) for value in more]
            is_a_sum = self._before_sum and self._before_sum != self._stated
            needed = [line_of(*opening, *melds, *self._before_sum, *fu, *rest, *others)] if is_a_sum else []
            yield Rewriting(line_of(*tiles, *melds, *first, *claims, *rest, *others), tuple(alike), tuple(needed))
