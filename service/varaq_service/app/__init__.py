"""The use cases: load, decide and commit; follow a game. Every transport calls these."""
