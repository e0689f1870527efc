"""Card games as a service."""
