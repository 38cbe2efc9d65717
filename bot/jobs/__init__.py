"""Syncs, fits and installing CmdStan."""
