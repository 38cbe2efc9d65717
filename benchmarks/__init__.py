"""Backtests on real recordings, and speed against peers."""
