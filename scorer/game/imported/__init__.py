"""A log as a game file: the players' names, the `game` line, and the hands."""
