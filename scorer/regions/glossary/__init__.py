"""What each pattern means, with a hand that scores it: a module a game."""
