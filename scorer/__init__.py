"""Score mahjong hands. The names in `__all__` are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from scorer.errors import HandError

__version__ = "1.0.0"
__all__ = ["HandError", "Result", "score"]

if TYPE_CHECKING:
    from scorer.library import score
    from scorer.result import Result
else:

    def __getattr__(name):
        # Imported on first use, because the command line starts here too and needs neither.
        if name not in __all__:
            raise AttributeError(f"module 'scorer' has no attribute {name!r}")
        globals()[name] = getattr(import_module("scorer.library"), name)
        return globals()[name]
