"""Text whose language is chosen later."""

from functools import partial

Names = tuple[str, str] | tuple[str, str, str]  # English, simplified Chinese, and perhaps Japanese


class Phrase(partial[str]):
    """Text that is written only when someone reads it, in their language: `Phrase(seat_name, 2)`."""

    def __str__(self) -> str:
        return self()

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (self(),)


def later(message: str) -> str:
    """Marks a message in a declaration for the catalogues. `tr` translates it when it is shown."""
    return message
