"""The registry, then a module or package a game. Only this folder tells the games apart."""
