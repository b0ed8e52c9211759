"""Keep score for a whole game. The file is the only state: everything else comes from replaying it."""
