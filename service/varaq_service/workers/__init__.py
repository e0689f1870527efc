"""Due work: bot turns, clocks and expiry, which any replica can carry on."""
