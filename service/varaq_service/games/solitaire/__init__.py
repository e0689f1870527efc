"""What the solitaires share. This is not a game itself."""
