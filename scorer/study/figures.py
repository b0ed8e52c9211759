"""Moved."""

from scorer.study.answers import rounds_up_to

__all__ = ["rounds_up_to"]
