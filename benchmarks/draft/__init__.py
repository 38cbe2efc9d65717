"""Drafting: backtests, replays and speed."""
