"""How `fit_policy.py` teaches the strong bots' policies."""
