"""Kills, outages and bad input."""
