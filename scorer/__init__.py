"""Score mahjong hands. The names in `__all__` are the whole public interface."""

from scorer.errors import HandError
from scorer.library import score
from scorer.result import Result

__version__ = "1.0.0"
__all__ = ["HandError", "Result", "score"]
