"""Who gave each tile, and whether it went to a win or to a meld."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import cycle

from scorer.inputs.speech.clauses import NO_PARTY, Clause, Party
from scorer.inputs.speech.lexicon import CALLING, Term, Who
from scorer.inputs.speech.numerals import Tiles
from scorer.inputs.speech.scene import NO_WINNER, UNCOUNTED, UNKNOWN, UNNAMED, Unclear
from scorer.inputs.speech.share import RON, TSUMO, Call, Share
from scorer.inputs.speech.subjects import Roll, Subjects
from scorer.inputs.speech.words import Uttered
from scorer.text.language import tr

_MOST_CALLS = 4


class Claims(Subjects):
    """Hears the clauses in which a tile is given, or a meld is made."""

    def _give(self, clause: Clause) -> None:
        """点炮 gives a win, and 点杠 a kong. 打 and `fed` give what was last told of, or else what is told of next."""
        verb, word = clause.verb, clause.word
        takers, givers = self._sides(clause)
        if givers is None and verb in ("DEALS_IN", "PAYER_IS") and self.payers:  # 点炮的没听
            givers = self.payers[-1:]
        is_carried = givers is None and not (verb == "DEALS_IN" and self._subject and self._subject[0] in self._won)
        if is_carried and self._was_turned and any(each.group == "PRONOUN" for each in clause.others.values()):
            raise Unclear(tr(UNNAMED))  # 老王让小李吃了一口，还给她放炮
        if is_carried and self._last not in (None, "OF_TILES"):
            givers = self._subject or None
        elif givers is None and takers and verb == "DEALS_IN" and "object" in clause.others and self._won:
            takers, givers = None, takers  # 老王胡了，点炮小李
        if takers == [] and verb != "FED":  # 点了两家
            self.kinds.add("SEVERAL")
            takers, self._heads = None, max(party.heads for party in clause.others.values())
        self._drew = False
        maker = self._subject if self._last in CALLING and not clause.is_after_pause else None
        owners = takers or self._owners(None)
        self._become_subject(givers, verb)
        counts, tiles, values = self._sorted(clause.rest, verb in ("FEEDS", "FED"))
        claim, has_won = self._claim, any(share.has_won or share.patterns for share in self.shares)
        is_paid = bool(self.payers) or self._is_self_drawn()  # so this tile is not the winning one
        is_open = isinstance(claim, Call) and claim.may_be_fed and (not takers or claim.owners == takers)
        if verb == "FEEDS" and isinstance(claim, Call) and "kan" not in claim.kinds[0] and clause.is_after_pause:
            is_open &= is_paid or bool(self._scene.slang.fed) or claim.kinds == ["twelve"]
        is_a_part = counts > 1 or "MEASURE" in clause.subject.word.before  # 一个是老王打的
        is_a_part &= isinstance(claim, Call) and claim.kinds == ["pon"] and not claim.tiles
        is_a_supply = is_a_part or (not is_open and (counts > 1 or word.has("LISTED")))
        is_told = isinstance(claim, Share) or any(each.patterns or each.terms or each.points for each in self.shares)
        if verb == "FEEDS" and givers and givers[0] in self._won and not (takers or is_open or counts > 1):
            pass  # what the winner threw away
        elif verb == "FEEDS" and self._scene.slang.fed and is_a_supply:  # 西家供了两手
            for giver in self._scene.all_but(self._won) if givers == [] else givers or ():
                self._add_calls(Call(["pon"], (), giver, takers or [None], is_supplied=True), counts)
        elif isinstance(claim, Call) and is_open and verb in ("FED", "FEEDS") and not values and claim.takes(tiles):
            may_be_the_win = verb == "FEEDS" and has_won and not (self._scene.seating or is_paid)
            if may_be_the_win or not givers or len(givers) not in (1, len(self._batch)):
                raise Unclear(tr(UNNAMED))
            for call, giver in zip(self._batch, cycle(givers)):  # 碰了两次，都是老王打的
                call.feed(giver, tiles)
            self._become_subject(maker, "CALL" if maker else verb)  # 杠了思琪打的八万然后杠上开花
        elif verb == "FED" and takers:
            self._add_calls(Call(["kan"], tiles[:1] * 4, self._one(givers), takers), counts)
        elif verb == "FED" or (verb == "FEEDS" and not values and (is_paid or not is_told)):
            self._take_stale_gift()
            kinds = ["kan"] if verb == "FED" else []
            self._gift = self._awaiting = Call(kinds, tiles[:1] * 4, self._one(givers), owners)
            if not givers:
                raise Unclear(tr(UNNAMED))
        else:
            is_plain = clause.subject and "SUBJECT" not in clause.subject.marks and clause.others.keys() <= {"object"}
            if is_plain and any(each.end <= word.start for each in values):
                raise Unclear(tr("Say who won and who dealt in, as in `from:{name}`.", name="…"))  # 南家 清一色 点炮
            self._add_payers(givers)
            self._name_winners(takers or ())
            self.kinds |= set() if givers else {"DEALS_IN"}
            for share in self._winners:
                share.has_won, self._claim, self._awaiting = True, share, ""
                if not givers:
                    share.say(RON)
            if verb == "OF_PAYER":
                self.rolls.append(Roll(str(word.senses[verb]), False, givers or []))
        self._values(values)

    def _take_gift(self) -> None:
        if self._drew:
            self._winners[0].say(TSUMO)
        if (gift := self._gift) and not gift.kinds and gift.feeder:
            self._gift = None
            self.payers += [gift.feeder] if gift.feeder not in self._won else []
            self._name_winners([who for who in gift.owners if who and None not in gift.owners])
            self._winners[0].has_won |= None not in gift.owners
        self._drew = False

    def _take_stale_gift(self) -> None:
        """A kong that was given, with no word of who took it, is the winner's or the last subject's."""
        if (gift := self._gift) and (gift.kinds or Term("rinshan") in self.shares[0].terms):
            self._gift, gift.kinds = None, ["kan"]
            told = [each for each in self._winners[-1].calls if each.may_be_fed and each.kinds[0] == "kan"]
            if len(told) == 1 and told[0].takes(gift.tiles) and {*gift.owners} & {None, *told[0].owners}:
                told[0].feed(gift.feeder, gift.tiles)  # 就这一杠，杠上开花，老王放的杠
            else:
                self._add_calls(gift, 1)
        elif gift:
            self._take_gift()

    def _sorted(self, rest: Sequence[Uttered], has_a_verb: bool) -> tuple[int, Tiles, list[Uttered]]:
        """A clause's count, its loose tiles, and its other words."""
        count, values = 1, []
        tiles: Tiles = ()
        for word in rest:
            is_loose = word.is_tiles and not self._lattice.has_tiles
            if word.is_denied:
                values.append(word)
            elif word.rule == "times":
                count *= int(word.one(Decimal))
            elif word.rule == "call" or (is_loose and (has_a_verb or not word.has("SAID"))):
                tiles += word.tiles
            else:
                values.append(word)
        if not 0 < count <= 2 * _MOST_CALLS:
            raise Unclear(tr(UNCOUNTED))
        return count, tiles, values

    def _owners(self, kinds: Sequence[str] | None) -> Sequence[Who | None]:
        """A kong with no subject goes on about whoever made the last. After another's clause it may be either's."""
        other = self._subject[0] if len(self._subject) == 1 and self._subject[0] not in self._won else None
        if isinstance(self._claim, Call) and self._last in CALLING and (kinds is None or not self._lattice.has_tiles):
            return self._claim.owners if kinds else [None, *self._claim.owners]
        if not other or not self._scene.seating or kinds is None or set(kinds) <= {"chi", "pon"}:
            return [None]
        return [other] if self._last in ("LISTED", "UNLISTED", "OF_TILES") and not self._won else [None, other]

    def _call(self, clause: Clause) -> None:
        word, party, claim = clause.word, clause.subject, self._claim
        is_pronoun = party.group == "PRONOUN" and bool(self._won)
        others = {role: who for role, who in clause.others.items() if who.group != "PRONOUN" or clause.verb == "CALL"}
        takers, givers = self._sides(replace(clause, subject=NO_PARTY if is_pronoun else party, others=others))
        kinds, is_added = word.calls if clause.verb else [], "ADDS" in clause.notes
        sizes = [each for each in clause.rest if not is_added and self._is_a_size(each, word)]
        count, tiles, values = self._sorted([each for each in clause.rest if each not in sizes], bool(clause.verb))
        owners = takers or self._owners(kinds or ["addkan"])
        if givers and len(givers) > 1 and "object" in others:  # 碰了老王和小李各一次
            for giver in givers:
                self._call(replace(clause, notes={*clause.notes, "AGAIN"}, others={"object": Party(word, [giver])}))
            return
        feeder = self._one(givers) or next(map(self._scene.known_as, word.values(Who)), None)
        is_its_own = clause.is_after_pause and (count > 1 or "MEASURE" in word.before | word.after)
        is_supplied = isinstance(claim, Call) and claim.is_supplied
        if self._last == "FEEDS" and is_supplied and kinds in (["chi"], ["pon"]) and not is_its_own:
            feeder, count = feeder or self._batch[0].feeder, max(count, len(self._batch))  # fed her one chow
            owners = owners if takers else self._batch[0].owners
            del self._winners[-1].calls[-len(self._batch) :]
        if takers == [] or (takers and not self._scene.seating and (self._lattice.has_tiles and not self._named)):
            raise Unclear(tr(NO_WINNER))
        if not kinds and isinstance(claim, Call):  # 又补了一张
            kinds = list(claim.kinds) if claim.owners == owners or self._won else self._scene.lexicon.own_melds[:1]
        self._become_subject(takers, "CALL")
        if is_added and clause.verb in ("OWN_MELD", None):
            if kinds[0] not in self._scene.lexicon.own_melds:
                raise Unclear(tr(UNNAMED))
            self._add_calls(Call([f"{kinds[0]}+{count * max(len(tiles), 1)}"], (), None, owners), 1)
            self._values(values)
            return
        own = word.tiles if word.rule == "call" else ()
        call = Call(kinds, (), feeder, owners, "EARLIER" in word.before, "AGAIN" in word.before | clause.notes)
        if len(kinds) > 1 and (is_added or self._drew):
            call.kinds = ["addkan"] if is_added else ["ankan", "addkan"]
        self._drew = False
        if (gift := self._gift) and gift.takes(own or tiles) and (call.may_be_fed or feeder == gift.feeder):
            call.owners = call.owners if takers or None in gift.owners else gift.owners
            if gift.feeder not in call.owners:
                call.feed(gift.feeder, gift.tiles)
                self._gift = None
        is_new = count > 1 or call.is_another
        olds = [each for each in self._winners[-1].calls if self._is_one_players(each, call, bool(takers))]
        if old := next((each for each in olds[::-1] if each.is_told_again(call, own or tiles, is_new)), None):
            old.merge(call, own or tiles)
            self._claim, self._batch, self._awaiting = old, [old], old
        else:
            call.feed(call.feeder, own)
            self._add_calls(call, count)
            self._wanted += self._batch if "WANTS" in clause.notes else []
            self._loose_tiles(tiles, word)
        if stray := next((each for each in sizes if not self._is_restated(each)), None):
            raise Unclear(tr(UNKNOWN, word=stray.typed))
        self._values(values)

    def _is_a_size(self, count: Uttered, verb: Uttered) -> bool:
        """旋风蛋三张 and 暗杠了四个 count a meld's tiles, and not melds."""
        is_many = count.rule == "times" and count.one(Decimal) > 2 and verb.calls[0] not in ("pon", "chi")
        return is_many and (count.start >= verb.end or count.counts("pieces"))

    def _is_one_players(self, old: Call, new: Call, is_named: bool) -> bool:
        owners = [{who or self._winners[-1].who for who in each.owners} for each in (old, new)]
        is_a_reminder = len(new.kinds) > 1 and not is_named  # 杠也算上
        return not self._lattice.has_tiles and (is_a_reminder or owners[0] in (owners[1], {None}))
