"""Painted poker, the game of bidding exactly the tricks that you will take."""
