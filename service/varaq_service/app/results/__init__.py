"""Results: how each game came out, read by cursor."""
