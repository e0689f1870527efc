"""Joker rummy (51), the game of opening, laying off and going out."""
