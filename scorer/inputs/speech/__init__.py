"""A hand or a line of a game as players say it, rewritten to notation."""
