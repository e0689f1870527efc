"""The games feature: creating, playing, watching and managing games."""
