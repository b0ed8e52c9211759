"""The command line: a small file a command."""

from scorer.cli.app import main

__all__ = ["main"]
