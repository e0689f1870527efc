"""Pasur (Chahar Barg), the Persian fishing game."""
