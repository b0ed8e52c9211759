"""The one way from a line of text to a score: read it, check it, value it, pay it."""
