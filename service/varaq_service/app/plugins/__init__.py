"""Other people's games: loading them, vetting them, and keeping their faults out of Redis."""
