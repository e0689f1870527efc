"""Tools for working on Varaq."""
