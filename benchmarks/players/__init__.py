"""Fitting the model of players, for the product and for backtests."""
