"""Who is meant by a clause, and whose each value and loose tile is."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from scorer.inputs.speech.clauses import NO_PARTY, Clause, Party
from scorer.inputs.speech.lattice import Lattice
from scorer.inputs.speech.lexicon import CALLING, GIVING, NON_DEALER, Term, Terminal, Who
from scorer.inputs.speech.numerals import Tiles
from scorer.inputs.speech.scene import NO_WINNER, UNCOUNTED, UNNAMED, Scene, Unclear
from scorer.inputs.speech.share import Call, Share
from scorer.inputs.speech.words import NO_WORD, Uttered
from scorer.model.tiles import DRAGONS, EAST, FLOWERS, KIND, mpsz
from scorer.text.language import listed, tr

_THE_TWO = ("他俩", "她俩", "两个人", "两人", "俩人", "两个都", "双双", "二人", "2人", "both")
_THEY = ("他们", "她们", "佢哋", "佢地")


class Roll(NamedTuple):
    """The players of whom a word, such as `tenpai`, is said to be true or false."""

    word: str
    is_so: bool
    people: Sequence[Who] = ()
    group: Terminal | None = None  # EVERYONE, or the OTHERS
    heads: int = 0
    is_only: bool = False


@dataclass
class Handover:
    """Points or money that one player gives another. `None` is not said, and no names are all the others."""

    givers: list[Who] | None
    takers: list[Who] | None
    amount: Decimal | None = None
    kinds: set[Terminal] = field(default_factory=set)  # of its verb and its amount

    def takes_in(self, new: "Handover") -> bool:
        """If that only says more of the same payment, as in 老王少给了两分，补给小李."""
        givers = new.givers if self.givers is None else self.givers
        takers = new.takers if self.takers is None else self.takers
        amount = new.amount if self.amount is None else self.amount
        if is_so := new.givers in (None, givers) and new.takers in (None, takers) and new.amount in (None, amount):
            self.givers, self.takers, self.amount, self.kinds = givers, takers, amount, self.kinds | new.kinds
        return is_so


class Subjects:
    """What has been told so far. A clause with no subject takes the last one, and a value goes to the winner."""

    def __init__(self, words: Sequence[Uttered], scene: Scene, lattice: Lattice) -> None:
        self._words, self._scene, self._lattice = words, scene, lattice
        self.shares = [Share()]
        self.payers: list[Who] = []
        self.liable: list[Who] = []  # said to pay for all
        self.rolls: list[Roll] = []
        self.events: list[tuple[Term, list[Who]]] = []
        self.handovers: list[Handover] = []
        self.kinds: set[Terminal] = set()  # of the words that bear on the whole line
        self._winners = self.shares[:]  # those whom a value is about
        self._subject: list[Who] = []
        self._named: list[list[Who]] = []  # by clause, for pronouns
        self._last: Terminal | None = None  # the verb of the last clause that had a subject
        self._claim: Call | Share | None = None  # the last thing for which a tile was taken
        self._gift: Call | None = None  # a tile given, for what is yet to be said
        self._awaiting: Call | str | None = None  # what a loose tile would belong to: a meld, a word's name, or ""
        self._batch: list[Call] = []  # the melds of the last clause that had any
        self._wanted: list[Call] = []  # kongs that were only tried, and must have been robbed
        self._losers: list[Who] = []
        self._drawer: list[Who] = []
        self._idle: set[Who] = set()  # named only in small talk
        self._is_a_wait = False  # the last value was a kind of wait, which may name its tile
        self._drew, self._was_turned, self._heads = False, False, 0

    def has(self, *kinds: Terminal) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def _people(self, party: Party, unlikely: Sequence[Who] = ()) -> list[Who] | None:
        """No names stand for a group. A pronoun is the one player, last named, who is not `unlikely`."""
        if party is NO_PARTY or (party.group == "ME" and not self._scene.seating):
            return None
        if party.group in ("PRONOUN", "RELATIVE"):
            meant = [{named[-1]} if party.group == "RELATIVE" else {*named} - {*unlikely} for named in self._named]
            if len(last := next(filter(None, reversed(meant)), set())) != 1:
                raise Unclear(tr(UNNAMED))
            return list(last)
        if party.group == "ME":
            name, names = party.word.typed, listed(self._scene.seating)
            raise Unclear(tr("`{name}` is not one of the players: {names}.", name=name, names=names))
        people = list(dict.fromkeys(map(self._scene.known_as, party.people)))
        if NON_DEALER in people[1:] and self._scene.dealer not in people:  # Ben's non-dealer mangan
            people.remove(NON_DEALER)
        if party.group in ("BOTH", None) and not (people or party.but) and len(self._subject) > 1:
            return self._subject if party.heads in (0, len(self._subject)) else []
        if not (people or party.but) and party.word.text.startswith((*_THE_TWO, *_THEY)):
            pair = list(dict.fromkeys(who for named in self._named for who in named))
            if len(pair) == 2:
                return pair  # 她俩 are the two who have been named, and never everyone or the other two
            if party.word.text.startswith(_THE_TWO):
                raise Unclear(tr(UNNAMED))
        if people and party.heads not in (0, len(people)):
            raise Unclear(tr(UNNAMED))
        return people

    def _one(self, people: list[Who] | None) -> Who | None:
        if people is not None and len(people) != 1:
            raise Unclear(tr(UNNAMED))
        return people[0] if people else None

    @property
    def _won(self) -> list[Who]:
        return [share.who for share in self.shares if share.who]

    def _sides(self, clause: Clause) -> tuple[list[Who] | None, list[Who] | None]:
        """Who took the tile, and who gave it. A passive or a dative turns the clause round."""
        gives, others = clause.verb in GIVING, clause.others
        subject = self._people(clause.subject, self._won if gives else self.payers)
        if not others and "PASSIVE" not in clause.notes:
            return (None, subject or None) if gives else (subject, None)
        if gives and subject and self._won and self._scene.slang.fed:  # Cho fed him
            unlikely = self._scene.all_but(self._won)
        else:
            unlikely = (self.payers if "by" in others else self._subject) if subject is None else subject
        found = {role: self._people(party, unlikely) for role, party in others.items()}
        is_passive = "PASSIVE" in clause.notes
        is_dative = not gives and (clause.verb not in ("TSUMO", "ENDING") or not subject)  # 给老王胡了
        agent = found.get("by") or (found.get("toward") if is_passive else None)
        agent = agent or (found.get("to") if is_dative else None)
        if agent or is_passive:
            is_next = not clause.is_after_pause or self._last in (*CALLING, *GIVING)
            patient = subject or (self._subject if is_next and self._subject != agent else None) or None
            if gives:
                return (patient if is_passive or subject else None) or found.get("to"), agent
            return agent, found.get("from") or found.get("object") or (None if clause.verb == "TSUMO" else patient)
        if gives:
            return found.get("to") or found.get("toward") or found.get("object"), subject or found.get("from")
        if "toward" in found and not clause.verb and not subject and "from" in found:  # 鈴木から佐藤へ
            return found["toward"], found["from"]
        givers = [people for role, people in found.items() if people is not None]
        if len(givers) > 1 or ("toward" in found and clause.verb not in ("RON", "HITS")) or "to" in found:
            raise Unclear(tr(NO_WINNER))
        return subject, givers[0] if givers else None

    def _name_winners(self, people: Sequence[Who], is_carried: bool = False) -> None:
        if NON_DEALER in people:
            self._winners[0].seats.append(NON_DEALER)
        for number, who in enumerate(who for who in people if who != NON_DEALER):
            if who.offset:
                raise Unclear(tr(UNNAMED))
            share = next((each for each in self.shares if each.who in (who, None)), None)
            if not share:
                self.shares.append(share := Share())
            share.is_carried = is_carried and (share.is_carried or not share.who)
            share.who, self._winners = who, [*self._winners[:number], share]

    def _carry_winner(self) -> None:
        """With no winner yet, what is said of a win is said of the last subject, unless that player paid."""
        first = self._winners[0]
        may_win = len(self._subject) == 1 and self._subject[0] not in self.payers and not self._subject[0].offset
        is_open = not first.who or first.is_carried
        if may_win and is_open and self._last in (*CALLING, "LISTED", "UNLISTED", "STAYS", "WAIT"):
            self._name_winners(self._subject, is_carried=True)

    def _become_subject(self, people: list[Who] | None, verb: Terminal | None) -> None:
        if people:
            self._subject = people
        self._last = verb if people or (verb and self._last != "OF_TILES") else self._last

    def _add_payers(self, givers: list[Who] | None) -> None:
        if givers == []:
            raise Unclear(tr(UNNAMED))
        self.payers += givers or []

    def _is_self_drawn(self) -> bool:
        return any(self._scene.is_self_draw(share.terms, share.patterns) for share in self.shares)

    def _add_calls(self, call: Call, count: int) -> None:
        owners = [[each] for each in call.owners] if None not in call.owners else [call.owners]
        self._batch = [replace(call, owners=each) for each in owners for _ in range(count)]
        self._winners[-1].calls += self._batch
        self._claim = self._awaiting = self._batch[-1]

    def _values(self, words: Sequence[Uttered], verb: Uttered = NO_WORD) -> None:
        for last, word, after in zip([NO_WORD, *words], words, [*words[1:], NO_WORD], strict=False):
            if word.is_tiles and not self._lattice.has_tiles and not word.is_denied and not word.has("FLOWERS"):
                count = next((each.one(str) for each in (last, after) if each.rule == "count"), "")
                if "wild" in self._scene.slang.counts.get(count, ""):
                    continue  # 飘了一只白板
                is_awaited = self._awaiting or (self._awaiting == "" and self._is_a_wait and not word.is_apart)
                is_listed = isinstance(self._awaiting, Call) and "AND" not in word.before and self._awaiting.tiles
                if not word.has("SAID") or (is_awaited and not is_listed):
                    self._loose_tiles(word.tiles, word)
                    continue
                is_bound = verb is not NO_WORD and verb.end == word.start and len(word.text) > 1
                if is_bound and after is NO_WORD and not self._scene.knows("open"):
                    raise word.stray()  # 自摸红中 may only name the winning tile
            if word.is_a_number and last.holds("UNIT") and self._scene.knows("fu"):
                self._winners[0].terms.append(Term("fu", str(word.one(Decimal))))  # two han forty
            elif word.rule == "times" and after.has("OF_TILES"):
                self._winners[0].mentions.add(f"{word.one(Decimal)} {after.tile_word}")
            elif word.counts("melds") and not (self._scene.lexicon.scores_honours and last.has("SAID")):
                self._winners[0].mentions.add("gloss")
            elif word.rule == "sum" or (word.rule == "points" and not self._scene.knows("points")):
                if len(word.values(Decimal)) != 1 or word.is_denied:
                    raise Unclear(tr(UNCOUNTED))
                self.handovers.append(Handover(None, None, word.one(Decimal), {*word.kinds}))
            elif not (word.counts("pieces") and self._is_restated(word)):
                self._value(word)

    def _is_restated(self, count: Uttered) -> bool:
        """As in 下了个蛋，三张, where one more tile would be paid for."""
        meld, size = self._awaiting, count.one(Decimal)
        return isinstance(meld, Call) and size == (len(meld.tiles) or (4 if "kan" in "".join(meld.kinds) else 3))

    def _value(self, word: Uttered) -> None:
        if self._last in GIVING and word.has("SAID") and word.has("LISTED") and "OF" not in word.before:
            self.kinds.add("LISTED")  # it may be the payer's riichi
        self.kinds.update(word.kinds.keys() & {"PAYOUT"})
        is_more = word.rule == "tiles" and self._awaiting and self._winners[0].tiles  # dora indicators 2m 3p
        if is_more and isinstance(self._awaiting, str):
            self._winners[0].add_tiles(self._awaiting, word.tiles)
            return
        if word.rule in ("round", "seat") and self._scene.seating and not self._lattice.has_tiles:
            first = word.tokens[0]  # A game knows the winds, so there 门风南 is a pung of it.
            senses = dict(self._scene.lexicon.meanings(self._lattice.text[first.start : first.end]))
            if "SAID" in senses and first.kind != "WIND":
                word = Uttered("word", [first._replace(kind="SAID", value=senses["SAID"])])
        for share in self._winners:
            share.hear(word, self._scene)
        self._is_a_wait = word.has("WAITING") or word.text in self._scene.lexicon.waits
        if word.tile_word and not word.is_denied and not word.has("BARE"):
            self._awaiting = word.tile_word
        else:
            self._awaiting = "" if self._is_a_wait or self._awaiting == "" else None

    def _loose_tiles(self, tiles: Tiles, word: Uttered) -> None:
        awaiting, share, lexicon = self._awaiting, self._winners[-1], self._scene.lexicon
        is_a_set = len(tiles) == 3 and len(set(tiles)) == 1
        if not tiles:
            return
        if isinstance(awaiting, Call) and awaiting.kinds and awaiting.kinds[0] in lexicon.own_melds:
            awaiting.tiles += tiles
        elif isinstance(awaiting, Call) and awaiting.kinds == ["chi"]:
            if awaiting.tiles:
                self._add_calls(Call(["chi"], tiles, None, awaiting.owners), 1)
            awaiting.feed(awaiting.feeder, tiles)
        elif isinstance(awaiting, Call):
            alike = awaiting.kinds, awaiting.owners
            for tile in dict.fromkeys(tiles):  # 两个明杠，三万和七条  碰了南风和白板
                same = [each for each in (*share.calls, awaiting) if (each.kinds, each.owners) == alike]
                if not (call := next((each for each in same if not each.tiles), None)):
                    if word.is_after_pause or awaiting.feeder:
                        raise word.stray()
                    share.calls.append(call := Call(awaiting.kinds, (), None, awaiting.owners))
                call.feed(call.feeder, (tile,))
        elif awaiting and not is_a_set:
            share.add_tiles(awaiting, tiles)
        elif is_a_set and not self._scene.knows("open") and "暗" not in self._lattice.text:
            share.calls.append(Call(["pon"], tiles))
        elif any(each.has("GLOSS") and not each.is_denied for each in self._words) and not lexicon.scores_honours:
            share.mentions.add("gloss")
        elif self._is_waited_on(tiles) or (awaiting == "" and (self._is_a_wait or self._is_idle(tiles))):
            share.mentions.add(mpsz(tiles))
        else:
            raise Unclear(tr("Give all the tiles of the hand together, and then the winning tile."))

    def _is_waited_on(self, tiles: Tiles) -> bool:
        """五万 or 三六饼 after the verb. 四六万 is a wait that may score, and so needs its name too."""
        kinds = sorted(KIND[tile] for tile in tiles)
        is_open = all(high - low == 3 for low, high in pairwise(kinds))
        is_named = len(tiles) < 3 and any(word.text in self._scene.lexicon.waits for word in self._words)
        return kinds[-1] < EAST and (is_named or (self._awaiting == "" and is_open))

    def _is_idle(self, tiles: Tiles) -> bool:
        """An honour that was won on, where no pung of it would score."""
        is_plain = not DRAGONS >> tiles[0] & 1 or not self._is_self_drawn()
        return len(tiles) == 1 and tiles[0] not in FLOWERS and is_plain and not self._scene.lexicon.scores_honours
