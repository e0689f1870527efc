"""`varaq serve`: the settings, and the processes that serve."""
