"""Logs, metrics and traces. None of them may hold a credential or a card."""
