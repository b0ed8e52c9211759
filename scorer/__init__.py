"""Score mahjong hands. The names in `__all__` are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from scorer.model.errors import FileError, GameChanged, GameError, HandError

__version__ = "1.1.0"
__all__ = [
    "Account",
    "Completion",
    "Discard",
    "FileError",
    "GameChanged",
    "GameError",
    "HandError",
    "Helpful",
    "Item",
    "OpenGame",
    "OtherReading",
    "Payment",
    "Refusal",
    "Result",
    "Round",
    "Scorer",
    "Sheet",
    "TileSet",
    "Wait",
    "Waits",
    "Why",
    "open_game",
    "score",
]

if TYPE_CHECKING:
    from scorer.api.hands import Scorer, open_game, score
    from scorer.game.open_game import OpenGame
    from scorer.game.sheet import Round, Sheet
    from scorer.model.results import Account, Completion, Item, OtherReading, Payment, Refusal, Result, TileSet, Why
    from scorer.model.waits import Discard, Helpful, Wait, Waits
else:

    def __getattr__(name):
        # Imported on first use, because the command line starts here too and needs only some.
        for module in (
            ("model.results", "model.waits", "api.hands", "game.sheet", "game.open_game") if name in __all__ else ()
        ):
            if found := getattr(import_module(f"scorer.{module}"), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module 'scorer' has no attribute {name!r}")
