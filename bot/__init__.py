"""Commands, their two front ends, background jobs and scheduled posts."""
