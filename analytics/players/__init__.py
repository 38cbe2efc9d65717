"""The one model of how players score."""
