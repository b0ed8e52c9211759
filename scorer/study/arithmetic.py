"""The sums in a learner's working: `20+10+2`, `(13+8)×3`, `30 x 2^(3+2)`."""

import ast
import operator
import re
from contextlib import suppress
from decimal import Decimal

_CHARACTERS = re.compile(r"(?:[0-9 ()+×*^]|x(?![a-z])|(?<=[0-9])(?:\.(?=[0-9])|,(?=[0-9]{3}(?![0-9])))){3,80}")
_UNITS = re.compile(r"(?<=[0-9])(?:[番翻台符底分点元]| ?(?:han|fu|faa?n|tai|points?)(?![a-z]))")
_PYTHON = str.maketrans({"×": "*", "x": "*", "^": "**", ",": ""})
_OPERATORS = {ast.Add: operator.add, ast.Mult: operator.mul, ast.Pow: operator.pow}
_MOST = 10**12
_MOST_POWER = 20


def _value(node: ast.expr) -> Decimal:
    if isinstance(node, ast.Constant):
        return Decimal(str(node.value))
    if not isinstance(node, ast.BinOp) or type(node.op) not in _OPERATORS:
        raise ValueError
    left, right = _value(node.left), _value(node.right)
    if max(left, right) > _MOST or (isinstance(node.op, ast.Pow) and right > _MOST_POWER):
        raise ValueError
    return Decimal(_OPERATORS[type(node.op)](left, right))


def sum_at(text: str, start: int) -> tuple[int, Decimal] | None:
    """The end and the result of the longest sum whose first number starts here."""
    # Units may stand in a sum only if it works out: `1han+2han=3han` is one, and `3han+40fu` is not.
    bare = _UNITS.sub(lambda unit: " " * len(unit[0]), text) if "=" in text else text
    if bare != text and (found := _plain_sum_at(bare, start)):
        result = re.match(r" *= *([0-9]+)", bare[found[0] :])
        if result and int(result[1]) == found[1]:
            return found[0] + result.start(1), found[1]
    return _plain_sum_at(text, start)


def _plain_sum_at(text: str, start: int) -> tuple[int, Decimal] | None:
    run = _CHARACTERS.match(text, start)
    if not run or not re.search("[+×*^x]", run[0]):
        return None
    opened = len(text[:start]) - len(text[:start].rstrip("("))
    for last in reversed([*re.finditer(r"[0-9](?![0-9.,][0-9]|[0-9])|\)", run[0])]):
        written = run[0][: last.end()]
        unopened = written.count(")") - written.count("(")
        if 0 <= unopened <= opened:
            with suppress(SyntaxError, ValueError, ArithmeticError):
                tree = ast.parse("(" * unopened + written.translate(_PYTHON), mode="eval").body
                if isinstance(tree, ast.BinOp):
                    return start + last.end(), _value(tree)
    return None
