"""Score files of any length, in order, on one core or several."""
