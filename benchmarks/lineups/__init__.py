"""The daily-fantasy solver against its peers."""
