"""Settle what each word of an answer is, by its neighbours: units, signs and denials."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter
from string import ascii_letters

from scorer.model.amounts import Amount
from scorer.study.answer_figures import chains_of
from scorer.study.answer_words import DENIALS, LINKS, NOTHING, OPERATORS, STOPS, AnswerLexicon, Kind, Mention, Piece
from scorer.study.answers import Named, rounds_up_to

MOST_COUNTED = 200  # any more is points
# A label reaches its number through these.
CLEAR: tuple[Kind, ...] = ("OPEN", "CLOSE", "DASH", "TILES", "MORE", "ALONE")
IDLE: tuple[Kind, ...] = ("FILLER", "UNKNOWN")
_DENIABLE = ("NAME", "SAID", "PAYER", "NUMBER", "SPLIT", "FU_FOR", "UNIT", "CAP", "BESIDE", "WAIT", "ROUNDS")
_PAYING: tuple[Kind, ...] = ("PAYS", "GETS", "FROM", "FROM_AFTER", "TO", "TO_AFTER", "EACH")
_LABELS: tuple[Kind, ...] = ("PAYER", "FU_FOR")
_IN_A_DENIAL: tuple[Kind, ...] = ("GETS", "TO", "TO_AFTER", "MORE", "PLUS")
_UNITS: dict[Kind, str] = {"POINT": "points", "FACTOR": "times", "MEASURE": "count"}
_PROSE = 6  # words that make no claim
FU_LABELS: tuple[Kind, ...] = ("FU_FOR", "WAIT")


def _are_ranks(numbers: Sequence[Amount]) -> bool:
    """As 567, 3-4-5 and 2-5-8 are."""
    digits = "".join(map(str, numbers))
    return digits in "123456789" or digits in ("147", "258", "369")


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
        self._colons()
        idle = [each for each in self.pieces if each.kind in IDLE]
        self._chatter = [each for each in idle if typed[each.start].isalpha()]
        self.hedges = [each for each in self.pieces if each.kind in (*DENIALS, "OTHER") or "MOOD" in each.senses]
        self.is_terse = not self._chatter
        self.is_prose = len(self._chatter) >= _PROSE or any(each.kind == "UNKNOWN" for each in self._chatter)
        self.pieces = [each for each in self.pieces if each not in idle]
        self._stops = [0, *(each.start for each in self.pieces if each.kind == "PAUSE"), len(typed)]
        for settle in (self._signs, self._denials, self._names):
            for piece in list(self.pieces):
                if piece in self.pieces:
                    settle(piece)
        self.is_bare = len(self._chatter) <= 1
        self.chains = chains_of(self.pieces)
        self.figures = sorted((each for chain in self.chains for each in chain), key=attrgetter("start"))

    def onwards(self, piece: Piece, step: int) -> list[Piece]:
        if piece is NOTHING:
            return []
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

    def chatter(self, start: int, end: int) -> int:
        """How many words that make no claim stand here."""
        return sum(start <= each.start < end for each in self._chatter)

    def _clause(self, place: int) -> range:
        return next(range(start, end) for start, end in pairwise(self._stops) if place < end)

    def chatter_near(self, place: int) -> int:
        clause = self._clause(place)
        return self.chatter(clause.start, clause.stop)

    def is_wordy(self, place: int) -> bool:
        """Whether the clause says so much else that a word in it may well be misread."""
        return self.chatter_near(place) >= (1 if self.is_prose else 3)

    def is_hedged(self, place: int) -> bool:
        """Whether the clause denies, supposes, or speaks of dice, stakes or the like."""
        return any(each.start in self._clause(place) for each in self.hedges)

    def is_plain(self, place: int) -> bool:
        return not (self.is_wordy(place) or self.is_hedged(place))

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
            is_next = after.kind == "NUMBER" and after.start < piece.end + 7
            is_next &= before.kind != "MORE"  # 1 extra tai: 100 + 3×20
            is_next &= self.typed[piece.start : after.start] != "翻" or before.kind in STOPS  # 自摸翻8
            is_no_fu = before.number < 20 <= after.number and before.number % 2  # as in `hatsu 1 fu 20`
            is_no_fu = is_no_fu and unit == "fu" and is_next and self.typed[piece.start - 1] in " /"
            is_a_verb = "TWICE" in piece.senses and before.number > MOST_COUNTED  # 1280 倍にして
            if before.kind == "NUMBER" and not (before.unit or is_no_fu or is_a_verb):
                self._drop(before.end, piece.end)
                before.unit, before.end = unit, piece.end
            elif piece.kind == "UNIT" and is_next and after.number < MOST_COUNTED:
                own = self.beside(after, 1, ())
                if own.kind not in ("UNIT", "POINT") or (own.kind == "UNIT" and self.beside(own, 1).number):
                    after.unit = unit
                self.pieces.remove(piece)
            elif piece.kind in ("POINT", "MEASURE"):
                piece.kind = "FILLER"
            elif "SAID" in piece.senses and piece.kind == "UNIT":  # yakuman
                piece.kind = "SAID"

    def _colons(self) -> None:
        """One after a number ends what is said of it: `3900: riichi + pinfu`."""
        for colon in (each for each in self.pieces if self.typed[each.start] == ":"):
            if self.beside(colon, -1, IDLE).kind in ("NUMBER", "SPLIT") and self.beside(colon, 1, IDLE).kind == "NAME":
                colon.kind = "PAUSE"

    def _unpaid(self) -> None:
        """`the others pay nothing`, 两家不用给 and 子は払わない each give a share of 0."""
        for word in [each for each in self.pieces if each.text("MOOD") == "nothing"]:
            if any(
                each.kind == "PAYS" and "MOOD" not in each.senses
                for each in (self.beside(word, -1), self.beside(word, 1))
            ):
                word.kind, word.senses = "NUMBER", {}
        for who in [each for each in self.pieces if "PAYER" in each.senses]:
            rest = [each for each in self.until(who, 1, STOPS) if each.kind != "FILLER" or "MOOD" in each.senses]
            nots = [each for each in rest if each.kind in DENIALS]
            is_a_player = who.kind == "PAYER" or self.beside(who, 1).kind == "PAYS"
            verbs = {each.text("MOOD") or each.kind for each in rest if each not in nots} - {"EACH"}
            if is_a_player and len(nots) == 1 and verbs == {"PAYS"}:  # and not 不用包
                nots[0].kind, nots[0].senses = "NUMBER", {}

    def _signs(self, piece: Piece) -> None:
        before, after = self.beside(piece, -1, ()), self.beside(piece, 1, ())
        place = self.pieces.index(piece)
        if piece.kind == "TWICE" or (piece.unit == "times" and before.kind == "NUMBER" and not before.unit):
            if before.kind == "NUMBER" and before.unit in ("", "points"):  # 1280 doubled
                self.pieces.insert(place, Piece(piece.start, piece.start, "TIMES", {}))
            piece.kind, piece.number, piece.unit = "NUMBER", piece.number or 2, "times"
        elif self._is_a_price(before, piece, after):
            if self.beside(before, -1, ("PLUS",)).number + piece.number == self.beside(after, 1).number:
                self.pieces.remove(before)  # 底100+3台60=160
            else:  # 底100+3台20=160
                self.pieces.insert(place, Piece(piece.start, piece.start, "TIMES", {}))
        elif piece.text("PAYER") == "all" and before.kind == "TIMES" and self.typed[piece.start] in "3三":  # 33点×3人
            piece.kind, piece.senses, piece.number = "NUMBER", {}, 3
        elif piece.kind == "POWER_AFTER" and before.kind == "NUMBER":  # 2的3次方
            self.pieces[place - 1 : place + 1] = [replace(piece, start=before.start, kind="POWER"), before]
        elif piece.kind == "PLUS" and {before.unit, after.unit} == {"fan", "fu"}:
            self.pieces.remove(piece)
        elif piece.kind == "PLUS" and "PAYER" in before.senses and (before.who == "winner" or self._is_a_ledger()):
            piece.kind = "GETS"
        elif piece.kind == "PLUS" and self._skips_what_is_added(piece):
            piece.kind = "LEADS"
        elif piece.kind == "EACH" and before.number == 1 and self._is_of_a_pattern(before):
            self._drop(before.start, piece.end)  # two terminal pungs at 1 each
        elif piece.kind == "DASH" and self._parts_the_answer(piece):
            piece.kind = "PAUSE"
        elif piece.kind == "DASH" and before.kind in ("NUMBER", "SPLIT"):
            self._dash(before, piece, self.beside(piece, 1, ("DASH",)))
        elif piece.unit == "count" and after.kind in (*STOPS, "NUMBER") and self._counts_chips(before, piece):
            piece.unit = "points"
        elif after.kind == "AND" and self._shares_a_thousand(piece, more := self.beside(after, 1)):
            self._drop(piece.end, more.end)
            piece.kind, piece.shares, piece.end = "SPLIT", (1000 * piece.number, more.number), more.end
        elif piece.kind == "NUMBER" and self._counts_things(piece):
            self.pieces.remove(piece)

    def _shares_a_thousand(self, less: Piece, more: Piece) -> bool:
        """As in `three and six thousand`, but not `four han and eight thousand` or `dora four and eight thousand`."""
        name = self.beside(less, -1)
        is_a_count = bool(less.unit) or (name.kind == "NAME" and self.repeats(name))
        is_in_thousands = "thousand" in self.typed[more.start : more.end].lower()
        return is_in_thousands and not is_a_count and more.number == 2000 * less.number

    def _counts_chips(self, before: Piece, count: Piece) -> bool:
        """As in 一家2个 and 三番八个."""
        is_of_a_value = not self.lexicon.has_fu and (before.unit == "fan" or before.kind in STOPS)
        return before.kind in ("PAYER", "TOTAL", *_PAYING) or (is_of_a_value and self.typed[count.end - 1] == "个")

    def _is_a_price(self, count: Piece, price: Piece, after: Piece) -> bool:
        is_in_a_sum = self.beside(count, -1, ()).kind == "PLUS" and after.kind == "EQUALS"
        return is_in_a_sum and count.unit == "fan" and price.kind == "NUMBER" and not price.unit

    def _is_of_a_pattern(self, number: Piece) -> bool:
        name = self.beside(number, -1)
        is_a_set = name.text("FU_FOR").endswith("pung") and not self.lexicon.has_fu
        return is_a_set or (name.kind == "NAME" and "PAYER" not in name.senses and self.repeats(name))

    def _skips_what_is_added(self, plus: Piece) -> bool:
        """As in `16000, plus the sticks 18000`."""
        first, second = (self.beside(plus, step, (*CLEAR, "BESIDE", "AND")) for step in (-1, 1))
        is_beside = "BESIDE" in self.between(first.end, second.start)
        return is_beside and second.number > first.number > 1000 and self.beside(second, 1).kind != "EQUALS"

    def _is_a_ledger(self) -> bool:
        """As in `West -7700, South +7700`."""
        return any("PAYER" in who.senses and self.typed[sign.start] == "-" for who, sign in pairwise(self.pieces))

    def _counts_things(self, number: Piece) -> bool:
        """As in 两个闲家 and `three concealed pungs`."""
        before, after = (self.beside(number, step) for step in (-1, 1))
        if number.unit == "count" and self.beside(number, 1, ()).kind == "TILES":  # 四张八条
            return True
        if after.kind == "SHORT_OF" and self.is_value(self.beside(after, 1)) and number.number < 1000:
            return not number.unit  # 300 short of mangan
        if self.beside(number, 1, ()).kind == "MORE" and after.text("UNIT") == "fan":
            return True  # one more tai
        is_ranks = number.number > 100 and _are_ranks([number.number]) and not number.unit
        if is_ranks and before.kind not in (*LINKS, *_PAYING, "PAYER") and after is not NOTHING:
            return True  # 567の三色
        if (
            self.beside(number, 1, ()).kind == "BESIDE"
            and number.number < 20
            and number.unit != "points"
            and "TIMES" not in (before.kind, self.beside(after, 1).kind)
        ):
            return True
        is_a_gloss = (self.beside(number, -1, ()).kind, self.beside(number, 1, ()).kind) == ("OPEN", "TILES")
        if (after.kind == "FU_FOR" or is_a_gloss) and self.typed[number.start] in ascii_letters and not number.unit:
            return True  # the two concealed pungs; one root (the four 5p)
        is_owned = any(each.kind in ("NAME", *OPERATORS) and not each.who for each in (before, after))
        if number.number > 4 or (is_owned and after.kind != "FU_FOR"):
            return False
        is_paid = bool(before.who) and not self.chatter(before.end, number.start)
        is_in_words = not (number.unit or self.typed[number.start].isdigit() or before.kind in (*LINKS, "PAYS", "EACH"))
        is_heads = not number.unit and after.text("PAYER") in ("rest", "non-dealer") and before.kind not in _LABELS
        is_heads &= self.beside(after, 1, ()).kind in ("PAYS", "EACH")
        return number.unit == "count" or is_heads or (is_in_words and len(self.pieces) > 1 and not is_paid)

    def _dash(self, first: Piece, dash: Piece, second: Piece) -> None:
        """Between numbers it parts shares, or han and fu. It is arithmetic only where that works out."""
        if second.kind != "NUMBER" or self.chatter(first.end, second.start):
            return
        if self.lexicon.has_fu and first.number > 20 and rounds_up_to(first.number, second.number):
            dash.kind = "LEADS"
            return
        if sign := self._sign_between(first, dash, second):
            dash.kind = sign
            return
        shares = (*(first.shares or [first.number]), second.number)
        less, more = min(shares), max(shares)
        is_a_band = self.lexicon.has_fu and 4 < first.number < second.number < min(13, 2 * first.number - 2)
        if is_a_band or (len(shares) == 3 and _are_ranks(shares)):  # 8-10 is baiman; a 2-5-8 pair
            self._drop(first.start, second.end)
            return
        is_owned = less < 20 and self.beside(first, -1).kind == "NAME" and self.repeats(self.beside(first, -1))
        are_ranks = all(str(each) in "123456789" for each in shares)
        are_ranks &= less > 100 or (less, more) == (1, 9) or (self.is_prose and self.lexicon.has_fu)
        starts_a_step = first.number < 100 and self.beside(second, 1, ()).kind in (*OPERATORS, "LEADS")  # 14/22+8+8
        if {first.unit, second.unit} - {"", "points"} or are_ranks or starts_a_step:
            return
        # `4/20` is han and fu. Of two shares in hundreds, as in `10/20`, one is at most twice the other.
        if self.lexicon.has_fu and len(shares) == 2 and 20 <= more < MOST_COUNTED and not more % 5 and more > 2 * less:
            first.unit, second.unit = ("fan", "fu") if first.number == less else ("fu", "fan")
        elif not (is_owned or (self.lexicon.has_fu and less < 100 and more > MOST_COUNTED)):
            self._drop(first.end, second.end)
            first.kind, first.shares, first.end = "SPLIT", shares, second.end

    def _sign_between(self, first: Piece, dash: Piece, second: Piece) -> Kind | None:
        """As in `30 - 6 - 6 = 18`, `(30 - 6) ÷ 3`, `24/3 = 8` and `100 + 3·20`."""
        if self.typed[dash.start] == "·" and self.has("EQUALS") and min(first.number, second.number) < 100:
            return "TIMES"
        before, equals = self.beside(first, -1, ()), self.beside(second, 1, ("NAME", "NUMBER", "DASH"))
        if before.kind == "MINUS" or (before.kind == "OPEN" and self.beside(second, 1).kind in ("DIVIDED", "TIMES")):
            return "MINUS"
        result = self.beside(equals, 1).number if equals.kind == "EQUALS" and first.kind == "NUMBER" else 0
        if result and first.number == result + sum(each.number for each in self.until(first, 1, ("EQUALS",))):
            return "MINUS"
        return "DIVIDED" if result and first.number == result * second.number else None

    def _parts_the_answer(self, dash: Piece) -> bool:
        """A spaced sign that stands beside a word anywhere is a stop everywhere: `15 fan / others 8 / 39`."""
        sign = self.typed[dash.start - 1 : dash.end + 1]
        beside_words = re.findall(rf"(?<![0-9]){re.escape(sign)}|{re.escape(sign)}(?![0-9])", self.typed)
        return sign in (" / ", " - ") and len(beside_words) > 1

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
        if word.kind == "SHORT_OF" and self.chatter(word.end, after.start) > 1:  # under these rules
            return
        if word.kind.startswith("SHORT"):
            goes_on = any(each.kind in ("NUMBER", "SPLIT") and each is not denied for each in self.onwards(word, 1))
            limits = [each for each in self.until(word, step, STOPS) if self.is_value(each)][:1]
            is_capped = any(each.kind == "CAP" for each in self.around(word))
            is_a_limit = is_capped or bool(limits) or denied.number > MOST_COUNTED
            for limit in limits:
                limit.is_denied = True
            if not (is_a_limit or (goes_on and not self.has("REFUSAL"))):
                word.kind, word.senses = "REFUSAL", {"REFUSAL": "below-minimum"}
            if (limits and step < 0) or not (is_a_limit or (denied.kind == "NUMBER" and looks_on == (step > 0))):
                return
        if denied.kind == "ROUNDS" and self.is_value(limit := self.beside(denied, 1, (*CLEAR, "TO"))):  # 没有切上满贯
            denied = limit
        is_of_fu = self.beside(denied, 1).text("UNIT") == "fu"
        if denied.who and step < 0 and word.kind != "NOT_AFTER":  # 北家没有报听
            return
        if denied.kind in ("NAME", "SAID", "FU_FOR") and not is_of_fu:
            for each in rest[rest.index(denied) + 1 :]:  # 不计门前清、自摸
                if each.kind not in ("NAME", "AND", "DASH") and self.typed[each.start] != "、":
                    break
                each.is_aside = True
        if denied.kind in ("NAME", "SAID") and not is_of_fu:
            most_between = 1 if self.typed.isascii() else 0  # 没有龙是无混
            is_apart = denied.kind == "NAME" and self.chatter(word.end, denied.start) > most_between
            denied.is_aside, denied.is_denied = is_apart, not is_apart
        elif denied.kind == "PAYER":
            denied.senses = {"PAYER": "non-dealer" if denied.who == "E" else "rest"}
        elif denied is not NOTHING and (looks_on or word.kind != "NOT" or denied.kind not in ("NUMBER", "SPLIT")):
            for each in rest[rest.index(denied) :]:
                if each is not denied and each.kind not in ("FU_FOR", "UNIT", "WAIT"):
                    break
                self.pieces.remove(each)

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
