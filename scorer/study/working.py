"""The claims that an answer's numbers make: its sums, its fan and fu, and who pays what."""

import ast
import operator
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from scorer.model.amounts import Amount, tidy
from scorer.study.answer_phrases import CLEAR, LINKS, MOST_COUNTED, OPERATORS, STOPS, Phrases
from scorer.study.answer_words import Kind, Piece
from scorer.study.answers import Assertion, ClaimKind, Role, rounds_up_to

_SIGNS: dict[Kind, str] = {**OPERATORS, "OPEN": "(", "CLOSE": ")"}
_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_MOST, _MOST_POWER, _LONGEST_SUM = 10**70, 200, 80
_BREAKS: tuple[Kind, ...] = (*STOPS, *LINKS, "SPLIT")
_ON: set[Kind] = {"PAUSE", "TIMES"}
_FU_LABELS: tuple[Kind, ...] = ("FU_FOR", "WAIT")


@dataclass(eq=False)
class _Term:
    """A number alone, or a sum or product of several."""

    atoms: list[Piece]  # numbers and signs
    number: Amount | None = None  # None where some part has no number: `riichi + dora 2`
    unit: str = ""

    def __post_init__(self) -> None:
        self.numbers = [each for each in self.atoms if each.kind == "NUMBER"]
        self.signs = {each.kind for each in self.atoms if each.kind in OPERATORS}
        self.start, self.end = self.numbers[0].start, self.numbers[-1].end
        self.is_worked = len(self.numbers) > 1 or bool(self.signs - {"PLUS"})


def _is_points(piece: Piece) -> bool:
    return piece.kind == "NUMBER" and piece.unit in ("", "points")


def _value(node: ast.expr) -> Decimal:
    if isinstance(node, ast.Constant):
        return Decimal(str(node.value))
    if not isinstance(node, ast.BinOp) or type(node.op) not in _OPERATIONS:
        raise ValueError
    left, right = _value(node.left), _value(node.right)
    if isinstance(node.op, ast.Pow) and right > _MOST_POWER:
        raise ValueError
    return min(Decimal(_OPERATIONS[type(node.op)](left, right)), Decimal(_MOST))


def _worked_out(atoms: Sequence[Piece]) -> Amount | None:
    with suppress(SyntaxError, ValueError, ArithmeticError):
        written = " ".join(_SIGNS.get(each.kind) or str(each.number) for each in atoms)
        return tidy(_value(ast.parse(written, mode="eval").body)) if len(atoms) < _LONGEST_SUM else None
    return None


