"""Moved."""

from scorer.study.answer_reader import with_reason, yes_or_no

__all__ = ["with_reason", "yes_or_no"]
