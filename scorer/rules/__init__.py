"""The framework alone: what a rule set, a pattern, a view and a flow are. It names no game."""
