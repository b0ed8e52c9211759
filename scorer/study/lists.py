"""Moved."""

from scorer.study.answers import counted_once, listed_ids, same_patterns

__all__ = ["counted_once", "listed_ids", "same_patterns"]
