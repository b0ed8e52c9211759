"""What the clauses of a line tell: who won, who paid, whose each meld is. None of it is notation yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import cycle, pairwise
from typing import NamedTuple

from scorer.inputs.speech.clauses import CALLING, GIVING, PAYING, WINNING, Clause, Clauses, Party, Word, words_of
from scorer.inputs.speech.lattice import Lattice, Span
from scorer.inputs.speech.lexicon import NON_DEALER, THE_DEALER, Saying, Term, Terminal, Who
from scorer.inputs.speech.scene import NoWinner, Scene, Stray, Unclear, Unnamed, one_thing
from scorer.inputs.speech.share import RON, TSUMO, Call, Share, tiles_in
from scorer.inputs.speech.tile_words import Tiles
from scorer.model.tiles import DRAGONS, EAST, FLOWERS, KIND, mpsz
from scorer.text.language import listed, tr

CHANKAN = Term("chankan")
_HOW_WON: dict[Terminal | None, Term] = {"RON": RON, "DISCARD": RON, "TSUMO": TSUMO, "ROBS": CHANKAN}
_OF_THE_LINE: set[Terminal] = {"CORRECTION", "CASH", "FEE", "POT", "REASON", "LAST_HAND"}
_SHARED = ("WINS", "TAKES", "RON", "SEVERAL")  # by the winners of one discard
_MOST_CALLS = 4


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


class Telling:
    """A clause with no subject takes the last one. A value goes to the winner, and a loose tile to what awaits one."""

    def __init__(self, phrases: Sequence[Span], scene: Scene, lattice: Lattice) -> None:
        self._scene, self._lattice = scene, lattice
        self.shares = [Share()]
        self.payers: list[Who] = []
        self.liable: list[Who] = []  # said to pay for all
        self.rolls: list[Roll] = []
        self.events: list[tuple[Term, list[Who]]] = []
        self.handovers: list[Handover] = []
        self.figures = [span for span in phrases if span.rule == "figure"]
        self.tallies = {token.value for span in phrases for token in span.tokens("TALLY") if token.value}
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
        self._is_a_wait = False  # the last value was a kind of wait, which may name its tile
        self._drew, self._heads = False, 0
        words = words_of([span for span in phrases if span.rule != "figure"], lattice.text)
        self.is_one_word = len(words) == 1 and (bool(words[0].senses) or len(words[0].span.parts) == 1)
        words = [word for word in words if not self._is_a_tally(word)]
        self._has_a_gloss = any(word.has("GLOSS") and not word.is_denied for word in words)
        self._names_a_wait = any(map(self._is_the_name_of_a_wait, words))
        if self.figures and any(word.has("WHO", *PAYING, *WINNING, *GIVING) for word in words):
            raise one_thing()
        self._tells_of_a_winner = any(word.has("TSUMO", "SAID", "TAKES") and not word.has("EVENT") for word in words)
        for clause in Clauses(words, lattice.typed, scene).found:
            self._hear(clause)
        self._finish()

    def has(self, *kinds: Terminal) -> bool:
        return not self.kinds.isdisjoint(kinds)

    @property
    def is_only_terms(self) -> bool:
        """Whether it tells of no win, payment or event."""
        first = self.shares[0]
        return self.shares == [Share(terms=first.terms)] and not (self.payers or self.events or self.handovers)

    def _is_a_tally(self, word: Word) -> bool:
        if is_so := bool(word.span.tokens("TALLY")) and (bool(self.figures) or word.has("TALLY")):
            self.kinds.add("TALLY")
        return is_so

    def _is_the_name_of_a_wait(self, word: Word) -> bool:
        return self._lattice.text[word.span.first.start : word.span.end] in self._scene.lexicon.waits

    def _stray(self, word: Word) -> Stray:
        return Stray(self._lattice.typed[word.span.first.start : word.span.end], word.span.first.start + 1)

    # Who is meant

    def _people(self, party: Party | None, unlikely: Sequence[Who | None] = ()) -> list[Who] | None:
        """No names stand for a group. A pronoun is the one player, last named, who is not `unlikely`."""
        if party is None or (party.group == "ME" and not self._scene.seating):
            return None
        if party.group in ("PRONOUN", "RELATIVE"):
            for named in reversed(self._named):
                left = named[-1:] if party.group == "RELATIVE" else [who for who in named if who not in unlikely]
                if len(set(left)) > 1:
                    raise Unnamed
                if left:
                    return left[:1]
        if party.group == "ME":
            name, names = self._stray(party.word).word, listed(self._scene.seating)
            raise Unclear(tr("`{name}` is not one of the players: {names}.", name=name, names=names))
        if party.group in ("PRONOUN", "RELATIVE"):
            raise Unnamed
        people = list(dict.fromkeys(map(self._scene.known_as, party.people)))
        if NON_DEALER in people[1:] and self._scene.known_as(THE_DEALER) not in people:  # Ben's non-dealer mangan
            people.remove(NON_DEALER)
        if party.group in ("BOTH", None) and not (people or party.but) and len(self._subject) > 1:
            return self._subject if party.heads in (0, len(self._subject)) else []
        if people and party.heads not in (0, len(people)):
            raise Unnamed
        return people

    def _one(self, people: list[Who] | None) -> Who | None:
        if people is not None and len(people) != 1:
            raise Unnamed
        return people[0] if people else None

    @property
    def _won(self) -> list[Who | None]:
        return [share.who for share in self.shares if share.who]

    def _sides(self, clause: Clause) -> tuple[list[Who] | None, list[Who] | None]:
        """Who took the tile, and who gave it. A passive or a dative turns the clause round."""
        gives, others = clause.verb in GIVING, clause.others
        subject = self._people(clause.subject, self._won if gives else self.payers)
        found = {
            role: self._people(party, subject or (self.payers if role == "by" else self._subject))
            for role, party in others.items()
        }
        is_passive = "PASSIVE" in clause.notes
        agent = found.get("by") or (found.get("toward") if is_passive else None)
        if not gives:
            agent = agent or (found.get("to") if clause.verb not in ("TSUMO", "ENDING") else None)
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
            raise NoWinner
        return subject, givers[0] if givers else None

    def _name_winners(self, people: Sequence[Who], is_carried: bool = False) -> None:
        if NON_DEALER in people:
            self._winners[0].seats.append(NON_DEALER)
        for number, who in enumerate(who for who in people if who != NON_DEALER):
            if who.offset:
                raise Unnamed
            share = next((each for each in self.shares if each.who in (who, None)), None)
            if not share:
                self.shares.append(share := Share())
            share.is_carried = is_carried and (share.is_carried or not share.who)
            share.who, self._winners = who, [*self._winners[:number], share]

    def _carry_winner(self) -> None:
        """With no winner yet, what is said of a win is said of the last subject, unless that player paid."""
        first = self._winners[0]
        if self._last in (*CALLING, "LISTED", "UNLISTED", "STAYS", "WAIT") and (not first.who or first.is_carried):
            if len(self._subject) == 1 and self._subject[0] not in self.payers and not self._subject[0].offset:
                self._name_winners(self._subject, is_carried=True)

    # Clauses

    def _hear(self, clause: Clause) -> None:
        verb, word, party = clause.verb, clause.word, clause.subject
        is_past = "LAST_HAND" in clause.notes or bool(word and "AFTER" in word.after and self._tells_of_a_winner)
        if is_past and verb == "EVENT" and word and word.senses[verb].value == Term("draw"):
            self.shares[0].mentions.add("last-drawn")
            return
        self.kinds |= clause.notes & _OF_THE_LINE
        if "DRAWS" in clause.notes:
            self._drew, self._awaiting = True, ""
        is_meld = "ADDS" in clause.notes or (bool(clause.rest) and clause.rest[0].span.rule == "call")
        is_roll = verb in ("LISTED", "UNLISTED")
        if "WANTS" in clause.notes and verb != "CALL":
            raise one_thing()
        if party and party.people and not (verb or clause.others or clause.notes) and clause.rest:
            is_a_tile = [each.has("TILES") and not each.has("SAID", "FLOWERS") for each in clause.rest] == [True]
            if is_a_tile and self._won and self._people(party) != self._won:
                verb = clause.verb = "FEEDS"  # 胡的是老王那张五万
        if verb == "FEEDS" and ("POT" in clause.notes or any(each.span.tokens("MONEY") for each in clause.rest)):
            verb = clause.verb = "PAYS"
        if word and not is_roll and (word.is_denied or (party and party.group == "NOBODY")):
            self._deny(clause, word)
        elif verb in GIVING:
            self._give(clause)
        elif verb in CALLING or (is_meld and not verb):
            self._call(clause)
        elif verb in PAYING or self._is_a_payment(clause):
            self._pay(clause)
        elif verb == "OF_TILES":
            self._show(clause)
        elif word and verb not in (*WINNING, "SEVERAL"):
            self._state(clause, word)
        else:
            self._win(clause)
        self._drawer = self._subject if "DRAWS" in clause.notes else self._drawer
        named = [who for each in (party, *clause.others.values()) if each for who in (*each.people, *each.but)]
        if named:
            self._named.append(list(map(self._scene.known_as, named)))

    def _become_subject(self, people: list[Who] | None, verb: Terminal | None) -> None:
        if people:
            self._subject = people
        self._last = verb if people or (verb and self._last != "OF_TILES") else self._last

    def _deny(self, clause: Clause, word: Word) -> None:
        verb, party = clause.verb, clause.subject
        people = self._people(party)
        if verb == "TSUMO" or (verb in ("RON", "DEALS_IN") and not people):
            self._winners[0].say(Saying((RON if verb == "TSUMO" else TSUMO,)))
        elif verb in ("WINS", "TAKES"):
            self._losers += people or []
            self.kinds |= {"NOBODY"} if party and not people and party.group != "OTHERS" else set()
        elif verb in ("ROBS", "ENDING"):
            self._winners[0].absent += word.span.values(Saying)[:1]
        elif verb not in ("STAYS", "OWN_MELD", "FED", "COVERS", "DEALS_IN") and "kan" not in _kinds_of(word):
            raise self._stray(word)
        if clause.others or (verb in CALLING and clause.rest):
            raise self._stray(word)
        self._become_subject(people, "WAIT")
        self._values(clause.rest)

    def _win(self, clause: Clause) -> None:
        verb, word, party = clause.verb, clause.word, clause.subject
        takers, givers = self._sides(clause)
        tells = any(map(self._tells_of_a_win, clause.rest))
        if verb == "SEVERAL" and word:
            self.kinds.update(word.senses.keys() & {"SEVERAL"})
            self.events += [(event, []) for event in word.span.values(Term)]
            self.shares[0].mentions.update(str(each.terms[0]) for each in word.span.values(Saying))
            if takers and len(takers) == 1 and not (tells or givers):  # 老李一炮双响
                takers, givers = None, takers
        self._add_payers(givers)
        if takers == [] and party and party.group != "BOTH" and (verb or (tells and not party.word.has("CHATTER"))):
            self._take_gift()
            if verb not in _SHARED:
                raise NoWinner
            self._heads = party.heads or self._scene.players - 1  # 两家都胡
            self.kinds.add("SEVERAL")
            takers = self._scene.all_but(self.payers) if self.payers and self._heads == self._scene.players - 1 else []
        is_bare = bool(party and party.people) and not (clause.rest or clause.notes - {"ALSO"})
        if takers and (verb or tells or is_bare):
            if len(takers) > 1 and party and party.people and verb not in _SHARED and "BOTH" not in party.marks:
                raise Unclear(tr("Two names do not say who won. Say who dealt in, as in `from:{name}`.", name="…"))
            if party and not verb and party.word.has("TILES") and (self._winners[0].terms or self._winners[0].patterns):
                self.kinds.add("TILES")  # in `riichi east` it may be one
            if party and not verb and not clause.rest and self._is_doubtful(party.word):
                raise Unclear(tr("Say who won and who dealt in, as in `from:{name}`.", name="…"))
            self._name_winners(takers)
            if "ALSO" in clause.notes or (party and "ALSO" in party.marks and len(takers) == 1):
                self.kinds.add("ALSO")
        elif verb or tells or givers:
            is_anothers = self._last in CALLING and self._won and self._subject != self._won[-1:]
            if verb and is_anothers and self._winners[0].has_won:  # A自摸，B暗杠，杠上开花
                raise NoWinner
            if verb == "ENDING" and isinstance(self._claim, Call) and None not in self._claim.owners:
                self._become_subject([who for who in self._claim.owners if who], "CALL")
            self._carry_winner()
            if len(self._winners) > 1 and tells:
                raise Unnamed
        is_passive = "PASSIVE" in clause.notes and not takers
        self._become_subject(givers if is_passive else takers, verb or ("WINS" if tells or is_bare else "WAIT"))
        rest = [each for each in clause.rest if not (verb == "ROBS" and each.span.rule == "call")]
        before = [each for each in rest if word and each.span.end <= word.span.first.start]
        self._awaiting = "" if word and not self._awaiting else self._awaiting
        self._values(before)
        if word and verb != "SEVERAL":
            for share in self._winners:
                share.has_won, self._claim = True, share
                ending = word.span.values(Saying, "ENDING")[:1]
                share.say(Saying((_HOW_WON[verb],)) if verb in _HOW_WON else Saying(*ending[0]) if ending else Saying())
                share.win_on(word.span.tokens("WINNING"))
            self._awaiting = ""
        if verb or tells:
            self._take_gift()
        self._values(rest[len(before) :], word)

    def _is_doubtful(self, name: Word) -> bool:
        """In 清一色 胡庄家 the dealer may be the one who pays."""
        share = self._winners[0]
        is_next = share.has_won and not name.is_apart and not name.before
        return not share.who and not self.payers and (is_next or self.has("DEALS_IN"))

    def _tells_of_a_win(self, word: Word) -> bool:
        if word.span.rule == "tile_word":
            return not self._scene.seating or word.span.one(str) == "flowers"
        said = {term.name for each in word.span.values(Saying) for term in each.terms} | {
            *word.span.values(str, "COUNTED")
        }
        if said and self._scene.seating and said <= self._scene.known.keys():  # 庄家连一
            return False
        if any(f"{'no-' if word.is_denied else ''}{name}" in self._scene.slang.together for name in _tile_words(word)):
            return True
        is_idle = word.has("DENIED", "OF_TILES", "GLOSS", "WAITING") or word.is_tiles or word.span.rule == "times"
        return not word.is_denied and (word.has("SAID", "BARE", "FLOWERS") or not is_idle)

    def _show(self, clause: Clause) -> None:
        """Someone bought horses, or turned a tile up."""
        people = self._people(clause.subject)
        is_the_dealers = any(name in self._scene.slang.dealers for word in clause.rest for name in _tile_words(word))
        if is_the_dealers and people not in (None, [self._scene.known_as(THE_DEALER)]):
            raise NoWinner
        self._become_subject(people, "OF_TILES")
        self.kinds.add("OF_TILES")
        self._values(clause.rest)

    def _add_payers(self, givers: list[Who] | None) -> None:
        if givers == []:
            raise Unnamed
        self.payers += givers or []

    def _take_gift(self) -> None:
        if self._drew:
            self._winners[0].say(Saying((TSUMO,)))
        if (gift := self._gift) and not gift.kinds and gift.feeder:
            self._gift = None
            self.payers += [gift.feeder] if gift.feeder not in self._won else []
            self._name_winners([who for who in gift.owners if who and None not in gift.owners])
        self._drew = False

    def _give(self, clause: Clause) -> None:
        """点炮 gives a win, and 点杠 a kong. 点, 打 and `fed` give whichever was last told of, or else is told of next."""
        verb, word = clause.verb, clause.word
        takers, givers = self._sides(clause)
        if givers is None and verb in ("DEALS_IN", "PAYER_IS") and self.payers:  # 点炮的没听
            givers = self.payers[-1:]
        is_carried = givers is None and not (verb == "DEALS_IN" and self._subject and self._subject[0] in self._won)
        if is_carried and self._last not in (None, "OF_TILES"):
            givers = self._subject or None
        elif givers is None and takers and verb == "DEALS_IN" and "object" in clause.others and self._won:
            takers, givers = None, takers  # 老王胡了，点炮小李
        self._drew = False
        maker = self._subject if self._last in CALLING and not clause.is_after_pause else None
        self._become_subject(givers, verb)
        counts, tiles, values = self._sorted(clause.rest, word if verb in ("FEEDS", "FED") else None)
        claim, has_won = self._claim, any(share.has_won or share.patterns for share in self.shares)
        is_open = isinstance(claim, Call) and claim.may_be_fed and (not takers or claim.owners == takers)
        if verb == "FEEDS" and isinstance(claim, Call) and "kan" not in claim.kinds[0] and clause.is_after_pause:
            is_open &= bool(self.payers or self._scene.slang.fed or claim.kinds == ["twelve"]) or self._is_self_drawn()
        is_a_supply = (
            verb == "FEEDS" and bool(self._scene.slang.fed) and (counts > 1 or bool(word and word.has("LISTED")))
        )
        if verb == "FEEDS" and givers and givers[0] in self._won and not (takers or is_open or counts > 1):
            pass  # what the winner threw away
        elif is_a_supply and not is_open:  # 西家供了两手
            for giver in self._scene.all_but(who for who in self._won if who) if givers == [] else givers or ():
                self._add_calls(Call(["pon"], (), giver, takers or [None]), counts)
        elif isinstance(claim, Call) and is_open and verb in ("FED", "FEEDS") and not values and claim.takes(tiles):
            if verb == "FEEDS" and has_won and not (self._scene.seating or self.payers or self._is_self_drawn()):
                raise Unnamed
            if not givers or len(givers) not in (1, len(self._batch)):
                raise Unnamed
            for call, giver in zip(self._batch, cycle(givers)):  # 碰了两次，都是老王打的
                call.feed(giver, tiles)
            self._become_subject(maker, "CALL" if maker else verb)  # 杠了思琪打的八万然后杠上开花
        elif verb == "FED" and takers:
            self._add_calls(Call(["kan"], tiles[:1] * 4, self._one(givers), takers), counts)
        elif verb == "FED" or (verb == "FEEDS" and not values and (self.payers or self._is_not_for(claim))):
            self._take_stale_gift()
            kinds = ["kan"] if verb == "FED" else []
            self._gift = self._awaiting = Call(kinds, tiles[:1] * 4, self._one(givers), takers or self._owners(None))
            if not givers:
                raise Unnamed
        else:
            is_plain = clause.subject and "SUBJECT" not in clause.subject.marks and not clause.others
            if is_plain and word and any(each.span.end <= word.span.first.start for each in values):
                raise Unclear(tr("Say who won and who dealt in, as in `from:{name}`.", name="…"))  # 南家 清一色 点炮
            self._add_payers(givers)
            self._name_winners(takers or ())
            self.kinds |= set() if givers else {"DEALS_IN"}
            for share in self._winners:
                share.has_won, self._claim, self._awaiting = True, share, ""
                share.say(Saying(() if givers else (RON,)))
            if verb == "OF_PAYER" and word:
                self.rolls.append(Roll(str(word.senses[verb].value), False, givers or []))
        self._values(values)

    def _is_self_drawn(self) -> bool:
        return any(self._scene.is_self_draw(share.terms, share.patterns) for share in self.shares)

    def _is_not_for(self, claim: Call | Share | None) -> bool:
        is_told = isinstance(claim, Share) or any(each.patterns or each.terms or each.points for each in self.shares)
        return not is_told or self._is_self_drawn()

    def _take_stale_gift(self) -> None:
        """A kong that was given, with no word of who took it, is the winner's or the last subject's."""
        if gift := self._gift:
            self._gift = None
            if gift.kinds or Term("rinshan") in self.shares[0].terms:
                gift.kinds = ["kan"]
                self._add_calls(gift, 1)
            else:
                self._gift = gift
                self._take_gift()

    def _sorted(self, rest: Sequence[Word], verb: Word | None) -> tuple[int, Tiles, list[Word]]:
        """A clause's count, its loose tiles, and its other words."""
        count, tiles, values = 1, tuple[int, ...](), []
        for word in rest:
            if word.span.rule == "times":
                count *= int(word.span.one(Decimal))
            elif word.span.rule == "call" or (
                word.is_tiles and not self._lattice.has_tiles and (verb or not word.has("SAID"))
            ):
                tiles += tiles_in(word.span)
            else:
                values.append(word)
        if not 0 < count <= 2 * _MOST_CALLS:
            raise Unclear(tr("Say what the number counts, as in `8fan`."))
        return count, tiles, values

    def _owners(self, kinds: Sequence[str] | None) -> list[Who | None]:
        """A kong with no subject goes on about whoever made the last. After another's clause it may be either's."""
        other = self._subject[0] if len(self._subject) == 1 and self._subject[0] not in self._won else None
        if isinstance(self._claim, Call) and self._last in CALLING and (kinds is None or not self._lattice.has_tiles):
            return list(self._claim.owners) if kinds else [None, *self._claim.owners]
        if not other or not self._scene.seating or kinds is None or set(kinds) <= {"chi", "pon"}:
            return [None]
        return [other] if self._last in ("LISTED", "UNLISTED", "OF_TILES") and not self._won else [None, other]

    def _call(self, clause: Clause) -> None:
        word, party, claim = clause.word, clause.subject, self._claim
        is_pronoun = party is not None and party.group == "PRONOUN" and bool(self._won)
        others = {role: each for role, each in clause.others.items() if each.group != "PRONOUN" or clause.verb == "CALL"}
        takers, givers = self._sides(replace(clause, subject=None if is_pronoun else party, others=others))
        count, tiles, values = self._sorted(clause.rest, word)
        kinds, is_added = _kinds_of(word), "ADDS" in clause.notes
        owners = list[Who | None](takers) if takers else self._owners(kinds or ["addkan"])
        if givers and len(givers) > 1 and word and "object" in others:  # 碰了老王和小李各一次
            for giver in givers:
                one = Party(word, [giver])
                self._call(replace(clause, word=replace(word, before={"AGAIN"}), others={"object": one}))
            return None
        feeder = self._one(givers) or next(iter(word.span.values(Who, "feeder")), None) if word else None
        feeder = feeder and self._scene.known_as(feeder)
        is_same = isinstance(claim, Call) and claim.owners == owners
        if takers == [] or (takers and not self._scene.seating and (self._lattice.has_tiles and not self._named)):
            raise NoWinner
        if not kinds and not (isinstance(claim, Call) and is_same):
            kinds = list(self._scene.lexicon.own_melds[:1]) if not self._won else []
        self._become_subject(takers, "CALL")
        if is_added and (clause.verb == "OWN_MELD" or not word):
            kinds = kinds or (claim.kinds if isinstance(claim, Call) else [])
            if not kinds or kinds[0] not in self._scene.lexicon.own_melds:
                raise Unnamed
            self._add_calls(Call([f"{kinds[0]}+{count * max(len(tiles), 1)}"], (), None, owners), 1)
            return self._values(values)
        assert word
        own = tiles_in(word.span) if word.span.rule == "call" else ()
        call = Call(kinds, (), feeder, owners, is_earlier="EARLIER" in clause.notes)
        if len(kinds) > 1 and (is_added or self._drew):
            call.kinds = ["addkan"] if is_added else ["ankan", "addkan"]
        self._drew = False
        if (gift := self._gift) and gift.takes(own or tiles) and (call.may_be_fed or feeder == gift.feeder):
            call.owners = call.owners if takers or None in gift.owners else gift.owners
            if gift.feeder not in call.owners:
                call.feed(gift.feeder, gift.tiles)
                self._gift = None
        is_new = count > 1 or "AGAIN" in word.before
        olds = [each for each in self._winners[-1].calls if self._is_one_players(each, call, bool(takers))]
        if old := next((each for each in olds[::-1] if each.is_told_again(call, own or tiles, is_new)), None):
            old.merge(call, own or tiles)
            self._claim, self._batch, self._awaiting = old, [old], old
            return self._values(values)
        call.feed(call.feeder, own)
        self._add_calls(call, count)
        self._wanted += self._batch if "WANTS" in clause.notes else []
        self._loose_tiles(tiles, word)
        return self._values(values)

    def _is_one_players(self, old: Call, new: Call, is_named: bool) -> bool:
        owners = [{who or self._winners[-1].who for who in each.owners} for each in (old, new)]
        is_a_reminder = len(new.kinds) > 1 and not is_named  # 杠也算上
        return not self._lattice.has_tiles and (is_a_reminder or owners[0] == owners[1])

    def _add_calls(self, call: Call, count: int) -> None:
        owners = [[each] for each in call.owners] if None not in call.owners else [call.owners]
        calls = [
            Call(call.kinds, call.tiles, call.feeder, each, call.is_earlier) for each in owners for _ in range(count)
        ]
        self._winners[-1].calls += calls
        self._batch = calls
        self._claim = self._awaiting = calls[-1]

    def _is_a_payment(self, clause: Clause) -> bool:
        """Where 给 is the only verb, or an amount follows its clause."""
        amounts = [each for each in clause.rest if each.span.rule in ("sum", "points")]
        if clause.verb or len(amounts) != 1 or len(clause.rest) != 1:
            return False
        is_given = "to" in clause.others and (bool(clause.subject or self.handovers) or not self.payers)
        is_open = not clause.subject and bool(self.handovers) and self.handovers[-1].amount is None
        is_a_sum = amounts[0].span.rule == "sum" and not (self._scene.rules.flow.PLAYER_LINE and not self.has("FEE"))
        return is_given or is_open or is_a_sum or self.has("FEE", "POT", "CASH", "CORRECTION")

    def _pay(self, clause: Clause) -> None:
        verb, subject = clause.verb, self._people(clause.subject)
        payers = subject or (self.handovers[-1].givers if self.handovers else None)
        found = {role: self._people(party, () if role == "by" else payers or ()) for role, party in clause.others.items()}
        other = next((found[role] for role in ("to", "toward", "object") if role in found), None)
        source = found.get("from", found.get("by", found.get("object") if "to" in found else None))  # 扣老王4分给小李
        givers, takers = (source if subject is None else subject), other
        if verb == "COLLECTS" or (subject and source and not other):
            givers, takers = (found.get("object") if source is None else source), subject or found.get("to")
        if "OVER" in clause.notes:
            givers, takers = takers, givers
        sums = [word for word in clause.rest if word.span.rule in ("sum", "points") and not word.is_denied]
        sums = [word for word in sums if len(word.span.values(Decimal)) == 1][:1]
        new = Handover(givers, takers, sums[0].span.one(Decimal) if sums else None, {verb} if verb else set())
        new.kinds.update(token.kind for word in sums for _, token in word.span.parts)
        new.kinds.update(mark for party in (clause.subject, *clause.others.values()) if party for mark in party.marks)
        self.kinds.update({"CORRECTION"} if clause.notes & {"OVER", "UNDER"} else ())
        if not (self.handovers and self.handovers[-1].takes_in(new)):
            is_carried = givers is None and verb != "COLLECTS" and self._subject not in ([], takers, self._won)
            new.givers = self._subject if is_carried else givers
            self.handovers.append(new)
        self._become_subject(subject, "PAYS")
        if values := [word for word in clause.rest if word not in sums]:
            self._name_winners(takers or ())
            self._values(values)

    def _state(self, clause: Clause, word: Word) -> None:
        """A clause that says what someone was or did, apart from any win."""
        verb, party = clause.verb, clause.subject or clause.others.get("by")
        value = word.senses[verb].value if verb else None
        is_losers = verb == "COVERS" or value in self._scene.lexicon.about_losers
        people = self._people(party, self._won if is_losers else ())
        if clause.others.keys() - {"by", "object"}:
            raise self._stray(word)
        if people is None and verb != "EVENT":
            people = self._subject or None
        if verb == "EVENT":
            assert isinstance(value, Term)
            self.events.append((value, people or (self._subject if value.name != "draw" and not party else [])))
        elif verb == "STAYS":
            if party and people != [self._scene.known_as(THE_DEALER)]:
                raise self._stray(word)
        elif verb == "COVERS":
            self.liable += [self._one(people or self.payers[-1:]) or NON_DEALER]
        elif people is None and word.is_denied:  # テンパイなし
            self.rolls.append(Roll(str(value), verb != "LISTED", group="EVERYONE"))
        elif people is None:
            self._winners[0].say(Saying((Term(str(value)),))) if word.has("SAID") else self._unnamed(word)
        else:
            self._roll(str(value), (verb == "LISTED") != word.is_denied, people, party)
        self._become_subject(people, verb)
        self._awaiting = "" if verb == "LISTED" else None
        self._values(clause.rest)

    def _unnamed(self, word: Word) -> None:
        name = str(word.span.values(str, "LISTED", "UNLISTED")[0])
        raise Unclear(tr("Say of whom `{word}` is true, as in `{word}:{name}`.", word=name, name=self._scene.name(0)))

    def _roll(self, name: str, is_so: bool, people: list[Who], party: Party | None) -> None:
        is_only = party is not None and bool(party.marks & {"ONLY", "ONLY_BEFORE"} or party.heads)
        if people or not party:
            self.rolls.append(Roll(name, is_so, people, is_only=is_only))
            return
        is_so = is_so != (party.group == "NOBODY" and is_so)
        self.rolls += [Roll(name, not is_so, list(map(self._scene.known_as, party.but)))] if party.but else []
        is_everyone = party.group != "OTHERS" and not party.but and party.heads in (0, self._scene.players)
        self.rolls.append(Roll(name, is_so, (), "EVERYONE" if is_everyone else "OTHERS", party.heads))

    # Values and tiles

    def _values(self, words: Sequence[Word], verb: Word | None = None) -> None:
        for number, word in enumerate(words):
            after = words[number + 1] if number + 1 < len(words) else None
            is_awaited = self._awaiting is not None and (bool(self._awaiting) or not word.is_apart)
            if word.is_tiles and not self._lattice.has_tiles and not word.is_denied and not word.has("FLOWERS"):
                is_a_name = word.has("SAID") and not (is_awaited and (self._awaiting != "" or self._is_a_wait))
                is_listed = isinstance(self._awaiting, Call) and "AND" not in word.before and self._awaiting.tiles
                if not (is_a_name or (word.has("SAID") and is_listed)):
                    self._loose_tiles(tiles_in(word.span), word)
                    continue
                is_bound = verb and verb.span.end == word.span.first.start and word.span.end - verb.span.end > 1
                if is_bound and not after and self._scene.lexicon.openness is None:
                    raise self._stray(word)  # 自摸红中 may only name the winning tile
            last = words[number - 1] if number else word
            if (
                word.span.rule == "sum"
                and len(word.span.parts) == 1
                and last.span.tokens("UNIT")
                and self._scene.knows("fu")
            ):
                self._winners[0].terms.append(Term("fu", str(word.span.one(Decimal))))  # two han forty
            elif word.span.rule == "times" and after and after.has("OF_TILES"):
                self._winners[0].mentions.update(f"{word.span.one(Decimal)} {name}" for name in _tile_words(after))
            elif word.span.rule == "sum" or (word.span.rule == "points" and not self._scene.knows("points")):
                (amount, *more), kinds = word.span.values(Decimal), {token.kind for _, token in word.span.parts}
                if more or word.is_denied:
                    raise Unclear(tr("Say what the number counts, as in `8fan`."))
                self.handovers.append(Handover(None, None, amount, kinds))
            else:
                self._value(word)

    def _value(self, word: Word) -> None:
        if word.has("SAID") and word.has("LISTED") and self._last in GIVING and "OF" not in word.before:
            self.kinds.add("LISTED")  # it may be the payer's riichi
        self.kinds.update(token.kind for token in word.span.tokens("PAYOUT"))
        is_more = word.span.rule == "tiles" and self._awaiting and self._winners[0].tiles  # dora indicators 2m 3p
        if is_more and isinstance(self._awaiting, str):
            return self._winners[0].add_tiles(self._awaiting, tiles_in(word.span))
        for share in self._winners:
            if not share.hear(word, self._scene, self._lattice):
                raise self._stray(word)
        self._is_a_wait = word.has("WAITING") or self._is_the_name_of_a_wait(word)
        names = _tile_words(word) if not word.is_denied and not word.has("BARE") else []
        self._awaiting = names[0] if names else "" if self._is_a_wait or self._awaiting == "" else None

    def _loose_tiles(self, tiles: Tiles, word: Word) -> None:
        awaiting, share = self._awaiting, self._winners[-1]
        is_a_set = len(tiles) == 3 and len(set(tiles)) == 1
        if not tiles:
            return
        if isinstance(awaiting, Call) and awaiting.kinds and awaiting.kinds[0] in self._scene.lexicon.own_melds:
            awaiting.tiles += tiles
        elif isinstance(awaiting, Call) and awaiting.kinds == ["chi"]:
            self._add_calls(Call(["chi"], tiles, None, awaiting.owners), 1) if awaiting.tiles else awaiting.feed(
                None, tiles
            )
        elif isinstance(awaiting, Call):
            for tile in dict.fromkeys(tiles):  # 两个明杠，三万和七条  碰了南风和白板
                same = [
                    each
                    for each in (*share.calls, awaiting)
                    if (each.kinds, each.owners) == (awaiting.kinds, awaiting.owners)
                ]
                if not (call := next((each for each in same if not each.tiles), None)):
                    if word.is_after_pause or awaiting.feeder:
                        raise self._stray(word)
                    share.calls.append(call := Call(awaiting.kinds, (), None, awaiting.owners))
                call.feed(call.feeder, (tile,))
        elif awaiting and not is_a_set:
            share.add_tiles(awaiting, tiles)
        elif is_a_set and self._scene.lexicon.openness is None and "暗" not in self._lattice.text:
            share.calls.append(Call(["pon"], tiles))
        elif self._has_a_gloss and not self._scene.lexicon.scores_honours:
            share.mentions.add("gloss")
        elif self._is_waited_on(tiles) or (awaiting == "" and (self._is_a_wait or self._is_idle(tiles))):
            share.mentions.add(mpsz(tiles))
        else:
            raise Unclear(tr("Give all the tiles of the hand together, and then the winning tile."))

    def _is_waited_on(self, tiles: Tiles) -> bool:
        """五万 or 三六饼 after the verb. 四六万 is a wait that may score, and so needs its name too."""
        kinds = sorted(KIND[tile] for tile in tiles)
        is_open = all(high - low == 3 for low, high in pairwise(kinds))
        return kinds[-1] < EAST and ((self._awaiting == "" and is_open) or (len(tiles) < 3 and self._names_a_wait))

    def _is_idle(self, tiles: Tiles) -> bool:
        """An honour that was won on, where no pung of it would score."""
        is_plain = not DRAGONS >> tiles[0] & 1 or not self._is_self_drawn()
        return len(tiles) == 1 and tiles[0] not in FLOWERS and is_plain and not self._scene.lexicon.scores_honours

    def _finish(self) -> None:
        first = self.shares[0]
        if self._drew and not self.events and not (first.calls and not self._won):  # 这把是老王摸的
            if first.mentions and not (first.patterns or first.has_won or self._won):
                raise NoWinner
            self._name_winners([] if self._won else self._drawer, is_carried=True)
            self._take_gift()
        self._drew = False
        self._take_stale_gift()
        if not self._scene.rules.flow.PLAYER_LINE:  # 三家都给 only says what the rules do
            self.handovers = [each for each in self.handovers if each.amount is not None or each.givers != []]
        if self._heads not in (0, len(self.shares)):
            raise NoWinner
        if len(self.shares) > 1:
            self.events = [each for each in self.events if each[0] != Term("abort", "triple-ron")]
        if self.has("NOBODY") and not (self.events or self._won):
            self.events.append((Term("draw"), []))
        if any(who in self._won for who in self._losers) and not self.events:
            raise NoWinner
        if self.has("OF_TILES") and not (first.who or first.seats or self.events):
            raise NoWinner
        if self.has("LISTED") and not first.patterns and len(first.terms) < 3:
            raise Unnamed
        if CHANKAN in first.terms:  # the kong that was robbed is no kong
            robbed = [each for each in first.calls if each.may_be_robbed and each.owners[-1] not in (None, first.who)]
            for call in [each for each in robbed if not self.payers or each.owners[-1] in self.payers][-1:]:
                first.calls.remove(call)
                self.payers += [owner for owner in call.owners[-1:] if owner]
        if any(call in share.calls for call in self._wanted for share in self.shares):
            raise one_thing()


def _kinds_of(word: Word | None) -> list[str]:
    """A kong that is not said to be open or concealed may be either."""
    if not word:
        return []
    kind = next(iter(word.span.values(str, "CALL", "OWN_MELD")), "chi")
    return ["kan", "ankan"] if kind == "kong" else [kind]


def _tile_words(word: Word | None) -> list[str]:
    return word.span.values(str, "OF_TILES") if word and word.span.rule != "count" else []
