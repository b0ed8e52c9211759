"""Group an answer's numbers into sums and products, and work them out."""

import ast
import operator
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

from scorer.model.amounts import Amount, tidy
from scorer.study.answer_words import BREAKS, NOTHING, OPERATORS, Kind, Piece

_SIGNS: dict[Kind, str] = {**OPERATORS, "OPEN": "(", "CLOSE": ")"}
_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_MOST, _MOST_POWER, _LONGEST_SUM = 10**70, 200, 80


class Figure:
    """A number alone, or a sum or product of several."""

    def __init__(self, atoms: list[Piece]) -> None:
        self.atoms = atoms  # numbers and signs
        self.numbers = [each for each in atoms if each.kind == "NUMBER"]
        self.signs = {each.kind for each in atoms if each.kind in OPERATORS}
        self.start, self.end = self.numbers[0].start, self.numbers[-1].end
        self.is_worked = len(self.numbers) > 1 or bool(self.signs - {"PLUS"})
        # None where some part has no number: `riichi 1 + pinfu + dora 2`
        self.number = _worked_out(atoms) if self.is_worked else self.numbers[0].number
        units = {each.unit for each in self.numbers}
        self.unit = units.pop() if len(units) == 1 and (self.signs <= {"PLUS"} or self.number is None) else ""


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
    for piece, after in pairwise([*pieces, NOTHING]):
        if piece.kind == "OPEN":
            stack.append([piece])
        elif piece.kind == "CLOSE" and len(stack) > 1:
            opening, *inner = stack.pop()
            kinds, before = {each.kind for each in inner}, stack[-1][-1].kind if stack[-1] else None
            is_a_factor = after.kind == "TIMES" and len(inner) > 1  # 14 fan (14+8)×3
            if (
                (before in ("NUMBER", "CLOSE") and not is_a_factor)
                or "NUMBER" not in kinds
                or not kinds.isdisjoint(BREAKS)
            ):
                comments.append(inner)
            else:
                stack[-1] += [opening, *inner, piece] if len(inner) > 1 else inner
        elif piece.kind in ("NUMBER", *OPERATORS, *BREAKS):
            stack[-1].append(piece)
    return [[each for chain in stack for each in chain if each not in (rest[0] for rest in stack[1:])], *comments]


def _figures(chain: Sequence[Piece]) -> list[Figure]:
    runs: list[list[Piece]] = [[]]
    for piece in chain:
        follows_one = bool(runs[-1]) and runs[-1][-1].kind in ("NUMBER", "CLOSE")
        if piece.kind in BREAKS or (piece.kind in ("NUMBER", "OPEN") and follows_one):
            runs.append([])
        if piece.kind not in BREAKS:
            runs[-1].append(piece)
    return [Figure(run) for run in runs if any(each.kind == "NUMBER" for each in run)]


def chains_of(pieces: Sequence[Piece]) -> list[list[Figure]]:
    """Each has figures of which one may lead to the next."""
    return [_figures(chain) for chain in _chains(pieces)]
