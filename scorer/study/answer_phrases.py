"""Settle what each word of an answer is, by its neighbours: units, signs, denials, and winds that are players."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from scorer.study.answer_words import DENIALS, AnswerLexicon, Kind, Mention, Piece
from scorer.study.answers import Assertion, Named, rounds_up_to

MOST_COUNTED = 200  # any more is points
OPERATORS: dict[Kind, str] = {"PLUS": "+", "MINUS": "-", "TIMES": "*", "DIVIDED": "/", "POWER": "**"}
LINKS: tuple[Kind, ...] = ("EQUALS", "LEADS", "ROUNDS", "TOTAL")
STOPS: tuple[Kind, ...] = ("PAUSE", "THEN")
# A label reaches its number through these.
CLEAR: tuple[Kind, ...] = ("OPEN", "CLOSE", "DASH", "TILES", "MORE", "ALONE")
IDLE: tuple[Kind, ...] = ("FILLER", "UNKNOWN")
_DENIABLE: tuple[Kind, ...] = ("NAME", "SAID", "PAYER", "NUMBER", "FU_FOR", "UNIT", "CAP", "BESIDE", "WAIT", "ROUNDS")
_PAYING: tuple[Kind, ...] = ("PAYS", "GETS", "FROM", "FROM_AFTER", "TO", "TO_AFTER", "EACH")
_IN_A_DENIAL: tuple[Kind, ...] = ("GETS", "TO", "TO_AFTER", "MORE", "PLUS")
_UNITS: dict[Kind, str] = {"POINT": "points", "FACTOR": "times", "MEASURE": "count"}
_PROSE = 6  # words that make no claim
_HONOURS = frozenset(("haku", "hatsu", "chun", "seat-wind", "round-wind", "yakuhai"))
_FU = (0, 2, 4, 8, 10, 16, 32)
NOTHING = Piece(0, 0, "PAUSE", {})


def without_suppositions(words: Sequence[Piece]) -> Iterator[list[Piece]]:
    """Less each clause that speaks of some other hand, and then less the next too: `if it were ron, 2000`."""
    clauses: list[list[Piece]] = [[]]
    for piece in words:
        if piece.kind in (*STOPS, "OPEN", "CLOSE") and any(each.kind != "PAUSE" for each in clauses[-1]):
            clauses.append([])
        clauses[-1].append(piece)
    supposed = {
        place
        for place, clause in enumerate(clauses)
        if any(each.text("MOOD") == "supposed" for each in clause) and all(each.kind != "BESIDE" for each in clause)
    }
    for gone in (supposed, supposed | {place + 1 for place in supposed}) if supposed else ():
        yield [each for place, clause in enumerate(clauses) if place not in gone for each in clause]


class Phrases:
    """An answer's words in order, less those that say nothing."""

    def __init__(self, typed: str, words: Sequence[Piece], lexicon: AnswerLexicon) -> None:
        self.typed, self.lexicon, self.pieces = typed, lexicon, [*map(replace, words)]
        self._join_units()
        self._unpaid()
        idle = [each for each in self.pieces if each.kind in IDLE]
        self._chatter = [each for each in idle if typed[each.start].isalpha()]
        self.hedges = [each for each in self.pieces if each.kind in (*DENIALS, "OTHER") or "MOOD" in each.senses]
        self.is_terse = not self._chatter
        self.is_prose = len(self._chatter) >= _PROSE or any(each.kind == "UNKNOWN" for each in self._chatter)
        self.pieces = [each for each in self.pieces if each not in idle]
        self._stops = [0, *(each.start for each in self.pieces if each.kind == "PAUSE"), len(typed)]
        for settle in (self._signs, self._winds, self._denials, self._fu_labels, self._names):
            for piece in list(self.pieces):
                if piece in self.pieces:
                    settle(piece)

    def onwards(self, piece: Piece, step: int) -> list[Piece]:
        place = self.pieces.index(piece)
        return self.pieces[place + 1 :] if step > 0 else self.pieces[:place][::-1]

    def beside(self, piece: Piece, step: int, through: tuple[Kind, ...] = CLEAR) -> Piece:
        return next((each for each in self.onwards(piece, step) if each.kind not in through), NOTHING)

    def until(self, piece: Piece, step: int, ends: tuple[Kind, ...]) -> Iterator[Piece]:
        for each in self.onwards(piece, step):
            if each.kind in ends:
                return
            yield each

    def around(self, piece: Piece, ends: tuple[Kind, ...] = STOPS) -> list[Piece]:
        return [*self.until(piece, -1, ends), *self.until(piece, 1, ends)]

    def between(self, start: int, end: int) -> set[Kind]:
        return {each.kind for each in self.pieces if start <= each.start < end}

    def within(self, claim: Assertion) -> list[Piece]:
        return [each for each in self.pieces if claim.start <= each.start < claim.end]

    def chatter(self, start: int, end: int) -> int:
        """How many words that make no claim stand here."""
        return sum(start <= each.start < end for each in self._chatter)

    def _clause(self, place: int) -> range:
        return next(range(start, end) for start, end in pairwise(self._stops) if place < end)

    def chatter_near(self, place: int) -> int:
        clause = self._clause(place)
        return self.chatter(clause.start, clause.stop)

    def kinds_near(self, place: int) -> set[Kind]:
        clause = self._clause(place)
        return self.between(clause.start, clause.stop)

    def is_wordy(self, place: int) -> bool:
        """Whether the clause says so much else that a word in it may well be misread."""
        return self.chatter_near(place) >= (1 if self.is_prose else 3)

    def is_hedged(self, place: int) -> bool:
        """Whether the clause denies, supposes, or speaks of dice, stakes or the like."""
        return any(each.start in self._clause(place) for each in self.hedges)

    def has(self, *kinds: Kind) -> bool:
        return any(each.kind in kinds for each in self.pieces)

    def is_value(self, piece: Piece) -> bool:
        """Whether it names a limit."""
        words = self.lexicon.rules.vocabulary
        return any(words.say(str(term))[0].word.role == "value" for term in piece.mention.terms)

    def repeats(self, name: Piece) -> bool:
        ids, rules = name.mention.named[-1].ids, self.lexicon.rules
        return len(ids) > 1 or any(
            id in rules.scoring.BONUS or (id in rules.patterns and rules.patterns[id].most > 1) for id in ids
        )

    def _drop(self, start: int, end: int) -> None:
        self.pieces = [each for each in self.pieces if not start <= each.start < end]

    def _join_units(self) -> None:
        """`3 han`, `4-han`, and failing those `fu: 40`."""
        for piece in list(self.pieces):
            unit = piece.text("UNIT") or next((name for kind, name in _UNITS.items() if kind in piece.senses), "")
            is_a_name = piece.kind == "NAME" and unit == "count"  # 根 in 1根
            if not unit or is_a_name or piece.kind == "NUMBER" or "TIMES" in piece.senses:
                continue
            before, after = self.beside(piece, -1, ("DASH",)), self.beside(piece, 1, ("FILLER", "EQUALS"))
            if before.kind == "NUMBER" and not before.unit:
                self._drop(before.end, piece.end)
                before.unit, before.end = unit, piece.end
            elif (
                piece.kind == "UNIT"
                and after.kind == "NUMBER"
                and after.number < MOST_COUNTED
                and after.start < piece.end + 7
            ):
                if self.beside(after, 1, ()).kind != "UNIT" or self.beside(self.beside(after, 1, ()), 1).number:
                    after.unit = unit
                self.pieces.remove(piece)
            elif piece.kind in ("POINT", "MEASURE"):
                piece.kind = "FILLER"
            elif "SAID" in piece.senses and piece.kind == "UNIT":  # yakuman
                piece.kind = "SAID"

    def _unpaid(self) -> None:
        """`the others pay nothing`, 两家不用给 and 子は払わない each give a share of 0."""
        for who in [each for each in self.pieces if "PAYER" in each.senses]:
            rest = [each for each in self.until(who, 1, STOPS) if each.kind != "FILLER" or "MOOD" in each.senses]
            nots = [each for each in rest if each.kind in DENIALS or each.text("MOOD") == "nothing"]
            is_a_player = who.kind == "PAYER" or self.beside(who, 1).kind == "PAYS"
            if (
                is_a_player
                and len(nots) == 1
                and {each.kind for each in rest if each not in nots} - {"EACH"} == {"PAYS"}
            ):
                nots[0].kind, nots[0].senses = "NUMBER", {}

    def _signs(self, piece: Piece) -> None:
        before, after = self.beside(piece, -1, ()), self.beside(piece, 1, ())
        place = self.pieces.index(piece)
        if piece.kind == "TWICE" or (piece.unit == "times" and before.kind == "NUMBER" and not before.unit):
            self.pieces.insert(place, Piece(piece.start, piece.start, "TIMES", {}))
            piece.kind, piece.number = "NUMBER", piece.number or 2
        elif piece.kind == "POWER_AFTER" and before.kind == "NUMBER":  # 2的3次方
            self.pieces[place - 1 : place + 1] = [replace(piece, start=before.start, kind="POWER"), before]
        elif piece.kind == "PLUS" and {before.unit, after.unit} == {"fan", "fu"}:
            self.pieces.remove(piece)
        elif piece.kind == "PLUS" and "PAYER" in before.senses and self._is_a_ledger():
            piece.kind = "GETS"
        elif piece.kind == "EACH" and before.number == 1 and self._is_of_a_pattern(before):
            self._drop(before.start, piece.end)  # two terminal pungs at 1 each
        elif piece.kind == "DASH" and before.kind in ("NUMBER", "SPLIT"):
            self._dash(before, piece, self.beside(piece, 1, ("DASH",)))
        elif piece.unit == "count" and after.kind in STOPS and before.kind in ("PAYER", "TOTAL", *_PAYING):
            piece.unit = "points"  # 一家2个
        elif piece.kind == "NUMBER" and self._counts_things(piece):
            self.pieces.remove(piece)

    def _is_of_a_pattern(self, number: Piece) -> bool:
        name = self.beside(number, -1)
        return name.kind == "NAME" and "PAYER" not in name.senses and self.repeats(name)

    def _is_a_ledger(self) -> bool:
        """As in `West -7700, South +7700`."""
        return any("PAYER" in who.senses and self.typed[sign.start] == "-" for who, sign in pairwise(self.pieces))

    def _counts_things(self, number: Piece) -> bool:
        """As in 两个闲家 and `three concealed pungs`."""
        before, after = (self.beside(number, step) for step in (-1, 1))
        if after.kind == "SHORT_OF" and self.is_value(self.beside(after, 1)) and not number.unit:
            return True  # 300 short of mangan
        if after.kind == "BESIDE" and number.number < 20 and before.kind != "TIMES":
            return True
        if number.number > 4 or ({before.kind, after.kind} & {"NAME", *OPERATORS} and after.kind != "FU_FOR"):
            return False
        is_in_words = not (number.unit or self.typed[number.start].isdigit() or before.kind in (*LINKS, "PAYS", "EACH"))
        is_heads = not number.unit and after.text("PAYER") in ("rest", "non-dealer") and before.kind != "PAYER"
        is_heads &= self.beside(after, 1, ()).kind in ("PAYS", "EACH") if after is not NOTHING else False
        return number.unit == "count" or is_heads or (is_in_words and len(self.pieces) > 1 and before.kind != "PAYER")

    def _dash(self, first: Piece, dash: Piece, second: Piece) -> None:
        """Between numbers it parts shares, or han and fu. It is arithmetic only where that works out."""
        if second.kind != "NUMBER":
            return
        if self.lexicon.has_fu and first.number > MOST_COUNTED and rounds_up_to(first.number, second.number):
            dash.kind = "LEADS"
            return
        if second.unit == "fan" and second.start == first.end + 1 and 4 < first.number < second.number < 13:
            self._drop(first.start, second.end)  # `6-7 han is haneman` is the rule, and not this hand
            return
        equals = self.beside(second, 1, ("NAME",))
        result = self.beside(equals, 1).number if equals.kind == "EQUALS" else None
        if (
            result is not None
            and first.kind == "NUMBER"
            and first.number in (result + second.number, result * second.number)
        ):
            dash.kind = "MINUS" if first.number == result + second.number else "DIVIDED"
            return
        shares = (*(first.shares or [first.number]), second.number)
        less, more = min(shares), max(shares)
        is_owned = less < 20 and self.beside(first, -1).kind == "NAME" and self.repeats(self.beside(first, -1))
        are_ranks = all(str(each) in "123456789" for each in shares) and (
            less > 100 or (self.is_prose and self.lexicon.has_fu)
        )
        if {first.unit, second.unit} - {"", "points"} or is_owned or are_ranks or (less, more) == (1, 9):
            return
        # `4/20` is han and fu. Of two shares in hundreds, as in `10/20`, one is at most twice the other.
        if self.lexicon.has_fu and len(shares) == 2 and 20 <= more < MOST_COUNTED and not more % 5 and more > 2 * less:
            first.unit, second.unit = ("fan", "fu") if first.number == less else ("fu", "fan")
        elif not (self.lexicon.has_fu and less < 20 and more > MOST_COUNTED):
            self._drop(first.end, second.end)
            first.kind, first.shares, first.end = "SPLIT", shares, second.end

    def _winds(self, piece: Piece) -> None:
        """`east` is a pung in a list of patterns, and otherwise a player."""
        if piece.kind != "NAME" or "PAYER" not in piece.senses:
            return
        near = [self.beside(piece, step, (*CLEAR, "AND")) for step in (-1, 1)]
        listed = [self.beside(piece, step, (*CLEAR, "AND", "PAUSE", "PLUS", "NUMBER")) for step in (-1, 1)]
        is_paying = any(each.kind in (*_PAYING, "PAYER") for each in near) or near[1].kind in ("SAID", "SPLIT")
        is_paying |= self._heads_payers(piece)
        is_paid = near[1].kind == "NUMBER" and near[1].unit in ("", "points")
        is_listed = any(
            each.kind == "NAME" and each.mention.ids and not each.mention.named[0].is_aside for each in listed
        )
        has_dragon = listed[0].kind == "NAME" or (listed[1].kind == "NAME" and "PAYER" not in listed[1].senses)
        is_fu = any(each.kind == "FU_FOR" or each.unit == "fu" for each in near) and self.lexicon.has_fu
        is_glossed = near[0].kind == "NAME" or (self.lexicon.has_fu and near[1].number < 3)  # 場風の東1
        is_bracketed = self.beside(piece, 1, ()).kind == "CLOSE" and self.beside(piece, -1, ()).kind == "PAUSE"
        if is_bracketed or near[1].kind == "WAIT":
            piece.may_be_aside = True  # 幺九刻(九万、西风)2  北単騎
        elif is_paying or (self.is_wordy(piece.start) and not is_listed and near[1].unit != "fan" and not is_fu):
            piece.kind, piece.may_be_aside = "PAYER", not is_paying
        elif is_paid and not (is_glossed or is_fu):
            piece.kind = "PAYER"
        elif not (is_listed or has_dragon or is_fu or near[1].unit == "fan" or len(self.pieces) == 1):
            piece.may_be_aside = True

    def _heads_payers(self, wind: Piece) -> bool:
        """As South does in `South and West give 2` and in `East 4000; South, West 2000`."""
        other = self.beside(wind, 1, ("AND", "PAUSE", "DASH"))
        if other.kind != "NAME" or "PAYER" not in other.senses:
            return False
        after = self.beside(other, 1)
        is_shared = self.beside(after, 1).kind == "EACH" if after.kind == "NUMBER" else False
        follows_one = any(each.kind == "PAYER" for each in self.onwards(wind, -1))
        is_paid = after.kind == "NUMBER" and after.unit in ("", "points") and (is_shared or follows_one)
        return is_paid or after.kind in _PAYING or self._heads_payers(other)

    def _denials(self, word: Piece) -> None:
        """`no ura`, 无字不计, 満貫には届かない. A number or a source of fu that is denied is no claim."""
        if word.kind not in DENIALS:
            return
        after, before = self.beside(word, 1, _IN_A_DENIAL), self.beside(word, -1, (*_IN_A_DENIAL, "TILES", "OPEN"))
        looks_on = after.kind in _DENIABLE
        if word.kind == "NOT_EITHER" and before.kind == "NAME" and self.typed[word.end : after.start].isspace():
            looks_on = False
        step = 1 if looks_on and word.kind not in ("NOT_AFTER", "SHORT_AFTER") else -1
        denied, rest = after if step > 0 else before, self.onwards(word, step)
        if word.kind.startswith("SHORT"):
            goes_on = any(each.kind in ("NUMBER", "SPLIT") and each is not denied for each in self.onwards(word, 1))
            limits = [each for each in self.around(word) if self.is_value(each)]
            is_a_limit = denied.kind == "CAP" or bool(limits) or denied.number > MOST_COUNTED
            for limit in limits:
                limit.is_denied = True
            if not (is_a_limit or (goes_on and not self.has("REFUSAL"))):
                word.kind, word.senses = "REFUSAL", {"REFUSAL": "below-minimum"}
            if not (is_a_limit or (denied.kind == "NUMBER" and looks_on == (step > 0))):
                return
        if denied.kind == "ROUNDS" and self.is_value(limit := self.beside(denied, 1)):  # 没有切上满贯
            denied = limit
        is_of_fu = denied is not NOTHING and self.beside(denied, 1).text("UNIT") == "fu"
        if denied.kind in ("NAME", "SAID") and not is_of_fu:
            denied.is_denied = True
            for each in rest[rest.index(denied) + 1 :]:  # 不计门前清、自摸
                if each.kind not in ("NAME", "AND", "DASH") and self.typed[each.start] != "、":
                    break
                each.may_be_aside = True
        elif denied.kind == "PAYER":
            denied.senses = {"PAYER": "non-dealer" if denied.text("PAYER") == "E" else "rest"}
            denied.is_denied = True
        elif denied is not NOTHING and (looks_on or word.kind != "NOT" or denied.kind != "NUMBER"):
            for each in rest[rest.index(denied) :]:
                if each is not denied and each.kind not in ("FU_FOR", "UNIT", "WAIT"):
                    break
                self.pieces.remove(each)

    def _fu_labels(self, piece: Piece) -> None:
        """In `20 + haku pung 4` and ツモ2符, a name only says what the fu are for."""
        if not self.lexicon.has_fu or piece.kind not in ("NAME", "SAID", "BASIC") or piece.is_denied:
            return
        named = piece.mention.named
        is_a_set = bool(named) and (named[0].pung is not None or not _HONOURS.isdisjoint(named[0].ids))
        how = "tsumo" if named and (named[0].is_aside or "menzen-tsumo" in named[0].ids) else ""
        how = how or ("ron" if "ron" in map(str, piece.mention.terms) else "")
        if not (tags := piece.text("FU_FOR") or how or ("terminals" if is_a_set else "")):
            return
        own = [
            each for each in (self.beside(piece, step, (*CLEAR, "FU_FOR")) for step in (1, -1)) if each.kind == "NUMBER"
        ]
        numbers = [each for each in self.around(piece, ("THEN", *LINKS)) if each.kind == "NUMBER"]
        starts = [each for each in numbers if each.number == 20 and each.start < piece.end + 12 and each.unit != "fan"]
        clause = self.around(piece, (*STOPS, *LINKS))
        is_in_sum = any(each in clause for each in starts) and any(each.kind == "PLUS" for each in clause)
        is_in_list = any(self.beside(each, step).text("FU_FOR") == "base" for each in starts for step in (-1, 1))
        is_small = any(each.number in _FU and (each.unit == "fu" or (not each.unit and is_in_list)) for each in own[:1])
        is_base = piece.kind == "BASIC" and any(each.number == 20 for each in own)
        if is_base or (piece.kind != "BASIC" and (is_in_sum or is_small)):
            piece.kind, piece.senses = "FU_FOR", {"FU_FOR": tags}

    def _names(self, name: Piece) -> None:
        if name.kind != "NAME" or name.is_denied:
            return
        last, mention = self.beside(name, -1, ("OPEN", "DASH")), name.mention
        before = last.mention.ids if last.kind == "NAME" and last.end == name.start else ()
        drawn = self.lexicon.rules.slang.on_self_draw.get(before[0]) if len(before) == 1 else None
        is_respelt = self.typed[last.start : last.end].lower() != self.typed[name.start : name.end].lower()
        is_one = "(" in self.typed[last.end : name.start] or not self.repeats(name)
        if drawn and mention.named[0].is_aside:  # 门清自摸 is one fan
            last.senses, last.end = {"NAME": Mention((Named((drawn,)),))}, name.end
            self.pieces.remove(name)
        elif last.kind == "NAME" and last.mention == mention and is_respelt and is_one:  # tanyao (all simples)
            self.pieces.remove(name)
        else:
            self._asides(name)

    def _asides(self, name: Piece) -> None:
        """A name may only be talked about: where it is said again, names a tile in play, or is deep in a sentence."""
        mention, back, is_chatty = name.mention, self.onwards(name, -1), len(self._chatter) > 3
        is_a_tile = mention.named[0].pung is not None or (len(mention.ids) == 1 and mention.ids[0] in _HONOURS)
        is_in_play = any(each.kind in ("OTHER", "FROM") for each in self.around(name))  # `from whoever threw haku`
        is_counted = any(each.unit == "fan" for each in self.around(name, ("PAUSE",)))
        has_number = self.beside(name, 1).kind == "NUMBER"
        name.may_be_aside |= is_a_tile and (is_in_play or (is_chatty and not mention.ids))
        name.may_be_aside |= self.is_prose and self.is_wordy(name.start) and not is_counted
        name.may_be_aside |= self.repeats(name) and self.beside(name, 1, ()).kind == "TILES" and not has_number
        first = next((each for each in back if each.kind == "NAME" and each.mention == mention), None)
        if first and self.beside(name, -1, (*CLEAR, "NUMBER")) is not first:
            is_told_fully = has_number and self.beside(first, 1).kind != "NUMBER"
            first.may_be_aside |= is_told_fully or is_chatty
            name.may_be_aside |= not is_told_fully
