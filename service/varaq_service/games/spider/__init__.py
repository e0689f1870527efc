"""Spider, the solitaire of ten columns and two packs."""
