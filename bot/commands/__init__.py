"""One package a command group: read the store, call analytics, return a Reply."""
