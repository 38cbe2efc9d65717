"""What the running bot does by itself."""
