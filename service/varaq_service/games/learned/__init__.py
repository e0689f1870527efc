"""What the strong bots with a learned policy share. They play thousands of deals at once."""
