"""Game logs: a reader for each format, one replay of a hand, and the notation that comes of it."""
