"""Score mahjong hands. The names in `__all__` are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from scorer.model.errors import FileError, GameChanged, GameError, HandError

__version__ = "1.1.0"
__all__ = [
    "Account",
    "Completion",
    "Discard",
    "Fault",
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
    "Scorebook",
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
    from scorer.api.games import OpenGame, open_game
    from scorer.api.hands import Scorer, score
    from scorer.model.results import Account, Completion, Item, OtherReading, Payment, Refusal, Result, TileSet, Why
    from scorer.model.sheet import Fault, Round, Scorebook, Sheet
    from scorer.model.waits import Discard, Helpful, Wait, Waits
else:

    def __getattr__(name):
        # Imported on first use, because the command line starts here too and needs only some.
        modules = ("model.results", "model.waits", "api.hands", "model.sheet", "api.games")
        for module in modules if name in __all__ else ():
            if found := getattr(import_module(f"scorer.{module}"), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module 'scorer' has no attribute {name!r}")
