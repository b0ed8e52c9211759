"""The door: everything that a command or the page can do. A module a use, so that each starts only what it needs."""
