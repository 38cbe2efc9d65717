"""A league and the NFL as plain typed values."""
