"""What the numbers of an answer are said of: the patterns that it names, and the players."""

import re
from collections.abc import Iterator, Sequence

from scorer.model.amounts import Amount
from scorer.study.answer_figures import Figure
from scorer.study.answer_phrases import CLEAR, FU_LABELS, MOST_COUNTED, Phrases
from scorer.study.answer_words import LINKS, NOTHING, OPERATORS, STOPS, Kind, Piece
from scorer.study.answers import Assertion, Sense, SenseKind

_TO_A_NAME: tuple[Kind, ...] = (*CLEAR, *FU_LABELS, "GETS", "SAID")  # ホンイツは鳴いて2翻
_IN_A_LIST: tuple[Kind, ...] = (*CLEAR, "PAUSE", "PLUS", "AND")
_VERBS = frozenset(("PAYS", "FROM", "FROM_AFTER"))
_DEBIT = re.compile(" ?-[0-9]")  # West -7700
_GROUPS = ("", "all", "rest")


class Names:
    """The patterns in an answer, and the numbers that stand by them."""

    def __init__(self, said: Phrases) -> None:
        self._said = said
        self.every = [each for each in said.pieces if each.kind == "NAME" and not each.is_denied]
        self.owners = {each: self._owners(each) for each in said.pieces if each.kind == "NUMBER"}
        self._valued = {name for names in self.owners.values() for name in names}

    def _owners(self, number: Piece) -> list[Piece]:
        said = self._said
        before = said.beside(number, -1, _TO_A_NAME)
        after = said.beside(number, 1, tuple(each for each in _TO_A_NAME if each not in ("OPEN", "TILES")))
        following = said.beside(after, 1)
        heads_a_sum = after.kind == "PLUS" and following.kind == "NUMBER" and said.beside(following, 1).kind != "NAME"
        is_paid = not number.unit and after.kind in ("FROM", "EACH")
        if (
            number.unit in ("fu", "yakuman")
            or number.number >= MOST_COUNTED
            or number.number % 1
            or heads_a_sum
            or is_paid
        ):
            return []
        if before.kind in ("TIMES", "EQUALS", "LEADS", "THEN") or (before.kind == "EACH" and number.unit == "fan"):
            before = said.beside(before, -1, _TO_A_NAME)
        if before.kind == "NUMBER" and before.unit != "fu":  # 连六1×2  ドラ2(2翻)
            before = said.beside(before, -1, (*_TO_A_NAME, "TIMES"))
            before = before if before in self.every and said.repeats(before) else NOTHING
        if after.kind == "TIMES" and following in self.every and said.repeats(following):
            after = following
        are_names_first = next(each for each in said.pieces if each.kind in ("NAME", "NUMBER")).kind == "NAME"
        if before in self.every and are_names_first and following.kind == "NUMBER" and following.number < 20:
            after = NOTHING if following.unit in ("", number.unit) else after  # riichi 1 dora 2
        return [each for each in (before, after) if each in self.every and self._has_a_value(each, number)]

    def _has_a_value(self, name: Piece, number: Piece) -> bool:
        """自摸 has none where it only changes who pays, and a wind deep in a sentence may be anything."""
        first, said = name.mention.named[0], self._said
        is_a_pattern = not first.is_aside or any(id in said.lexicon.rules.patterns for id in first.ids)
        is_a_count = number.unit == "count" or (not number.unit and said.typed[number.start].isalpha())
        if is_a_count and (not said.repeats(name) or said.chatter(*sorted((name.start, number.start))) > 1):
            return False  # 宝中宝三次翻倍
        return is_a_pattern and (not name.who or number.unit == "fan" or said.is_plain(name.start))

    def is_itemised(self, number: Piece) -> bool:
        """Whether some other name has a number of its own."""
        return bool(self._valued - {*self.owners[number]})

    def is_listed(self, name: Piece) -> bool:
        """Whether it is surely named as one of the hand's patterns, and not as a bonus or to explain the fu."""
        first = name.mention.named[0]
        is_a_bonus = not self._said.lexicon.rules.scoring.BONUS.isdisjoint(first.ids)
        return not (first.is_aside or name.who or is_a_bonus or self._explains_fu(name))

    def _explains_fu(self, name: Piece) -> bool:
        """As in `chiitoi, so 25 fu` and `2 for the pair of white dragons`."""
        said = self._said
        if name.is_an_honour and said.lexicon.has_fu:
            return any(each.is_of_fu for each in said.around(name, ("PAUSE", "PLUS")))
        after = said.beside(name, 1, (*CLEAR, "NAME", "SAID", "THEN", "EQUALS", "LEADS"))
        return after.unit == "fu" and after.number <= 30 and said.beside(after, 1, ()).unit != "fan"

    def senses(self, number: Piece) -> Iterator[Sense]:
        """A number by a name is its value, its count, or the sum of the names up to it."""
        said = self._said
        before, after = (said.beside(number, step).kind for step in (-1, 1))
        for name in self.owners[number]:
            named = name.mention.named
            if number.unit in ("count", "times") or before == "TIMES":
                yield Sense("times", named=named)
                continue
            yield Sense("worth", number.unit, named)
            is_repeated = sum(each.mention == name.mention for each in self.every) > 1
            if is_repeated or {before, after} & {"TIMES", "EACH"} or not said.is_plain(number.start):
                yield Sense("once", named=named)
            yield from self._running(name, number)
            if self._may_stand_apart(name, number):
                yield Sense("step", "reached")

    def _may_stand_apart(self, name: Piece, number: Piece) -> bool:
        """As in `16 each: piao 2`, 自摸多一半33 and 西4."""
        said, ends = self._said, (self.every[0], self.every[-1])
        are_numbers_first = len(self.every) > 1 and all(said.beside(each, -1).kind == "NUMBER" for each in ends)
        after = said.beside(name, 1, ("TIMES", "MORE"))
        is_followed = number.start < name.start and after.kind in ("NUMBER", "PAYS") and not said.repeats(name)
        is_a_players = bool(name.who) and not number.unit
        return (is_followed and not are_numbers_first) or is_a_players or said.beside(number, -1, ()).kind == "MORE"

    def _running(self, name: Piece, number: Piece) -> Iterator[Sense]:
        """The names since the last number or stop. And all so far, where the answer keeps a running total."""
        said = self._said
        is_a_count = said.repeats(name) and not number.unit
        runs = [[*said.until(number, -1, ends)] for ends in (("NUMBER",), ("NUMBER", "PAUSE")) if not is_a_count]
        earlier = [each.number for each in said.onwards(number, -1) if self.owners.get(each)]
        totals = {each.number for each in said.onwards(number, 1) if each.unit == "fan"}
        may_run = max(earlier, default=0) < number.number and sum(earlier) + number.number not in totals
        if may_run and (said.between(0, number.start).intersection(LINKS) or not said.is_terse):
            runs.append(said.onwards(number, -1))
        for run in runs:
            if len(named := tuple(each for name in run if name in self.every for each in name.mention.named)) > 1:
                yield Sense("running", named=named)

    def claims(self, name: Piece, has_numbers: bool) -> Iterator[Assertion]:
        said, place, named = self._said, (name.start, name.end), name.mention.named
        alike = [each for each in self.every if each.mention == name.mention and not self._explains_fu(each)]
        if name.is_denied:  # which is in doubt if it is listed too: 平和2, 无字被平和包含不计
            absent = (Sense("absent", named=(each,)) for each in named if each.pung is None and not each.is_aside)
            yield from (
                Assertion(*place, [each], is_clear=not alike) for each in absent if not said.is_wordy(name.start)
            )
            return
        if self._is_only_mentioned(name, has_numbers):
            return
        is_paying = (
            not _VERBS.isdisjoint(each.kind for each in said.around(name)) and said.beside(name, 1).unit != "fan"
        )
        is_clear = not (is_paying or said.is_hedged(name.start)) and (name in self._valued or said.is_plain(name.start))
        is_in_a_list = any(said.beside(name, step, _IN_A_LIST).kind == "NAME" for step in (-1, 1))
        is_in_a_list |= self.every == [name]
        is_clear &= name in self._valued or (is_in_a_list and not said.repeats(name))  # and not ドラは関係なし
        may_be_implied = name not in self._valued and not said.is_terse
        is_in_a_sentence = may_be_implied and not said.beside(name, 1).is_an_honour  # but 自風の東 says which
        for each in named:
            senses = [Sense("times" if each.times else "pattern", "or implied" if may_be_implied else "", (each,))]
            yield Assertion(*place, senses, (each.times or 0,), is_clear, is_in_a_sentence)
        is_counted = said.repeats(name) or said.beside(name, -1) in alike
        if said.is_terse and is_counted and alike[1:] and name is alike[-1]:  # `dora dora` and `dora 1, dora 1` are two
            counts = (said.beside(each, 1).number for each in alike)
            count = sum(each if 0 < each < 20 else 1 for each in counts)
            yield Assertion(*place, [Sense("worth", named=named), Sense("times", named=named)], (count,), False)

    def _is_only_mentioned(self, name: Piece, has_numbers: bool) -> bool:
        said = self._said
        if name.mention.named[0].is_aside:  # listing 自摸 beside 不求人 is a slip, unless numbers show it uncounted
            return has_numbers or not name.mention.is_listed
        near = {each.kind for each in said.around(name)}
        is_a_tile = "FROM" in near or not said.is_plain(name.start) or self._explains_fu(name)  # `whoever threw haku`
        is_glossed = said.repeats(name) and said.beside(name, 1, ()).kind in ("TILES", "FU_FOR")  # the dora is 4p
        typed = said.typed[name.start : name.end]  # 三色そろっているので三色同刻
        is_glossed |= not said.is_plain(name.start) and any(
            each.mention != name.mention and said.typed.startswith(typed, each.start, each.end) for each in self.every
        )
        is_none = any(number.number == 0 and name in names for number, names in self.owners.items())
        return (
            "OTHER" in near
            or ((name.is_an_honour or said.repeats(name)) and is_a_tile)
            or is_glossed
            or is_none
            or name.is_aside
        )


