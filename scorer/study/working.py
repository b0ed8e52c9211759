"""The claims that an answer's numbers make. Each must be true of the hand and fit its label, and each sum work out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, filterfalse

from scorer.inputs.speech.lexicon import Term
from scorer.study.answer_figures import Figure
from scorer.study.answer_labels import Names, Players
from scorer.study.answer_phrases import CLEAR, FU_LABELS, MOST_COUNTED, Phrases
from scorer.study.answer_words import BREAKS, LINKS, OPERATORS, STOPS, Piece
from scorer.study.answers import Assertion, Sense, rounds_up_to

_IS = re.compile(" is |(?:次方)?[是为]")


def false_sums(said: Phrases) -> Iterator[Assertion]:
    """`=` and rounding must work out."""
    for chain in said.chains:
        for place in range(1, len(chain)):
            yield from _link(said, chain[: place - 1], chain[place - 1], chain[place])


def _link(said: Phrases, earlier: Sequence[Figure], left: Figure, right: Figure) -> Iterator[Assertion]:
    has_fu, between, values = said.lexicon.has_fu, said.between(left.end, right.start), [left.number]
    if left.atoms[0].kind == "TIMES":  # 1920, ×4 = 7680
        starts = [each.numbers[-1] for each in reversed(earlier)]
        starts += [replace(each.numbers[0], number=each.number) for each in earlier[-1:] if each.number]
        values = [Figure([each, *left.atoms]).number for each in starts]
        values += [Figure(left.atoms[1:]).number] if left.numbers[1:] else []  # times the stake: 4×5 = 20
        if said.beside(left.atoms[0], -1).kind == "PAYER":  # three players × 2
            return
    elif has_fu and left.signs == {"PLUS"} and left.numbers[0].number < 20:  # it may end a list: `2, 4 + 20 = 26`
        items = (each.number or 0 for each in reversed(earlier) if each.unit in ("", "fu"))
        values += accumulate(items, initial=left.number or 0) if left.numbers[-1].number == 20 else ()
    if left.signs - {"PLUS"} and _IS.fullmatch(said.typed, left.end, right.start):
        between.add("EQUALS")
    if between.isdisjoint(LINKS) or not between.isdisjoint(("NAME", "CAP", "SPLIT", "PAYER")) or not any(values):
        return
    value, result = next(filter(None, values)), right.numbers[0].number
    is_rounded = has_fu and (any(rounds_up_to(each or 0, result) for each in values) or (value, result) == (20, 30))
    is_alike = left.unit in ("", right.unit or "points") or (left.unit == "fu" and not right.unit)
    is_alike &= not has_fu or (value < MOST_COUNTED) == (result < MOST_COUNTED)
    is_a_sentence = said.is_prose and said.chatter(left.start, left.end) > len(left.numbers)
    is_a_sentence |= left.signs == {"PLUS"} and "EACH" in said.between(left.start, right.start)  # 3 pungs at 4 each
    if is_rounded or {result, right.number} & {*filter(None, values)} or not is_alike or is_a_sentence:
        return
    names = [each for each in said.around(left.numbers[0], BREAKS) if each.kind == "NAME"]
    lacks_a_number = len(names) > len(left.numbers) or any(map(said.repeats, names))
    may_fall_short = lacks_a_number and value < result and "fu" not in (left.unit, right.unit)
    near = (said.beside(right.numbers[0], step, (*CLEAR, "LEADS")) for step in (-1, 1))
    may_fall_short |= bool(names) and not has_fu and result == 2 ** min(value, 20)  # 3 + 1 fan = 16
    is_capped = value > result and any(each.kind == "CAP" or (said.is_value(each) and not right.unit) for each in near)
    is_equation = left.is_worked and "EQUALS" in between and between.isdisjoint(STOPS)
    is_rounding = "ROUNDS" in between and has_fu and result < 2 * value and value < 2 * result
    is_rounding &= between.isdisjoint(("SAID", "OPEN")) and not rounds_up_to(result, value)
    if is_rounding or (is_equation and not (is_capped or may_fall_short)):
        senses, numbers = [Sense("rounding" if is_rounding else "sum")], (value, right.number or result)
        has_words = bool(names or said.chatter(left.start, left.end) or "EACH" in said.between(left.start, right.end))
        yield Assertion(left.start, right.end, senses, numbers, left.number is not None or not names, has_words)


def _fu_tag(piece: Piece) -> str:
    """What it says that fu are for, as words of an id."""
    if piece.kind == "WAIT":
        return "wait"
    if any(each.is_aside or "menzen-tsumo" in each.ids for each in piece.mention.named):
        return "tsumo"
    if Term("ron") in piece.mention.terms:
        return piece.text("FU_FOR") or "ron"
    return piece.text("FU_FOR") or ("terminals" if piece.is_an_honour else "")


class Working:
    def __init__(self, said: Phrases, names: Names, players: Players) -> None:
        self._said, self._figures, self._names, self._players = said, said.figures, names, players
        self._has_fu = said.lexicon.has_fu
        self.results = [each for each in said.figures if each.number is not None and not self._is_an_item(each)]
        self.amounts = [each for each in self.results if each.unit in ("", "points") and not self._is_a_remark(each)]

    def claims(self) -> Iterator[Assertion]:
        for figure in filterfalse(self._is_talk, self._figures):
            for number in figure.numbers if figure.is_worked or figure not in self.results else ():
                if senses := self._as_a_part(number, figure):
                    yield self._claim(Figure([number]), senses)
            if figure in self.results and (senses := self._as_a_result(figure)):
                yield self._claim(figure, senses)
            yield from self._factor(figure)
            if self._has_fu and figure.signs == {"PLUS"} and figure.number and figure.numbers[0].number == 20:
                yield Assertion(figure.start, figure.end, [Sense("fu-sum")], (figure.numbers[-1].number, figure.number))

    def _claim(self, figure: Figure, senses: Sequence[Sense]) -> Assertion:
        said, first, number = self._said, figure.numbers[0], figure.number or 0
        labels = self._names.owners[first][:1] if senses[0].named else []
        if senses[0].kind == "fu-item":
            labels = [each for each in said.around(first, (*BREAKS, "PLUS", "NUMBER")) if each.kind in FU_LABELS]
        start = min([figure.start, *(label.start for label in labels)])
        end = max([figure.end, *(label.end for label in labels)])
        beside = {said.beside(first, -1).kind, said.beside(figure.numbers[-1], 1).kind}
        is_in_a_sum = figure.is_worked or not beside.isdisjoint(("PLUS", "EQUALS"))
        is_reached = is_in_a_sum or senses[0].kind in ("total", "fu") or not beside.isdisjoint((*LINKS, *OPERATORS))
        is_labelled = said.chatter(start, end) <= 1 if labels else bool(first.unit) or not said.chatter_near(start)
        is_a_payment = number >= MOST_COUNTED and not number % 10
        is_clear = (is_reached or is_labelled or is_a_payment) and not self._is_doubtful(figure, labels)
        is_an_item = start < figure.start and self._names.is_itemised(first) and not said.chatter(start, end)
        is_loose = said.chatter_near(start) > 1 or (bool(labels) and not (first.unit or said.is_terse or is_an_item))
        is_in_a_sentence = is_loose and senses[0].kind != "total" and not is_in_a_sum
        return Assertion(start, end, senses, (number,), is_clear, is_in_a_sentence)

    def _is_doubtful(self, figure: Figure, labels: Sequence[Piece]) -> bool:
        """Whether it is of a shape that is often misread."""
        said, first = self._said, figure.numbers[0]
        is_spelt = said.typed[first.start].isalpha() and not first.unit  # `one concealed`; ニーヨン is also 2000/4000
        alike = any(each.unit == figure.unit for each in said.around(first, ("PAUSE", *LINKS)))
        is_one_of_two = figure.unit in ("fan", "fu") and alike  # 60符2翻は30符3翻と同じ
        is_one_of_two &= not (self._names.every or self._is_rounded(figure))
        is_by_a_wind = any(each.who for each in labels)
        is_loose = is_spelt or self._is_in_words(figure) or (is_one_of_two and not said.is_terse) or is_by_a_wind
        return is_loose or said.is_hedged(first.start)

    def _is_in_words(self, figure: Figure) -> bool:
        """底100加一台20 is not 101."""
        return any(each.kind in OPERATORS and self._said.typed[each.start].isalpha() for each in figure.atoms[1:])

    def _factor(self, figure: Figure) -> Iterator[Assertion]:
        """`times 4 gives 2880` says that 720 was on the way."""
        said, factor = self._said, figure.numbers[0]
        is_alone = len(figure.numbers) == 1 and (factor.unit == "times" or figure.atoms[0].kind == "TIMES")
        product = said.beside(factor, 1, ("LEADS", "GETS", "FILLER"))
        if self._has_fu and product.kind in STOPS and self._figures[-2:-1] == [figure]:  # 親は4倍なので4800
            product = said.beside(product, 1)
        is_plain = any(each.numbers == [product] and each.unit in ("", "points") for each in self._figures)
        if is_alone and is_plain and factor.number and said.typed[factor.start].isdigit():
            yield Assertion(factor.start, product.end, [Sense("factor")], (factor.number, product.number))

    def _fu_labels(self, number: Piece) -> list[Sense]:
        """What a number of fu may be for: the words before it, or those after."""
        said = self._said
        sides = [[*said.until(number, step, (*BREAKS, "PLUS", "NUMBER", "PAYER", "AND", "TO"))] for step in (-1, 1)]
        is_of_fu = any(each.kind in FU_LABELS for side in sides for each in side) or number.unit == "fu"
        listed = said.around(number, ("THEN", *LINKS))
        is_of_fu |= any((each.number == 20 and each.unit != "fan") or each.kind == "FU_FOR" for each in listed)
        is_of_fu &= bool(number.unit) or (said.typed[number.start].isdigit() and not number.number % 2)
        if not (self._has_fu and is_of_fu and number.unit in ("", "fu") and number.number < MOST_COUNTED):
            return []
        tags = (" ".join(filter(None, map(_fu_tag, side))) for side in sides)
        return [Sense("fu-item", each) for each in tags if each]

    def _is_an_item(self, figure: Figure) -> bool:
        """Whether it is for one set or pattern, and not for the hand."""
        said, names, number = self._said, self._names, figure.numbers[0]
        if figure.is_worked:
            is_the_end = figure.signs == {"TIMES"} and figure is self._figures[-1]
            return any(names.owners[each] for each in figure.numbers) and not is_the_end
        tags = {tag for each in self._fu_labels(number) for tag in each.subject.split()}
        may_be_one = {20: {"base"}, 32: {"pung", "kong"}}.get(int(number.number), set())
        if tags & may_be_one or ((tags or number.unit == "fu") and number.number < 20):
            return True
        owners, before = names.owners[number], said.beside(number, -1, ())
        if not owners or (any(each.who for each in owners) and number.unit != "fan"):
            return False
        is_a_count = number.unit in ("count", "times") or (not number.unit and any(map(said.repeats, owners)))
        # In `riichi pinfu 1han` the han are the hand's. They are a pattern's own only in an itemised list.
        has_total = any(each.unit == "fan" for each in said.onwards(number, 1)[1:])
        goes_on = has_total or names.every[-1].start > number.start
        is_own = (is_a_count and number.number < 20) or goes_on or names.is_itemised(number)
        is_led_to = said.beside(number, -1).kind in (*LINKS, "THEN", "NUMBER") and number.unit != "times"
        return before.kind in ("OPEN", "EACH") or (is_own and not is_led_to)

    def _as_a_part(self, number: Piece, figure: Figure) -> list[Sense]:
        said, names = self._said, self._names
        near = {said.beside(number, step, (*CLEAR, *FU_LABELS)).kind for step in (-1, 1)}
        named, labels = [*names.senses(number)], self._fu_labels(number)
        if number.unit == "times" or (near & {"TIMES", "POWER", "DIVIDED"} and number.unit not in ("fan", "fu")):
            is_a_count = any(map(said.repeats, names.owners[number])) and named[0].kind == "times"
            return named if is_a_count else []  # a factor is checked by its product
        sides = (step for step in (-1, 1) if said.beside(number, step, ()).kind in FU_LABELS)
        is_shared = any(said.beside(number, step, FU_LABELS).kind == "NUMBER" for step in sides)
        if len(labels) == 1 and is_shared:  # its label may be another number's: `8fu edge wait 2fu`
            labels.append(Sense("fu-part"))
        if said.is_wordy(number.start) and labels:
            labels.append(Sense("step"))
        is_fu = any(each.unit == "fu" for each in figure.numbers) or (self._has_fu and figure.numbers[0].number == 20)
        if is_fu and number.unit != "fan":
            return labels or [Sense("fu-part")]
        senses = [*named, *labels] or [Sense("fan-part" if number.unit == "fan" else "step")]
        is_itemised = names.is_itemised(number) or figure.signs == {"PLUS"}
        has_total = any(each.unit == "fan" for each in said.onwards(number, 1))
        is_apart = any(said.chatter(*sorted((each.start, number.start))) for each in names.owners[number])
        is_first = all(each.start > number.start for each in names.every)  # 4 han riichi pinfu dora 2
        if number.unit == "fan":
            # 17番，再加花19番
            is_resumed = any(each.unit == "fan" and each.start < number.start for each in self.results)
            may_be_whole = is_first or not (has_total or (is_itemised and said.is_terse and not is_resumed))
            earlier = [each for each in names.every if each.start < number.start][:-1]
            ends_a_list = any(said.beside(each, 1).kind in ("NAME", "PLUS") for each in earlier)  # 小三元2+白+中 4翻
            may_be_whole |= not has_total and (ends_a_list or said.beside(number, -1).kind in STOPS)
            senses += [Sense("fan")] if may_be_whole else []
            senses += [Sense("fan-part")] if is_apart and is_first else []  # 10 fan before flowers
            return [*senses, *self._payers_fan(number)]
        # `14 with the flower`, `and a dora, that's 6`
        is_with_them = any(map(said.repeats, names.owners[number])) and number.number > 8
        if (is_first and named) or (is_apart and not (has_total and is_itemised)) or is_with_them:
            senses.append(Sense("value"))
        may_be_paid = number.unit or number.number >= 4 or not (is_itemised or has_total)
        return [*senses, *self._price(named)] if may_be_paid else senses

    def _price(self, named: Sequence[Sense]) -> list[Sense]:
        """In 清一色4分 the number is what is paid, and not the pattern's fan."""
        counts_fan = self._has_fu or self._said.lexicon.rules.teaching.calls_fan_points
        return [] if counts_fan else [Sense("price", named=each.named) for each in named[:1]]

    def _payers_fan(self, number: Piece) -> list[Sense]:
        """Where a payer has fan of their own, or the number is the minimum or the streak's."""
        said = self._said
        if self._has_fu:
            return []
        near, clause = {said.beside(number, step).kind for step in (-1, 1)}, said.around(number, ("PAUSE", *LINKS))
        if ("MINIMUM" in near and near.isdisjoint(LINKS)) or any(each.kind == "OTHER" for each in clause):
            return [Sense("step")]
        is_a_payers = any(each.kind == "PAYER" or (each.who and not self._names.owners[number]) for each in clause)
        is_drawn = any(each.is_aside for each in said.beside(number, -1).mention.named)  # 自摸1番, which all pay
        is_a_payers |= said.beside(number, -1, ()).kind == "MORE"
        return [Sense("payers-fan")] if is_a_payers or (is_drawn and not self._names.owners[number]) else []

    def _as_a_result(self, figure: Figure) -> list[Sense]:
        said, first = self._said, figure.numbers[0]
        own = [] if figure.is_worked else [*self._names.senses(first)]
        if figure.unit == "yakuman":
            return [Sense("limit", f"{figure.number}yakuman")]
        if figure.unit in ("times", "count"):  # which is an answer only on its own: 8倍
            return [Sense("total"), Sense("value")] if len(self._figures) == 1 else []
        if figure.unit == "fu" or self._is_rounded(figure):
            is_a_part = self._is_running(figure) and not self._is_rounded(figure)
            return [Sense("fu"), Sense("fu-part")] if is_a_part else [Sense("fu")]
        if figure.unit == "fan":
            if not self._is_running(figure):
                return [Sense("fan"), *self._payers_fan(first)]
            part = [] if own and not said.chatter_near(first.start) else [Sense("fan-part")]
            is_owned = bool(own) and said.chatter(self._names.owners[first][0].start, first.start) <= 1
            is_a_change = figure.number == 1 and said.chatter_near(first.start) and not is_owned  # one less if open
            return [] if is_a_change else [Sense("fan"), *self._payers_fan(first), *own, *part]
        own = own if len(self._names.every) == 1 and not self._names.every[0].who else []
        if figure in self.amounts[-1:]:
            return self._as_the_end(figure, own)
        if self._is_in_words(figure):
            return []
        is_reached = said.beside(first, -1).kind in LINKS
        if own and not is_reached:
            return [*own, *(self._price(own) or [Sense("value")])]
        label = said.beside(first, -1, ("EQUALS",))
        is_a_base = label.kind == "BASIC" and said.beside(label, -1).number < MOST_COUNTED  # and not `640 base 700`
        if self._has_fu and is_a_base and not figure.is_worked and first.number >= MOST_COUNTED:
            return [Sense("base-points")]
        return [*own, Sense("step", "reached" if is_reached or figure.unit else "")]

    def _as_the_end(self, figure: Figure, own: list[Sense]) -> list[Sense]:
        """The last amount is what the hand is paid, unless that has been said."""
        said, first = self._said, figure.numbers[0]
        labels = [*said.until(first, -1, ("NUMBER", "PAUSE", "EACH")), said.beside(figure.numbers[-1], 1)]
        is_total = any(each.kind == "TOTAL" for each in labels)
        is_reached = figure.is_worked or said.beside(first, -1, ("DASH", "GETS", "FROM", "TO")).kind in (*LINKS, "OPEN")
        senses = [Sense("total"), *own]
        if figure in self._players.paid and not (is_total and figure in self._players.shared):
            senses.append(Sense("paid"))  # the payer's own claim says more
        is_explained = not said.is_terse and said.beside(first, -1).kind != "GETS"
        if (is_reached or figure in self._players.staged or is_explained) and not is_total:
            senses.append(Sense("recap"))
        if not (is_total or self._players.sole or said.beside(first, -1).unit in ("fan", "fu")):
            senses.append(Sense("listed"))  # 3000, 6000
        is_summed = is_reached or is_total or len(self._figures) > len(self.results) + 1
        may_be_fan = said.lexicon.rules.teaching.calls_fan_points if first.unit else is_summed
        may_be_fan &= not (
            said.has("EACH", "PAYS") or (first.unit and any(each.unit == "fan" for each in self.results))
        )
        may_be_fan |= "SPLIT" in said.between(figure.end, len(said.typed)) and not first.unit
        if (figure.number or 0) < MOST_COUNTED and (may_be_fan or said.has("REFUSAL")):
            senses.insert(0 if self._has_fu or said.has("REFUSAL") else 1, Sense("value"))
        return senses

    def _is_rounded(self, figure: Figure) -> bool:
        """Whether it is the fu before they are rounded: `= 32 → 40`."""
        said, onwards = self._said, [each for each in self._figures if each.start > figure.start]
        if not (self._has_fu and onwards and figure.unit in ("", "fu") and 20 < (figure.number or 0) < MOST_COUNTED):
            return False
        is_linked = said.between(figure.end, onwards[0].start) <= {*LINKS, *STOPS, "AND", "TO", "UNIT"}
        return is_linked and not onwards[0].is_worked and rounds_up_to(figure.number or 0, onwards[0].number or 0)

    def _is_running(self, figure: Figure) -> bool:
        """Whether more may be added to it later. `3 han 40 fu` is the hand's wherever it stands."""
        said, first = self._said, figure.numbers[0]
        before, after = said.beside(first, -1, ()), said.beside(figure.numbers[-1], 1, ())
        is_paired = {"fan", "fu"} in ({before.unit, figure.unit}, {after.unit, figure.unit})
        if is_paired or (said.is_terse and after.unit == figure.unit):  # 3han 4han
            return False
        onwards = [each for each in self._figures if each.start > figure.start]
        goes_on = not said.between(figure.end, len(said.typed)).isdisjoint(("NAME", "PLUS", "OTHER", *FU_LABELS))
        goes_on |= bool(self._names.owners[first]) and len(self._names.every) == 1
        is_the_end = before.kind == "THEN" and not (onwards or goes_on or said.has("SPLIT"))  # 别的没有了，所以是13番
        if (
            figure.unit == "fan"
            and (is_the_end or before.kind == "TOTAL")
            and all(each.unit != "fan" for each in onwards)
        ):
            return False
        is_added = before.kind == "PLUS" or (after.kind == "CLOSE" and figure is not self._figures[0])
        is_added |= figure.unit == "fan" and (after.kind == "EACH" or not said.is_plain(first.start))
        return (
            is_added or any(goes_on or each.unit == figure.unit for each in onwards) or (goes_on and said.has("SPLIT"))
        )

    def _is_talk(self, figure: Figure) -> bool:
        """A small number deep in a sentence may be a tile, or a count."""
        said, first = self._said, figure.numbers[0]
        near = {said.beside(first, step).kind for step in (-1, 1)}
        if figure.is_worked or first.unit or len(self._figures) == 1 or near & {*LINKS, "PAYS", "FROM", "EACH"}:
            return False
        is_loose = said.is_wordy(first.start) or (said.is_prose and not (self._names.owners[first] or self._has_fu))
        return first.number < 10 and is_loose and figure is not self._figures[-1] and first.start > 0

    def _is_a_remark(self, figure: Figure) -> bool:
        """A number that no answer ends on: a base, a stake, the minimum, a stick, or what is yet to be rounded."""
        said, number = self._said, figure.number or 0
        before, onwards = said.beside(figure.numbers[0], -1), said.onwards(figure.numbers[-1], 1)
        after = said.beside(figure.numbers[-1], 1)
        is_alone = len(self._figures) == 1 and not said.has("SPLIT")
        is_past_limit = self._has_fu and any(map(said.is_value, onwards)) and (after.kind in LINKS or not is_alone)
        is_nothing = not number and (figure in self._players.paid or figure is not self._figures[-1])
        is_a_subtotal = not figure.unit and number < MOST_COUNTED and any(each.unit == "fan" for each in onwards)
        is_a_subtotal &= "NAME" in said.between(0, figure.start)
        is_a_subtotal |= self._has_fu and 0 < number < 100 and said.has("SPLIT")
        if (number % 100 and (after.kind == "ROUNDS" or is_past_limit)) or is_a_subtotal or is_nothing:
            return True
        if figure.is_worked or before.kind in LINKS or is_alone:
            return False
        near = {before.kind, after.kind}
        is_a_rule = any(each.kind == "TIMES" for each in onwards) and said.has("SPLIT")  # 庄家8，×10：80/40/40
        is_a_rule |= "OTHER" in near or ("MINIMUM" in near and number <= 8) or (before.kind == "PLUS" and number < 10)
        is_added = "BESIDE" in near or (said.has("BESIDE") and "PLUS" in near)
        others = [each.number or 0 for each in self._figures if each is not figure]
        is_an_extra = is_added and (said.has("SPLIT") or max(others) > min(number, MOST_COUNTED))
        is_a_base = before.kind == "BASIC" or (after.kind == "BASIC" and before.kind != "NUMBER")
        return is_a_rule or is_an_extra or is_a_base or self._is_talk(figure)
