"""Points and money, kept exact."""

from decimal import ROUND_HALF_UP, Decimal

Amount = int | Decimal

_CENT = Decimal("0.01")


def tidy(amount: Amount) -> Amount:
    """A whole amount as an integer, and any other without trailing zeros."""
    if isinstance(amount, int):
        return amount
    return int(amount) if amount == int(amount) else amount.normalize()


def to_cents(amount: Amount) -> Amount:
    """Rounded half up to 0.01."""
    if isinstance(amount, int) or amount == int(amount):
        return int(amount)
    return tidy(amount.quantize(_CENT, ROUND_HALF_UP))


def for_json(amount: Amount) -> int | float:
    if isinstance(amount, int):
        return amount
    return int(amount) if amount == int(amount) else float(amount)


def shown(amount: Amount) -> str:
    return f"{tidy(amount):,}"


def signed(amount: Amount) -> str:
    return f"{tidy(amount):+,}" if amount else "0"
