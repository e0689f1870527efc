"""Bridge: the standard game, a 36-card form, and two forms for two players."""
