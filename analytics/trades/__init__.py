"""Who wins a trade, and how often."""
