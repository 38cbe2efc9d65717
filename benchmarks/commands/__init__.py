"""The time that each command takes."""
