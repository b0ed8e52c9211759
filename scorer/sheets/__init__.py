"""A file of hands: house rules, `set` lines, headings, and the workers that score it."""
