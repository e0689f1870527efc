"""The chat feature: what the seats say to each other."""
