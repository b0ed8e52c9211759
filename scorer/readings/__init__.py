"""The ways to split tiles into sets, with or without wilds. Nothing here knows a region."""
