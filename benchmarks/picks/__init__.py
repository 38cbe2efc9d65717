"""Pick values: backtests and speed."""
