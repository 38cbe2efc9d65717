"""The frontoffice command."""
