"""What the clauses of a line tell: who won, who paid, whose each meld is. None of it is notation yet."""

from collections.abc import Sequence
from decimal import Decimal

from scorer.inputs.speech.claims import Claims
from scorer.inputs.speech.clauses import NO_PARTY, Clause, Clauses, Party
from scorer.inputs.speech.lattice import Lattice, Span
from scorer.inputs.speech.lexicon import CALLING, GIVING, PAYING, WINNING, Saying, Term, Terminal, Who
from scorer.inputs.speech.scene import NO_WINNER, ONE_THING, UNNAMED, WHOSE, Scene, Unclear
from scorer.inputs.speech.share import RON, TSUMO, Call, Share
from scorer.inputs.speech.subjects import Handover, Roll
from scorer.inputs.speech.words import NO_WORD, Uttered, linked, words_of
from scorer.rules.lines import END
from scorer.text.language import tr

CHANKAN = Term("chankan")
_HOW_WON: dict[Terminal | None, Term] = {"RON": RON, "DISCARD": RON, "TSUMO": TSUMO, "ROBS": CHANKAN}
_OF_THE_LINE: set[Terminal] = {"CORRECTION", "CASH", "FEE", "POT", "REASON", "LAST_HAND"}
_SHARED = ("WINS", "TAKES", "RON", "SEVERAL")  # by the winners of one discard


