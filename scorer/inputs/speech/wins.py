"""One winner's share of a statement, as notation."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from scorer.inputs.speech.scene import NON_DEALER, NoWinner, Scene, Unclear
from scorer.inputs.speech.statement import Call, Share
from scorer.model.errors import HandError
from scorer.model.hand import DEALER, SEAT_LETTERS
from scorer.model.tiles import KIND, mpsz
from scorer.notation.parser import split_field
from scorer.notation.words import IS_SELF_DRAW, SEAT
from scorer.text.language import tr

_COUNTERS = ("honba", "sticks")
_COUNT_FIRST = ("han", "fu", "fan", "faan", "tai", "yakuman")  # as in 3han
_MOST_HONBA = 30
MOST_WAYS = 32


class WinLine(NamedTuple):
    text: str
    alike: tuple[str, ...] = ()  # the same win by another value that was said, which must pay the same
    needed: tuple[str, ...] = ()  # what must be a win too: a sum, less what was added


def winner_of(share: Share, scene: Scene) -> int | None:
    """The seat, if the line says it."""
    seats = {scene.seat(who) for who in (share.who, *share.seats) if who not in ("", NON_DEALER)}
    if len(seats) > 1 or (NON_DEALER in share.seats and DEALER in seats):
        raise Unclear(tr("The line gives the winner two different seats."))
    if share.is_aside or (not seats and scene.seating):
        raise NoWinner
    return seats.pop() if seats else None


def melds_of(call: Call, scene: Scene, winner: int | None) -> Iterator[str]:
    def name(who: str) -> str:
        return scene.name(scene.seat(who, winner))

    tiles = call.tiles
    if len(set(tiles)) == 1 and KIND[tiles[0]] != tiles[0]:  # of a set named by a red five, one is red
        tiles = (*[KIND[tiles[0]]] * (len(tiles) - 1), tiles[0])
    owners = (f"{name(who)}:" if who and scene.seat(who, winner) != winner else "" for who in call.owners)
    feeder = f"@{name(call.feeder)}" if call.feeder else ""
    return (f"{owner}{kind}:{mpsz(tiles)}{feeder}" for owner in owners for kind in call.kinds)


def less_what_is_known(words: list[str], scene: Scene, declared: int = 0) -> list[str]:
    """A game keeps the round and the counters itself, so it only checks them."""
    if not scene.seating:
        return words
    for key, value in map(split_field, words):
        known = scene.known.get(key, value)
        if value != known and not (key == "sticks" and value == str(int(known) + declared)):
            both = {"known": f"{key}:{known}", "said": f"{key}:{value}"}
            raise Unclear(tr("The sheet has `{known}`, but the line says `{said}`.", **both))
    return [word for word in words if split_field(word)[0] not in scene.known]


class WinWriter:
    def __init__(self, share: Share, scene: Scene, says_plus: bool) -> None:
        self._share, self._scene, self._talk = share, scene, scene.rules.slang
        self._vocabulary = scene.lexicon.vocabulary
        self._words = list(share.words)
        self._stated = [word for word in self._words if self._is_value(word)]
        self._before_sum = list(self._stated)
        self._words = [word for word in self._words if word not in self._stated]
        self._add_up(says_plus)
        self._deny()
        self._points = self._payouts()
        self._named_seat = winner_of(share, scene)
        self.seat = self._likely_seat() if self._named_seat is None else self._named_seat

    @property
    def states_value(self) -> bool:
        return bool(self._stated)

    @property
    def has_value(self) -> bool:
        return bool(self._share.tiles or self._stated or self._share.points or self._share.patterns)

    def _is_value(self, word: str) -> bool:
        """Fu go with whatever gives the han."""
        known = self._vocabulary.word_of(word)
        return known is not None and known.role == "value" and known.name != "fu"

    def _add_up(self, says_plus: bool) -> None:
        """A stated value is the whole value. Only a count after "plus" adds to it."""
        for word in self._share.added:
            key, count = split_field(word)
            unit, total = split_field(self._stated[0]) if len(self._stated) == 1 else ("", "")
            if total.isdecimal() and count.isdecimal() and unit != "yakuman" and key in (unit, *self._talk.sums):
                self._stated = [f"{unit}:{int(total) + int(count)}"]
                continue
            if says_plus and (self._stated or self._share.points) and key not in _COUNTERS:
                raise Unclear(tr("A stated value is the whole value. Give the total, or only the names."))
            if word:
                (self._stated if self._is_value(word) else self._words).append(word)

    def _deny(self) -> None:
        said = {*(split_field(word)[0] for word in self._words), *(f"as:{id}" for id in self._share.patterns)}
        for absent in self._share.absent:
            word = self._vocabulary.word_of(absent) or self._vocabulary.word_of(absent + ":")
            is_pattern = absent.startswith("as:")
            if (
                not word
                or absent in said
                or " " in absent
                or (self._share.tiles if is_pattern else word.role == "value")
            ):
                raise Unclear(tr("Leave out what the hand does not have."))
            if word.role == "visible tiles":
                self._words.append(f"{absent}:0")

    def _payouts(self) -> list[str]:
        """The points before honba. Two, where an ordinary hand also fits with the honba counted in."""
        points, players = self._share.points, self._scene.players
        if not points:
            return [""]
        try:
            self._vocabulary.say(f"points:{points}")
        except HandError as fault:
            raise Unclear(fault.message) from None
        said = dict(map(split_field, self._words)).get("honba")
        if after := self._share.with_honba:
            after += "all" * (points.endswith("all") and not after.endswith("all"))
            fits = self._vocabulary.reads(f"points:{after}")
            counts = (
                str(n) for n in range(1, _MOST_HONBA) if fits and self._talk.before_honba(after, n, players) == points
            )
            if (count := next(counts, None)) is None or said not in (None, count):
                raise Unclear(tr("No number of honba turns {before} into {after}.", before=points, after=after))
            self._words += [f"honba:{count}"] * (said is None)
            return [points]
        honba = said or self._scene.known.get("honba", "0")
        is_alone = not (self._stated or self._share.tiles)
        other = is_alone and honba.isdecimal() and int(honba) and self._talk.before_honba(points, int(honba), players)
        return [points, other] if other and self._talk.before_honba(points, 0, players) else [points]

    def _implied(self) -> dict[object, object]:
        named = [f"has:{id}" for id in self._share.patterns] + [f"points:{self._share.points}"] * bool(
            self._share.points
        )
        facts: dict[object, object] = {}
        for word in (*named, *self._words):
            with suppress(HandError):  # the notation will be refused
                facts.update(fact for said in self._vocabulary.say(word) for fact in said.facts)
        return facts

    def _likely_seat(self) -> int:
        seat = self._implied().get(SEAT)
        return seat if isinstance(seat, int) else SEAT_LETTERS.index(self._scene.known.get("seat", "S"))

    def _values(self, points: str) -> list[list[str]]:
        """Each way in which the line gives the value, the fullest first."""
        share = self._share
        tiles = [mpsz(share.tiles)] if share.tiles else []
        winning = [f"+{mpsz(share.winning)}"] if share.winning else []
        if winning and not tiles and not share.calls:
            raise Unclear(tr("Give one winning tile, with all the other tiles of the hand."))
        values = [[*tiles, *winning]] if tiles or winning else []
        fu = [word for word in self._words if word.startswith("fu:")]
        stated = [*self._stated, *fu] if self._stated else []
        paid = [f"points:{points}"] if points else []
        values += filter(None, (stated, paid) if values or not paid else (paid, stated))
        return values

    def lines(self, others: list[str], declared: int) -> Iterator[WinLine]:
        """`others` are the words about other players."""
        share, scene = self._share, self._scene
        implied = self._implied() if share.patterns or share.points else {}
        swaps = self._talk.on_self_draw if "tsumo" in self._words or self._drew() else {}
        patterns = ",".join(swaps.get(id, id) for id in share.patterns if id != "plain")
        words = [word for word in less_what_is_known(self._words, scene, declared) if not word.startswith("fu:")]
        fu = [word for word in self._words if word.startswith("fu:")]
        if not scene.seating and self._named_seat is not None:
            words.append(f"seat:{SEAT_LETTERS[self.seat]}")
        elif not scene.seating and NON_DEALER in share.seats:
            words.append(NON_DEALER)
        calls = islice(product(*(melds_of(call, scene, self.seat) for call in share.calls)), MOST_WAYS)
        for melds, points in product(calls, self._points):
            values = self._values(points)
            if not values and not (share.patterns or share.has_won or any(map(self._tells_of_a_win, words)) or fu):
                raise Unclear(tr("There are no tiles and no stated value."))
            claims = [f"has:{patterns}"] if patterns and values else []
            values = values or [[f"as:{patterns or 'plain'}", *fu]]
            if fu and share.tiles and not self._stated:
                raise Unclear(tr("Give either the tiles or a stated value, not both."))
            # What the points imply must hold for the other values too.
            how = []
            if points and len(values) > 1:
                how = ["tsumo" if implied.get(IS_SELF_DRAW) else "ron"]
                how += [f"seat:{SEAT_LETTERS[self.seat]}"] * (self.seat == DEALER and self._named_seat is None)
            rest = [*words, *(each for each in how if each not in words), *others]
            texts = [
                self._text(value, [*melds, *share.melds], claims * (n == 0) + rest) for n, value in enumerate(values)
            ]
            has_sum = self._before_sum and self._before_sum != self._stated
            less = [self._text([*self._before_sum, *fu], [*melds, *share.melds], rest)] if has_sum else []
            yield WinLine(texts[0], tuple(texts[1:]), tuple(less))

    def _drew(self) -> bool:
        known = filter(None, map(self._vocabulary.word_of, self._words))
        return any(dict(word.implies).get(IS_SELF_DRAW) for word in known)

    def _tells_of_a_win(self, word: str) -> bool:
        return ":" not in word or split_field(word)[0] in self._talk.ones

    def _text(self, value: list[str], melds: list[str], words: list[str]) -> str:
        tiles = [each for each in value if each[0].isdecimal()]
        fields = [*tiles, *melds, *(each for each in value if each not in tiles), *words]
        counted = (split_field(each) for each in fields)
        shown = [
            f"{count}{key}" if key in _COUNT_FIRST and count.isdecimal() else each
            for each, (key, count) in zip(fields, counted, strict=True)
        ]
        return " ".join([self._scene.name(self.seat), *shown] if self._scene.seating else shown)
