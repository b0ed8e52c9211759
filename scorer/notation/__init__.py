"""Text to a `Hand` and back, and the reading of files."""
