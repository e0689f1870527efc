"""`varaq tournament`: directing an event from files."""
