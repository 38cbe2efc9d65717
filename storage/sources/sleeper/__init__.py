"""Sleeper's read-only API."""
