"""Moved."""

from scorer.inputs.speech.folding import key_of

__all__ = ["key_of"]