class Telling(Claims):
    def __init__(self, phrases: Sequence[Span], scene: Scene, lattice: Lattice) -> None:
        said = [Uttered(span.rule, span.tokens, lattice.typed, lattice.text) for span in phrases]
        words = words_of([word for word in said if word.rule != "figure"], lattice.text, bool(scene.seating))
        super().__init__(words, scene, lattice)
        self._of_several: list[Saying] = []  # 一炮三响, which a game works out if all the winners are named
        self.figures = [word for word in said if word.rule == "figure"]
        self.tallies = {keyword for word in said if "TALLY" in word.kinds for keyword in word.values(str, "TALLY")}
        self.is_one_word = len(words) == 1 and (bool(words[0].senses) or len(words[0].tokens) == 1)
        if tallies := [word for word in words if "TALLY" in (word.kinds if self.figures else word.senses)]:
            self.kinds.add("TALLY")
            words = linked([word for word in words if word not in tallies])
        if self.figures and any(word.has("WHO", *PAYING, *WINNING, *GIVING) for word in words):
            raise Unclear(tr(ONE_THING))
        for clause in Clauses(words, scene).found:
            self._hear(clause)
        self._finish()

    @property
    def is_only_terms(self) -> bool:
        """Whether it tells of no win, payment or event."""
        first = self.shares[0]
        return self.shares == [Share(terms=first.terms)] and not (self.payers or self.events or self.handovers)

    @property
    def tells_of_losers(self) -> bool:
        return bool(self.payers or self.rolls or self.liable)

    def _hear(self, clause: Clause) -> None:
        verb, word, party = clause.verb, clause.word, clause.subject
        if verb == "EVENT" and word.senses[verb] == Term("draw"):
            has_a_winner = any(each.has("TSUMO", "SAID", "TAKES") and not each.has("EVENT") for each in self._words)
            if "LAST_HAND" in clause.notes or ("AFTER" in word.after and has_a_winner):
                self.shares[0].mentions.add("last-drawn")
                return
        self.kinds |= clause.notes & _OF_THE_LINE
        if "DRAWS" in clause.notes:
            self._drew, self._awaiting = True, ""
        is_meld = "ADDS" in clause.notes and isinstance(self._claim, Call) and self._scene.lexicon.own_melds
        if "WANTS" in clause.notes and verb != "CALL":
            raise Unclear(tr(ONE_THING))
        if party.people and not (verb or clause.others or clause.notes) and clause.rest:
            tile, *more = clause.rest
            is_a_tile = tile.is_tiles and not tile.has("SAID", "FLOWERS") and len(tile.tiles) == 1
            if is_a_tile and not (more or tile.is_after_pause) and self._won and self._people(party) != self._won:
                verb = clause.verb = "FEEDS"  # 胡的是老王那张五万
        if verb == "FEEDS" and ("POT" in clause.notes or any(each.holds("MONEY") for each in clause.rest)):
            verb = clause.verb = "PAYS"
        if word is not NO_WORD and verb not in ("LISTED", "UNLISTED") and (word.is_denied or party.group == "NOBODY"):
            self._deny(clause)
        elif verb in GIVING:
            self._give(clause)
        elif verb in CALLING or (is_meld and not verb):
            self._call(clause)
        elif verb in PAYING or self._is_a_payment(clause):
            self._pay(clause)
        elif verb == "OF_TILES":
            self._show(clause)
        elif verb and verb not in (*WINNING, "SEVERAL"):
            self._state(clause)
        else:
            self._win(clause)
        self._was_turned = "by" in clause.others
        self._drawer = self._subject if "DRAWS" in clause.notes else self._drawer
        if named := [who for each in (party, *clause.others.values()) for who in each.people + each.but]:
            self._named.append(list(map(self._scene.known_as, named)))

    def _deny(self, clause: Clause) -> None:
        verb, word, party = clause.verb, clause.word, clause.subject
        people = self._people(party)
        if verb == "TSUMO" or (verb in ("RON", "DEALS_IN") and not people):
            self._winners[0].say(RON if verb == "TSUMO" else TSUMO)
        elif verb in ("WINS", "TAKES"):
            self._losers += people or []
            self.kinds |= {"NOBODY"} if party and not people and party.group != "OTHERS" else set()
        elif verb in ("ROBS", "ENDING"):
            self._winners[0].absent += word.values(Saying)[:1]
        elif verb not in ("STAYS", "OWN_MELD", "FED", "COVERS", "DEALS_IN") and not word.calls[0].endswith("kan"):
            raise word.stray()
        if clause.others or (verb in CALLING and clause.rest):
            raise word.stray()
        self._become_subject(people, "WAIT")
        self._values(clause.rest)

    def _win(self, clause: Clause) -> None:
        verb, word, party = clause.verb, clause.word, clause.subject
        takers, givers = self._sides(clause)
        tells = any(map(self._tells_of_a_win, clause.rest))
        if verb == "SEVERAL":
            self.kinds.add(verb)
            self.events += [(event, []) for event in word.values(Term)]
            self._of_several += word.values(Saying)
            if takers and len(takers) == 1 and not (tells or givers):  # 老李一炮双响
                takers, givers = None, takers
        if verb == "ROBS" and isinstance(self._claim, Call) and not self._claim.kinds[0].endswith(("kan", "pon")):
            raise Unclear(tr(NO_WINNER))  # an egg that is robbed
        self._add_payers(givers)
        if takers == [] and party and party.group != "BOTH" and (verb or (tells and not party.word.has("CHATTER"))):
            self._take_gift()
            if verb not in _SHARED and (verb or not self.has("SEVERAL")):
                raise Unclear(tr(NO_WINNER))
            self._heads = party.heads or self._scene.players - 1  # 两家都胡
            self.kinds.add("SEVERAL")
            takers = self._scene.all_but(self.payers) if self.payers and self._heads == self._scene.players - 1 else []
        says_more = verb or clause.rest or clause.notes or self.events
        if party.heads and not (party.people or says_more or "CHATTER" in party.marks):
            raise party.word.stray()
        is_bare = bool(party.people) and not (clause.rest or clause.notes - {"ALSO"})
        if is_bare and "CHATTER" in party.marks and not (givers or verb):  # 老王手气真好 says nothing of him
            is_bare, self._idle = False, self._idle | {*party.people}
        if takers and (verb or tells or is_bare):
            if len(takers) > 1 and party.people and verb not in _SHARED and "BOTH" not in party.marks:
                raise Unclear(tr("Two names do not say who won. Say who dealt in, as in `from:{name}`.", name="…"))
            if not verb and party.word.has("TILES") and (self._winners[0].terms or self._winners[0].patterns):
                self.kinds.add("TILES")  # in `riichi east` it may be one
            if party and not verb and not clause.rest and self._is_doubtful(party.word):
                raise Unclear(tr("Say who won and who dealt in, as in `from:{name}`.", name="…"))
            self._name_winners(takers)
            if "ALSO" in clause.notes or ("ALSO" in party.marks and len(takers) == 1):
                self.kinds.add("ALSO")
        elif verb or tells or givers:
            is_anothers = self._last in CALLING and self._won and self._subject != self._won[-1:]
            if verb and is_anothers and self._winners[0].has_won:  # A自摸，B暗杠，杠上开花
                raise Unclear(tr(NO_WINNER))
            if verb == "ENDING" and isinstance(self._claim, Call) and None not in self._claim.owners:
                self._become_subject([who for who in self._claim.owners if who], "CALL")
            self._carry_winner()
            if len(self._winners) > 1 and tells and "BOTH" not in party.marks:
                raise Unclear(tr(UNNAMED))
        is_passive = "PASSIVE" in clause.notes and not takers
        self._become_subject(givers if is_passive else takers, verb or ("WINS" if tells or is_bare else "WAIT"))
        rest = [each for each in clause.rest if not (verb == "ROBS" and each.rule == "call")]
        before = [each for each in rest if each.end <= word.start]
        self._awaiting = "" if verb and not self._awaiting else self._awaiting
        self._values(before)
        if verb and verb != "SEVERAL":
            for share in self._winners:
                share.has_won, self._claim = True, share
                if verb in _HOW_WON or word.holds("ENDING"):
                    share.say(_HOW_WON.get(verb) or word.one(Saying, "ENDING").terms[0])
                if share.winning and word.holds("WINNING"):
                    raise Unclear(tr("Give one winning tile, with all the other tiles of the hand."))
                share.winning += word.tiles if word.holds("WINNING") else ()
            self._awaiting = ""
        if verb or tells:
            self._take_gift()
        self._values(rest[len(before) :], word)

    def _is_doubtful(self, name: Uttered) -> bool:
        """In 清一色 胡庄家 the dealer may be the one who pays."""
        share = self._winners[0]
        is_next = share.has_won and not name.is_apart and not name.before
        return not share.who and not self.payers and (is_next or self.has("DEALS_IN"))

    def _tells_of_a_win(self, word: Uttered) -> bool:
        if word.rule == "tile_word":
            return not self._scene.seating or word.tile_word == "flowers"
        if self._scene.seating:
            said = {*word.values(str, "COUNTED"), *(term.name for each in word.values(Saying) for term in each.terms)}
            if said and said <= self._scene.known.keys():  # 庄家连一
                return False
        if word.tile_word and ("no-" if word.is_denied else "") + word.tile_word in self._scene.slang.together:
            return True
        is_idle = word.has("DENIED", "OF_TILES", "GLOSS", "WAITING") or word.is_tiles or word.rule == "times"
        return not word.is_denied and (word.has("SAID", "BARE", "FLOWERS") or not is_idle)

    def _show(self, clause: Clause) -> None:
        """Someone bought horses, or turned a tile up."""
        people = self._people(clause.subject)
        is_the_dealers = any(word.tile_word in self._scene.slang.dealers for word in clause.rest)
        if is_the_dealers and people not in (None, [self._scene.dealer]):
            raise Unclear(tr(NO_WINNER))
        self._become_subject(people, "OF_TILES")
        self.kinds.add("OF_TILES")
        self._values(clause.rest)

    def _is_a_payment(self, clause: Clause) -> bool:
        """Where 给 is the only verb, or an amount follows its clause."""
        if clause.verb or len(clause.rest) != 1 or clause.rest[0].rule not in ("sum", "points"):
            return False
        is_given = "to" in clause.others and (bool(clause.subject or self.handovers) or not self.payers)
        is_open = not clause.subject and bool(self.handovers) and self.handovers[-1].amount is None
        is_a_sum = clause.rest[0].rule == "sum" and not (self._scene.rules.flow.PLAYER_LINE and not self.has("FEE"))
        return is_given or is_open or is_a_sum or self.has("FEE", "POT", "CASH", "CORRECTION")

    def _pay(self, clause: Clause) -> None:
        verb, subject, parties = clause.verb, self._people(clause.subject), (clause.subject, *clause.others.values())
        payers = subject or (self.handovers[-1].givers if self.handovers else None)
        payers = clause.others["from"].people if "from" in clause.others and not payers else payers
        found = {role: self._people(who, () if role == "by" else payers or ()) for role, who in clause.others.items()}
        other = next((found[role] for role in ("to", "toward", "object") if role in found), None)
        source = found.get("from", found.get("by", found.get("object") if "to" in found else None))  # 扣老王4分给小李
        givers, takers = (source if subject is None else subject), other
        if verb == "COLLECTS" or (subject and source and not other):
            givers, takers = (found.get("object") if source is None else source), subject or found.get("to")
        if "OVER" in clause.notes:
            givers, takers = takers, givers
        sums = [word for word in clause.rest if word.rule in ("sum", "points") and not word.is_denied]
        sums = [word for word in sums if len(word.values(Decimal)) == 1][:1]
        new = Handover(givers, takers, sums[0].one(Decimal) if sums else None, {verb} if verb else set())
        new.kinds.update(*(word.kinds for word in sums), *(party.marks for party in parties))
        self.kinds.update({"CORRECTION"} if clause.notes & {"OVER", "UNDER"} else ())
        if not (self.handovers and self.handovers[-1].takes_in(new)):
            is_carried = givers is None and verb != "COLLECTS" and self._subject not in ([], takers, self._won)
            is_carried &= bool(sums or takers or not self._won)  # 掏钱吧 is said to the table
            new.givers = self._subject if is_carried else givers
            self.handovers.append(new)
        self._become_subject(subject, "PAYS")
        if values := [word for word in clause.rest if word not in sums]:
            self._name_winners(takers or ())
            self._values(values)

    def _state(self, clause: Clause) -> None:
        """A clause that says what someone was or did, apart from any win."""
        verb, word, party = clause.verb, clause.word, clause.subject or clause.others.get("by", NO_PARTY)
        value = word.senses[verb] if verb else None
        is_losers = verb == "COVERS" or value in self._scene.lexicon.about_losers
        people = self._people(party, self._won if is_losers else ())
        if clause.others.keys() - {"by", "object"}:
            raise word.stray()
        if people is None and verb != "EVENT":
            people = self._subject or None
        if isinstance(value, Term):  # an event
            if value.name == END.keyword and "CHATTER" in word.after:  # a game is not ended in passing
                raise word.stray()
            self.events.append((value, people or (self._subject if value.name != "draw" and not party else [])))
        elif verb == "STAYS":
            if party and people != [self._scene.dealer]:
                raise word.stray()
        elif verb == "COVERS":
            self.liable += filter(None, [self._one(people or self.payers[-1:])])
        elif people is None and word.is_denied:  # テンパイなし
            self.rolls.append(Roll(str(value), verb != "LISTED", group="EVERYONE"))
        elif people is None:
            if not word.has("SAID"):
                raise Unclear(tr(WHOSE, word=value, name=self._scene.name(0)))
            self._winners[0].say(Term(str(value)))
        else:
            self._roll(str(value), (verb == "LISTED") != word.is_denied, people, party)
        self._become_subject(people, verb)
        self._awaiting = "" if verb == "LISTED" else None
        self._values(clause.rest)

    def _roll(self, name: str, is_so: bool, people: list[Who], party: Party) -> None:
        is_only = bool(party.marks & {"ONLY", "ONLY_BEFORE"} or party.heads)
        if people or not party:
            self.rolls.append(Roll(name, is_so, people, is_only=is_only))
            return
        is_so = is_so != (party.group == "NOBODY" and is_so)
        self.rolls += [Roll(name, not is_so, list(map(self._scene.known_as, party.but)))] if party.but else []
        is_everyone = party.group != "OTHERS" and not party.but and party.heads in (0, self._scene.players)
        self.rolls.append(Roll(name, is_so, (), "EVERYONE" if is_everyone else "OTHERS", party.heads))

    def _finish(self) -> None:
        first = self.shares[0]
        if self._drew and not self.events and not (first.calls and not self._won):  # 这把是老王摸的
            is_anothers = self._won and not set(self._won).issuperset(self._drawer)
            if is_anothers or (first.mentions and not (first.patterns or first.has_won or self._won)):
                raise Unclear(tr(NO_WINNER))
            self._name_winners([] if self._won else self._drawer, is_carried=True)
            self._take_gift()
        self._drew = False
        self._take_stale_gift()
        if not self._scene.rules.flow.PLAYER_LINE:  # 三家都给 only says what the rules do
            is_a_win = bool(self._won) or not first.calls
            self.handovers = [one for one in self.handovers if one.amount is not None or (one.givers and is_a_win)]
        if self._won and not self.handovers:  # 自摸，拿现金来
            self.kinds.discard("CASH")
        if not (self._won or self.events) and first.has_won and len(left := self._idle - {*self.payers}) == 1:
            self._name_winners([*left])  # 老王真厉害，小李点的炮
        if self.rolls and self._idle - {*self._won, *self.payers, *(who for roll in self.rolls for who in roll.people)}:
            raise Unclear(tr(WHOSE, word=self.rolls[0].word, name=self._scene.name(0)))  # 小李没开门，老王一样
        for saying in self._of_several if len(self.shares) == 1 else ():
            first.say(*saying.terms, patterns=saying.patterns)
        if len(self.shares) > 1:
            self.events = [each for each in self.events if each[0] != Term("abort", "triple-ron")]
        if self.has("NOBODY") and not (self.events or self._won):
            self.events.append((Term("draw"), []))
        is_in_doubt = {*self._won} & {*self._losers} or (self.has("OF_TILES") and not (first.who or first.seats))
        if (is_in_doubt and not self.events) or self._heads not in (0, len(self.shares)):
            raise Unclear(tr(NO_WINNER))
        if self.has("LISTED") and not first.patterns and len(first.terms) < 3:
            raise Unclear(tr(UNNAMED))
        if CHANKAN in first.terms:  # the kong that was robbed is no kong
            added = [each for each in first.calls if "addkan" in each.kinds or len(each.kinds) > 1]
            robbed = [one for one in added if not (one.feeder or one.is_earlier or one.owners[-1] in (None, first.who))]
            for call in [each for each in robbed if not self.payers or each.owners[-1] in self.payers][-1:]:
                first.calls.remove(call)
                self.payers += filter(None, call.owners[-1:])
        if any(call in share.calls for call in self._wanted for share in self.shares):
            raise Unclear(tr(ONE_THING))
