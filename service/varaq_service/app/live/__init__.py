"""Following changes as they happen, on any replica."""
