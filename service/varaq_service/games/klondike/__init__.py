"""Klondike, the solitaire of seven columns and four foundations."""
