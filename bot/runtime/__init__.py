"""Threads, queues and the network loop."""
