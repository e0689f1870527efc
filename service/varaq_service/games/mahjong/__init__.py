"""Mahjong solitaire, on the turtle."""
