"""Score mahjong hands. The names in `__all__` are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from scorer.model.errors import FileError, GameChanged, GameError, HandError

__version__ = "1.2.0"
__all__ = [
    "Account",
    "Cause",
    "Checked",
    "Completion",
    "Debt",
    "Discard",
    "Fault",
    "FileError",
    "GameChanged",
    "GameError",
    "HandError",
    "Helpful",
    "Item",
    "LoggedGame",
    "OpenGame",
    "OtherReading",
    "Payment",
    "Reckoning",
    "Refusal",
    "Result",
    "Round",
    "Scorebook",
    "Scorer",
    "Season",
    "Sheet",
    "Showing",
    "Standing",
    "TileSet",
    "Wait",
    "Waits",
    "Why",
    "new_game",
    "open_game",
    "read_log",
    "score",
    "settle",
    "standings",
]

if TYPE_CHECKING:
    from scorer.api.games import OpenGame
    from scorer.api.hands import Scorer, score
    from scorer.api.library import LoggedGame, new_game, open_game, read_log, settle, standings
    from scorer.model.advice import Checked, Discard, Helpful, Wait, Waits, Why
    from scorer.model.results import Account, Completion, Item, OtherReading, Payment, Refusal, Result, TileSet
    from scorer.model.sheet import Debt, Fault, Reckoning, Round, Scorebook, Season, Sheet, Showing, Standing
    from scorer.model.study import Cause
else:

    def __getattr__(name):
        # Imported on first use, because the command line starts here too and needs only some.
        modules = ("model.results", "api.hands", "model.advice", "model.sheet", "model.study", "api.library")
        for module in modules if name in __all__ else ():
            if found := getattr(import_module(f"scorer.{module}"), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module 'scorer' has no attribute {name!r}")
