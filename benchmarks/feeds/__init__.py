"""Projected stats against real ones."""