class Players:
    """The players in an answer, and the figures that are said of each."""

    def __init__(self, said: Phrases) -> None:
        self._said = said
        every = [each for each in said.pieces if (each.who or each.kind == "EACH") and not self._is_a_gloss(each)]
        self._scopes = {who: self._said_of(who) for who in every}
        self._sums = {who: self._figures_in(scope) for who, scope in self._scopes.items()}
        sums = [self._sums[who] for who in every if not self._is_paid(who)]
        self.paid = {each for some in sums for each in some}
        self.sole = {some[0] for some in sums if len(some) == 1}
        everyone = ("all",) if said.has("PAYER") else ("all", "")  # or else `each` may be each of some
        self.shared = {each for who in every if who.who in everyone for each in self._sums[who]}
        self.staged = {each for who in every if self._may_be_a_stage(who) for each in self._sums[who]}

    def _is_a_gloss(self, who: Piece) -> bool:
        """As 一家 is in 放炮的一家, and 三家 in 北家包三家. `The West pung` and `the two pungs` are no players."""
        said = self._said
        thing = said.beside(who, 1, ("SAID",))
        is_a_set = thing.kind == "FU_FOR" and (said.lexicon.has_fu or thing.text("FU_FOR") != "concealed")  # 南门清4
        if (is_a_set and not said.chatter(who.end, thing.start)) or (who.who and said.beside(who, 1).kind == "BESIDE"):
            return who.kind == "NAME" or who.who in _GROUPS
        is_beside_one = any(said.beside(who, step, ()).who not in _GROUPS for step in (-1, 1))
        return who.who in ("rest", "all") and (is_beside_one or said.beside(who, -1).kind == "PAYS")

    def _is_points(self, piece: Piece) -> bool:
        is_too_few = self._said.lexicon.has_fu and 0 < piece.number < 100
        return piece.kind == "NUMBER" and piece.unit in ("", "points") and not is_too_few

    def _scope(self, who: Piece, step: int) -> list[Piece]:
        """As far as what is said of a player goes. A comma before `rounded up`, `×4` or `who pays` does not end it."""
        said, found = self._said, list[Piece]()
        is_a_source = said.beside(who, -1).kind in ("FROM", "AND")
        for each in said.onwards(who, step):
            has_number, after = any(map(self._is_points, found)), said.beside(each, 1)
            is_awaited = after.kind == "PAYS" or (said.beside(each, -1).unit == "times" and self._is_points(after))
            goes_on = after.kind in ("EQUALS", "LEADS", "ROUNDS", *OPERATORS) or (is_awaited and not has_number)
            ends = {
                "SPLIT": True,
                "PAUSE": step < 0 or not goes_on,
                "THEN": step < 0 or bool(after.who) or after.kind == "EACH",  # 親なので子から1000
                "TOTAL": step < 0 or has_number or who.kind == "EACH",
                "GETS": has_number or (step > 0 and any(word.kind == "PAYS" for word in found)),
                "NUMBER": step > 0
                and is_a_source
                and after.kind == "FROM"
                and {word.kind for word in found} <= {"AND"},  # 16 from West 32 from East
                "AND": step < 0 and not found and not said.beside(each, -1).who,  # worth 8 and each pays half
                "NAME": who.kind != "PAYER" and not each.who,  # 东风是圈风; one each for pinfu and tanyao
            }
            if ends.get(each.kind) or (each.who and has_number):
                break
            found.append(each)
        return found

    def _said_of(self, who: Piece) -> list[Piece]:
        """What follows a player, and what goes before if that may be theirs: `700 from each non-dealer`."""
        said = self._said
        ahead, behind = self._scope(who, 1), self._scope(who, -1)
        if said.beside(who, -1, ()).kind == "OPEN" and said.chatter(who.end, said.beside(who, 1, ()).start):
            return ahead  # a remark: 共5分(西家已经听牌，不用包)
        earlier = [each for each in said.until(who, -1, STOPS) if each.who or self._is_points(each)]
        are_named_first = bool(who.who and earlier and earlier[-1].who)
        follows_a_sum = said.beside(who, -1, (*CLEAR, "EACH")).kind in ("NUMBER", "FROM") and not are_named_first
        if follows_a_sum and who.kind == "EACH" and any(each.who for each in ahead):  # 子が1300ずつで親が2600
            return behind
        return [*behind, *ahead] if follows_a_sum or not any(map(self._is_points, ahead)) else ahead

    def _figures_in(self, scope: Sequence[Piece]) -> list[Figure]:
        """Less one that adds to the fan: `5 tai + 1 as the dealer dealt in`."""
        found = (each for each in self._said.figures if {*filter(self._is_points, scope)}.intersection(each.numbers))
        return [each for each in found if each.numbers[0].unit != "fan" or each.numbers[-1].number > 4]

    def _amounts(self, who: Piece) -> Iterator[Amount]:
        """In `East 4 + West 8`, `North 19 + 8 + 8` and `2 each × 3`, a number of the sum is theirs."""
        for figure in self._sums[who]:
            own = [each.number for each in figure.numbers if each in self._scopes[who]]
            is_shared = len(own) < len(figure.numbers) or figure.start < who.start < figure.end
            is_shared |= len(own) == 3 or own == own[:1] * 2
            if is_shared or figure.number is None or figure.signs == {"TIMES"}:
                yield from own
            if figure.number is not None:
                yield figure.number

    def _is_paid(self, who: Piece) -> bool:
        said = self._said
        before, after = said.beside(who, -1), said.beside(who, 1, (*CLEAR, "PAYER", "EACH"))
        if who.who in (*_GROUPS, "winner", "discarder") or before.kind == "FROM":
            return who.who == "winner"
        payer = said.beside(before, -1)
        is_paid = before.kind == "TO" or (before.kind == "PAYS" and bool(payer.who or payer.kind == "EACH"))
        is_paid |= after.kind == "GETS" or said.beside(who, 1).kind == "TO_AFTER"
        says_how = said.is_value(after) or after.unit in ("fan", "fu") or any(n.is_aside for n in after.mention.named)
        return is_paid or (says_how and said.lexicon.has_fu and who.kind == "PAYER")  # `dealer tsumo`

    def _subjects(self, who: Piece) -> list[str]:
        """`each` may be each of those who were last spoken of, or are about to be."""
        near = (self._said.onwards(who, -1), self._said.until(who, 1, STOPS))
        nearest = [next((each.who for each in side if each.who), "all") for side in near]
        return [who.who] if who.who else [*dict.fromkeys((*nearest, "all"))]

    def _may_be_a_stage(self, who: Piece) -> bool:
        """Whether what they pay may be a base, a part or what is paid on top: 点炮4，没开门4，夹翻倍."""
        later = [each for each in self._said.onwards(who, 1) if each not in self._scopes[who]]
        is_restated = any(self._sums.get(each) and who.who in (*_GROUPS, each.who) for each in later)
        goes_on = any(each.kind in ("TIMES", "OTHER", "MORE", "BASIC") or each.unit == "times" for each in later)
        goes_on |= any(each.number is None for each in self._sums[who])  # 庄家8，×10
        near = {each.kind for each in self._said.around(who, ("PAUSE",))}
        is_added = "PLUS" in near and not any(each.is_worked for each in self._sums[who])
        return is_restated or goes_on or is_added or not near.isdisjoint(("BASIC", "MORE", "BESIDE", "OTHER"))

    def claims(self, who: Piece) -> Iterator[Assertion]:
        if who not in self._scopes or who.is_denied:
            return
        said, scope = self._said, self._scopes[who]
        numbers = () if self._is_paid(who) else tuple(self._amounts(who))
        verbs = {each.kind for each in scope if each.start > who.start} - {"FROM"} | {said.beside(who, -1).kind}
        has_a_verb = who.kind == "EACH" or not _VERBS.isdisjoint(verbs) or bool(_DEBIT.match(said.typed, who.end))
        senses = [Sense(kind, each) for kind in self._kinds(who, numbers, has_a_verb) for each in self._subjects(who)]
        if who.kind == "NAME" and not has_a_verb:
            senses = self._of_a_wind(who, senses, numbers)
        if who.kind == "EACH" and 0 < max(numbers, default=0) < MOST_COUNTED:  # 平和、断幺各2
            names = (each.mention.named for each in self._names_by(who))
            senses += [Sense("once", named=each) for each in names if max(numbers) < 3 or not each[0].is_aside]
        clause, chatter = said.around(who, ("PAUSE",)), said.chatter_near(who.start)
        is_bare = said.is_bare or (not chatter and all(each.kind != "NAME" for each in clause))
        is_clear = is_bare or (has_a_verb and (chatter <= 1 or said.lexicon.has_fu)) if numbers else said.is_bare
        is_clear &= not said.is_hedged(who.start) and (who.kind != "NAME" or bool(numbers))
        is_loose = chatter > (1 if said.lexicon.has_fu else 0) or any(each.kind == "MORE" for each in clause)
        is_loose |= not (has_a_verb or said.is_terse)
        pieces = [who, *(each for each in scope if numbers and self._is_points(each))]
        start, end = min(each.start for each in pieces), max(each.end for each in pieces)
        spanned = (each for each in said.pieces if start <= each.start < end and not each.who)
        is_loose |= any(each.kind in ("TOTAL", "BESIDE", "NAME") or each.unit == "fu" for each in spanned)
        if senses:
            yield Assertion(start, end, senses, numbers, is_clear, is_loose)

    def _names_by(self, each: Piece) -> list[Piece]:
        """Where someone pays later, they may stand before a comma: `two dragon pungs, 6 each, so West pays 20`."""
        said, near = self._said, self._said.around(each)
        earlier = said.until(said.beside(each, -1), -1, ("NUMBER", "PAYS"))
        onwards = (word.kind for word in said.onwards(each, 1) if word not in near)
        is_paid_later = "PAYS" in onwards and said.beside(each, 1).kind != "PAYS"
        return [name for name in (*near, *(earlier if is_paid_later else ())) if name.kind == "NAME"]

    def _kinds(self, who: Piece, numbers: Sequence[Amount], has_a_verb: bool) -> Iterator[SenseKind]:
        said, after = self._said, self._said.beside(who, 1)
        if self._is_paid(who):
            yield "winner"
            return
        if numbers:
            is_summed = who.kind == "EACH" and said.beside(who, 1, (*CLEAR, "BASIC")).kind == "LEADS"  # 各一份→12
            yield "each" if who.kind == "EACH" and not is_summed else "share"
            if self._may_be_a_stage(who) and not _DEBIT.match(said.typed, who.end):
                yield "stage"
            elif said.chatter_near(who.start) and not (
                has_a_verb and (said.is_plain(who.start) or who is said.pieces[-1])
            ):
                yield "base"
        elif who.who:
            is_alone = any(each.kind == "ALONE" and (has_a_verb or each.start > who.start) for each in said.around(who))
            yield "alone" if is_alone else "payer" if has_a_verb else "player"
        is_another_paying = after.kind in ("EACH", "THEN") or after.who in ("all", "rest")  # as dealer, each pays me
        if who.who and (not has_a_verb or (is_another_paying and who.who != "non-dealer")):
            yield "winner"

    def _of_a_wind(self, wind: Piece, senses: list[Sense], numbers: Sequence[Amount]) -> list[Sense]:
        """It is a pung in a list of patterns, and may be a mere tile in a sentence."""
        said, pung = self._said, Sense("pattern", named=wind.mention.named)
        clause = said.around(wind)
        if numbers:
            return [*senses, pung]
        if not said.is_plain(wind.start) or any(each.is_of_fu for each in clause):
            return []
        is_listed = said.is_terse and {each.kind for each in clause} <= {"NAME", "OPEN", "CLOSE"}
        is_listed &= not said.beside(wind, 1, ("PAUSE",)).who  # 东、西两家
        return [pung] if is_listed else [pung, *senses]
