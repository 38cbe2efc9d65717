"""Whom to draft."""
