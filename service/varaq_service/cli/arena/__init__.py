"""`varaq arena`: contests between bots."""
