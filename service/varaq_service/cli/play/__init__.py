"""`varaq play`: a table in the terminal."""
