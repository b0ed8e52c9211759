"""Japanese riichi."""
