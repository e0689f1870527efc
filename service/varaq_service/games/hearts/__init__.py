"""Hearts, the game of losing tricks."""
