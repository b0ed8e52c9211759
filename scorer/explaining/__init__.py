"""Why a hand lacks a pattern, and how a refused one could have won. Imported only when someone asks."""