def _chains(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The numbers, signs and breaks. A bracket that comments, as in `7700 (1920×4)`, is a chain of its own."""
    stack: list[list[Piece]] = [[]]
    comments = []
    for piece in pieces:
        if piece.kind == "OPEN":
            stack.append([piece])
        elif piece.kind == "CLOSE" and len(stack) > 1:
            opening, *inner = stack.pop()
            kinds, before = {each.kind for each in inner}, stack[-1][-1].kind if stack[-1] else None
            if before in ("NUMBER", "CLOSE") or "NUMBER" not in kinds or not kinds.isdisjoint(_BREAKS):
                comments.append(inner)
            else:
                stack[-1] += [opening, *inner, piece] if len(inner) > 1 else inner
        elif piece.kind in ("NUMBER", *OPERATORS, *_BREAKS):
            stack[-1].append(piece)
    return [[each for chain in stack for each in chain if each not in (rest[0] for rest in stack[1:])], *comments]


def _terms(chain: Sequence[Piece]) -> list[_Term]:
    runs: list[list[Piece]] = [[]]
    for piece in chain:
        follows_one = bool(runs[-1]) and runs[-1][-1].kind in ("NUMBER", "CLOSE")
        if piece.kind in _BREAKS or (piece.kind in ("NUMBER", "OPEN") and follows_one):
            runs.append([])
        if piece.kind not in _BREAKS:
            runs[-1].append(piece)
    return [_Term(run) for run in runs if any(each.kind == "NUMBER" for each in run)]


class Working:
    def __init__(self, said: Phrases, owned: Collection[Piece]) -> None:
        """`owned` are the numbers that belong to patterns' names."""
        self._said, self._owned, self._has_fu = said, owned, said.lexicon.has_fu
        self._chains = [_terms(chain) for chain in _chains(said.pieces)]
        self._terms = sorted((term for chain in self._chains for term in chain), key=lambda term: term.start)
        self._paid: set[_Term] = set()  # said of some player
        for term in self._terms:
            self._weigh(term)

    def claims(self) -> list[Assertion]:
        found = [claim for chain in self._chains for pair in pairwise(chain) for claim in self._link(*pair)]
        found += [self._split(each) for each in self._said.pieces if each.kind == "SPLIT"]
        payers = [each for each in self._said.pieces if each.kind in ("PAYER", "EACH") and not each.may_be_aside]
        found += [claim for who in payers if not self._is_a_gloss(who) for claim in self._paying(who)]
        found += [claim for term in self._terms for claim in self._parts(term)]
        alone = [term for term in self._terms if term.number is not None and not self._is_an_item(term)]
        for unit in ("fan", "fu"):
            found += self._values(unit, [term for term in alone if term.unit == unit])
        found += self._amounts([term for term in alone if term.unit in ("", "points")])
        for term in (each for each in alone if each.unit in ("times", "yakuman")):
            limit = Assertion("limit", term.start, term.end, subject=f"{term.number}yakuman")
            found.append(limit if term.unit == "yakuman" else self._claim("factor", term))
        return found

    def _claim(self, kind: ClaimKind, term: _Term, role: Role = "result") -> Assertion:
        parts = tuple(each.number for each in term.numbers) if term.signs == {"PLUS"} else ()
        return Assertion(kind, term.start, term.end, (term.number or 0,), role=role, parts=parts)

    def _labels(self, number: Piece) -> list[str]:
        """What a number of fu may be for: the words before it, or those after, each set as words of an id."""
        said, ends = self._said, (*_BREAKS, "PLUS", "NUMBER", "NAME", "PAYER")
        sides = [[each for each in said.until(number, step, ends) if each.kind in _FU_LABELS] for step in (-1, 1)]
        is_fu = self._has_fu and number.unit in ("", "fu") and number not in self._owned
        is_fu &= number.number < MOST_COUNTED and (bool(number.unit) or number.number not in (1, 3, 5, 7, 9))
        return [" ".join(each.text("FU_FOR") or "wait" for each in side) for side in sides if side and is_fu]

    def _is_an_item(self, term: _Term) -> bool:
        """More than 20 fu are the hand's, unless they are said of a set."""
        labels = self._labels(term.numbers[0]) if not term.is_worked and term.number is not None else []
        is_of_a_set = term.unit == "fu" and any({"pung", "kong"}.intersection(each.split()) for each in labels)
        return bool(labels) and ((term.number or 0) <= 20 or is_of_a_set)

    def _weigh(self, term: _Term) -> None:
        """Gives it its number and its unit."""
        first, free = term.numbers[0], [each for each in term.numbers if each not in self._owned]
        if not term.is_worked:
            term.number, term.unit = first.number if free else None, first.unit
            return
        bonus = self._said.lexicon.rules.scoring.BONUS
        names = [each for each in self._said.pieces if term.start <= each.start <= term.end and each.kind == "NAME"]
        is_plain = free == term.numbers or (free and names and all(bonus.intersection(n.mention.ids) for n in names))
        are_glossed = all(each in free or self._said.beside(each, 1, ()).kind == "OPEN" for each in term.numbers)
        term.number = _worked_out(term.atoms) if is_plain or (are_glossed and term.signs == {"TIMES"}) else None
        units = {each.unit for each in free}
        is_fu = "fu" in units or first.number == 20 or any(map(self._labels, free))
        if term.signs == {"PLUS"} and units == {"fan"}:
            term.unit = "fan"
        elif self._has_fu and is_fu and "fan" not in units and "PLUS" in term.signs and "POWER" not in term.signs:
            term.unit = "fu" if (term.number or 0) < MOST_COUNTED else ""

    def _link(self, left: _Term, right: _Term) -> Iterator[Assertion]:
        """`=` and rounding must work out. They also carry a unit on: `20+10+2 = 32 → 40`."""
        said = self._said
        between = said.between(left.end, right.start)
        if left.unit == "fu" and not right.unit and rounds_up_to(left.number or 0, right.number or 0):
            right.unit = "fu"
        if between.isdisjoint(LINKS) or not between.isdisjoint(("NAME", "CAP", "SPLIT")) or left.number is None:
            return
        result = right.numbers[0].number if right.number is None or right.is_worked else right.number
        is_rounded = self._has_fu and (rounds_up_to(left.number, result) or (left.number, result) == (20, 30))
        if is_rounded or left.number in (result, right.number):
            if left.unit in ("fan", "fu") and not right.unit and right.number in (result, left.number):
                right.unit = left.unit
            elif right.unit in ("fan", "fu") and not left.unit and left.signs == {"PLUS"}:
                left.unit = right.unit
            return
        is_alike = (left.unit or "points") == (right.unit or "points") or not left.unit
        is_alike |= left.unit == "fu" and not right.unit
        is_alike &= not self._has_fu or (left.number < MOST_COUNTED) == (result < MOST_COUNTED)
        is_a_sentence = said.is_prose and said.chatter(left.start, left.end) > len(left.numbers)
        if not is_alike or "PAYER" in between or is_a_sentence:
            return
        is_whole = not any(each.kind in OPERATORS for each in said.until(left.numbers[0], -1, _BREAKS))
        near = (said.beside(right.numbers[0], step, (*CLEAR, "LEADS")) for step in (-1, 1))
        is_capped = left.number > result and any(each.kind == "CAP" or said.is_value(each) for each in near)
        is_equation = left.is_worked and is_whole and "EQUALS" in between and between.isdisjoint(STOPS)
        is_rounding = "ROUNDS" in between and self._has_fu and result < 2 * left.number and left.number < 2 * result
        is_rounding &= between.isdisjoint(("SAID", "OPEN")) and not rounds_up_to(result, left.number)
        if is_rounding or (is_equation and not is_capped):
            end = right.numbers[0].end if right.number is None else right.end
            kind: ClaimKind = "rounding" if is_rounding else "sum"
            yield Assertion(kind, left.start, end, (left.number, right.number or result))

    def passed_over(self) -> Iterator[Assertion]:
        """Sums that hold patterns' numbers or go on from the last result, odd fu, and payments in passing."""
        said = self._said
        for chain in self._chains if not said.has("CAP") else ():
            for place, (left, right) in enumerate(pairwise(chain)):
                atoms = left.atoms
                if place and atoms[0].kind == "TIMES" and said.between(chain[place - 1].end, left.start) <= _ON:
                    atoms = [chain[place - 1].numbers[-1], *atoms]  # 1920, ×4 = 7680
                if len(atoms) > 2 and (left.number is None or left.signs == {"PLUS"}) and not right.is_worked:
                    yield from self._loose_sum(left, _worked_out(atoms), right.numbers[0])
        for number in (each for term in self._terms for each in term.numbers if self._has_fu):
            if said.is_hedged(number.start) or (number.number == 300 and said.has("BESIDE")):  # for each honba
                continue
            label, span = said.beside(number, -1), (number.start, number.end)
            is_of_fu = label.kind in _FU_LABELS and not {"open", "concealed"} >= {*label.text("FU_FOR").split()}
            if number.number in (3, 5, 7, 9) and (number.unit == "fu" or (is_of_fu and not number.unit)):
                yield Assertion("fu", *span, (number.number,), is_clear=number.unit == "fu")
            elif number.number > MOST_COUNTED and not number.number % 100:
                yield Assertion("amount", *span, (number.number,), role="part", is_clear=False)

    def _loose_sum(self, left: _Term, value: Amount | None, result: Piece) -> Iterator[Assertion]:
        """It may fall short by a pattern that has no number, but cannot come to too much."""
        said = self._said
        is_equation = said.between(left.end, result.start) - {"NAME", *_FU_LABELS} == {"EQUALS"}
        names = [each for each in said.until(result, -1, STOPS) if each.kind == "NAME"]
        is_whole = all(said.beside(each, 1).kind == "NUMBER" and not said.repeats(each) for each in names)
        if not (value and is_equation) or rounds_up_to(value, result.number):
            return
        if value > result.number or (value < result.number and is_whole and left.number is None):
            yield Assertion("sum", left.start, result.end, (value, result.number), is_clear=False)

    def _parts(self, term: _Term) -> Iterator[Assertion]:
        """The numbers that are added up, and those that say what they are for."""
        for number in (each for each in term.numbers if each not in self._owned):
            near = [self._said.beside(number, step, (*CLEAR, *_FU_LABELS)).kind for step in (-1, 1)]
            is_added = term.is_worked and not {"TIMES", "POWER", "DIVIDED", "MINUS"}.intersection(near)
            place = number.start, number.end
            if (labels := self._labels(number)) and (self._is_an_item(term) or (is_added and term.unit == "fu")):
                words = [
                    each for each in self._said.around(number, (*_BREAKS, "PLUS", "NUMBER")) if each.kind in _FU_LABELS
                ]
                place = min(each.start for each in (number, *words)), max(each.end for each in (number, *words))
                role: Role = "part" if is_added else "result" if number.unit else "raw"
                yield Assertion("fu-item", *place, (number.number,), "|".join(labels), role)
            elif term.is_worked and (self._has_fu or term not in self._paid):
                unit = number.unit or (term.unit if is_added else "")
                if unit in ("fan", "fu"):
                    yield Assertion("fu" if unit == "fu" else "fan", *place, (number.number,), role="part")

    def _values(self, unit: Literal["fan", "fu"], terms: Sequence[_Term]) -> Iterator[Assertion]:
        """The last is the hand's. One before it is what that was rounded or capped from, or else a running total."""
        said = self._said
        terms = [term for term in terms if not self._is_aside(term)]
        rounded = [term for term in terms if said.beside(term.numbers[-1], 1).kind == "ROUNDS"]
        results = [term for term in terms if term not in rounded and not term.is_worked] or terms
        for term in terms:
            last = terms[-1] if terms[-1].is_worked and not said.has("OPEN") else results[-1]
            role: Role = "result" if term is last and not said.has("CAP") else "raw"
            yield self._claim(unit, term, "part" if self._is_running(term, terms[-1]) else role)

    def _is_running(self, term: _Term, last: _Term) -> bool:
        """Whether more is added to it later. `3 han 40 fu` is the hand's wherever it stands."""
        said, first = self._said, term.numbers[0]
        if any({said.beside(first, step, ()).unit, term.unit} == {"fan", "fu"} for step in (-1, 1)):
            return False
        is_added = "PLUS" in (said.beside(first, -1).kind, said.beside(term.numbers[-1], 1, ("PAUSE",)).kind)
        adding: tuple[Kind, ...] = ("NAME", "PLUS", "OTHER", "TOTAL", *_FU_LABELS)
        return is_added or not said.between(term.end, last.start).isdisjoint(adding)

    def _is_aside(self, term: _Term) -> bool:
        """A number of fan that is the minimum, the streak's, or one payer's own."""
        near = {self._said.beside(term.numbers[0], step).kind for step in (-1, 1)}
        is_minimum = "MINIMUM" in near and near.isdisjoint(LINKS) and (term.number or 0) <= 8
        return not self._has_fu and (term in self._paid or is_minimum or "OTHER" in near)

    def _amounts(self, terms: Sequence[_Term]) -> Iterator[Assertion]:
        """The last says what is paid. The rest are steps on the way."""
        said, terms = self._said, [term for term in terms if not self._is_a_remark(term)]
        steps = [term for term in terms if self._is_a_step(term)]
        last = next((term for term in reversed(terms) if term not in steps), None)
        for term in (each for each in terms if each is not last):
            later = [each for each in self._terms if each.start > term.start and each.is_worked]
            is_used = any(term.number == number.number for each in later for number in each.numbers)
            is_free = not self._has_fu and (is_used or term in self._paid or term in steps)
            yield self._claim("amount", term, "loose" if is_free else "part")
        if last:
            before = said.beside(last.numbers[0], -1, ("DASH", "GETS", "FROM"))
            is_total = "TOTAL" in (before.kind, said.beside(last.numbers[-1], 1).kind)
            is_reached = last.is_worked or is_total or before.kind in (*LINKS, "OPEN") or len(self._owned) > 1
            may_be_fan = said.lexicon.rules.teaching.calls_fan_points if last.unit else is_reached
            may_be_fan |= said.has("REFUSAL") and (last.number or 0) < MOST_COUNTED
            claim = self._claim("amount", last, "raw" if may_be_fan else "result")
            yield claim._replace(subject="total" if is_total else "worked" if is_reached else "")

    def _is_a_remark(self, term: _Term) -> bool:
        """A number that no working comes to: the ranks of a set, a stake, the minimum, or what a stick adds."""
        said, first = self._said, term.numbers[0]
        before, after = (said.beside(first, step).kind for step in (-1, 1))
        if len(term.numbers) > 1 or before in LINKS or len(self._terms) == 1:
            return False
        number, near = first.number, {before, after}
        is_bare = not first.unit and before not in ("PAYS", "EACH", "PAYER") and after not in ("EACH", "FROM")
        is_ranks = is_bare and number > 100 and str(number) in "123456789"
        is_talk = is_bare and number < 10 and said.is_wordy(first.start) and term is not self._terms[-1]
        is_a_rule = "OTHER" in near or ("MINIMUM" in near and number <= 8) or (before == "PLUS" and number < 10)
        is_added = "BESIDE" in near or (said.has("BESIDE") and "PLUS" in near)
        is_an_extra = is_added and term is not self._terms[0] and number < max(t.number or 0 for t in self._terms)
        return is_ranks or is_talk or is_a_rule or is_an_extra

    def _is_a_step(self, term: _Term) -> bool:
        said, last = self._said, term.numbers[-1]
        before, after = said.beside(term.numbers[0], -1, (*CLEAR, "EQUALS")), said.beside(last, 1)
        is_base = not term.is_worked and (before.kind == "BASIC" or (after.kind == "BASIC" and before.kind != "NUMBER"))
        is_reached = term.is_worked or before.kind == "NUMBER" or after.kind in ("LEADS", "EQUALS")
        is_past_limit = self._has_fu and is_reached and any(map(said.is_value, said.onwards(last, 1)))
        is_unrounded = (term.number or 0) % 100 != 0
        return is_base or (is_unrounded and (is_past_limit or after.kind == "ROUNDS"))

    def _is_the_winner(self, who: Piece) -> bool:
        said = self._said
        before, after = said.beside(who, -1), said.beside(who, 1, (*CLEAR, "PAYER", "EACH"))
        if who.text("PAYER") in ("winner", "discarder", "rest", "all") or before.kind == "FROM":
            return who.text("PAYER") == "winner"
        is_paid = before.kind == "TO" or (before.kind == "PAYS" and said.beside(before, -1).kind in ("PAYER", "EACH"))
        says_how = said.is_value(after) or any(each.is_aside for each in after.mention.named)  # `dealer tsumo`
        is_paid |= after.kind == "GETS" or said.beside(who, 1).kind == "TO_AFTER"
        return is_paid or (says_how and self._has_fu)

    def _scope(self, who: Piece, step: int) -> list[Piece]:
        """As far as what is said of a player goes. A comma before `rounded up` or `×4` does not end it."""
        found: list[Piece] = []
        for each in self._said.onwards(who, step):
            has_number = any(piece.kind == "NUMBER" for piece in found)
            goes_on = step > 0 and self._said.beside(each, 1).kind in ("EQUALS", "LEADS", "ROUNDS", *OPERATORS)
            is_another = each.kind == "PAYER" and has_number and not self._is_inside(each)
            is_stop = (each.kind == "PAUSE" and not goes_on) or (each.kind == "THEN" and step < 0)
            is_stop |= each.kind == "THEN" and self._said.beside(each, 1).kind == "PAYER"  # 親なので子から1000
            is_total = each.kind == "TOTAL" and (has_number or step < 0 or who.kind == "EACH")
            if is_another or is_stop or is_total or each.kind == "SPLIT" or (each.kind == "GETS" and has_number):
                break
            found.append(each)
        return found

    def _is_inside(self, piece: Piece) -> bool:
        return any(term.start < piece.start < term.end for term in self._terms)

    def _split(self, split: Piece) -> Assertion:
        said = self._said
        in_hundreds = max(split.shares) < MOST_COUNTED and self._has_fu  # 13-26
        shares = tuple(each * 100 for each in split.shares) if in_hundreds else split.shares
        after = said.beside(split, 1, ("PAUSE",))
        is_unrounded = after.kind in LINKS and said.beside(after, 1, (*CLEAR, "TO", "BESIDE")).kind == "SPLIT"
        return Assertion("split", split.start, split.end, shares, role="part" if is_unrounded else "result")

    def _is_a_gloss(self, who: Piece) -> bool:
        """As 一家 and 一人 are in 放炮的一家 and 放銃者一人."""
        near = [self._said.beside(who, step, ()).text("PAYER") for step in (-1, 1)]
        if who.kind == "EACH":
            return near[0] not in ("", "all") and self._said.beside(who, 1).kind != "GETS"
        is_a_sum = [self._said.beside(who, step).kind for step in (-1, 1)] == ["PAYS", "NUMBER"]  # pays the other 16
        return who.text("PAYER") == "rest" and (is_a_sum or any(each not in ("", "rest", "all") for each in near))

    def _said_of(self, who: Piece) -> list[Piece]:
        """What follows a player, and what goes before if that may be theirs: `700 from each non-dealer`."""
        said = self._said
        ahead, behind = self._scope(who, 1), self._scope(who, -1)
        earlier = [each for each in said.until(who, -1, STOPS) if each.kind == "PAYER" or _is_points(each)]
        are_named_first = who.kind == "PAYER" and bool(earlier) and earlier[-1].kind == "PAYER"
        follows_a_sum = said.beside(who, -1, (*CLEAR, "EACH")).kind in ("NUMBER", "FROM") and not are_named_first
        return [*behind, *ahead] if follows_a_sum or all(each.kind != "NUMBER" for each in ahead) else ahead

    def _paying(self, who: Piece) -> Iterator[Assertion]:
        said, subject = self._said, who.text("PAYER") if who.kind == "PAYER" else ""
        if subject and self._is_the_winner(who):
            yield Assertion("winner", who.start, who.end, subject=subject)
            return
        scope, before = self._said_of(who), said.beside(who, -1)
        verb = said.beside(who, 1, (*CLEAR, "PAYER", "AND", "EACH"))
        ahead = [each for each in scope if each.start > who.start]
        terms = [term for term in self._terms if any(each in scope for each in term.numbers)]
        if subject or before.kind != "NUMBER":  # in `6 each = 12 fan`, the fan are the hand's
            self._paid.update(term for term in terms if term.numbers[0] in ahead)
        self._paid.update(term for term in terms if term.is_worked)
        if terms and "dealer" in said.lexicon.rules.teaching.extras and subject == "E" and verb.unit == "fan":
            yield Assertion("extra", who.start, verb.end, (verb.number,), "dealer")
            return
        own = {term: [each for each in term.numbers if each in scope] for term in terms if term.number is not None}
        sums = [term for term in own if term.unit in ("", "points") and not self._is_a_remark(term)]
        whole = [term.number or 0 for term in sums if own[term] == term.numbers or self._is_inside(who)]
        parts = [each.number for term in own if term.is_worked for each in own[term] if each.unit != "fan"]
        # 点炮4，没开门4，夹翻倍: what is said of a player may be a base, or what is paid on top
        kinds, later = {each.kind for each in (*ahead, before)}, said.onwards(who, 1)[len(ahead) :]
        is_in_two = any(each.unit == "fan" for each in ahead) and "AND" in kinds  # pays the 12 fan and 8
        is_base = is_in_two or "BASIC" in kinds or any(each.kind in ("TIMES", "OTHER") for each in later)
        is_on_top = not (kinds.isdisjoint(("MORE", "PLUS")) or parts)
        has_a_verb = verb.kind == "FROM_AFTER" or before.kind == "FROM" or any(each.kind == "PAYS" for each in ahead)
        role: Role = "part" if is_base or is_on_top else "result" if has_a_verb else "raw"
        pieces = [who, *(each for term in terms for each in term.numbers if each in scope)]
        place = min(each.start for each in pieces), max(each.end for each in pieces)
        if subject and not terms and any(each.kind == "ALONE" for each in said.around(who)):
            yield Assertion("alone", *place, subject=subject)
        elif whole or parts or subject not in ("", "all", "rest"):
            yield Assertion("share", *place, tuple(whole), subject, role, parts=tuple(parts))
