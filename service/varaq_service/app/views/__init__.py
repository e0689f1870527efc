"""What each viewer is shown, in the API's messages."""
