"""Players' values against what they went on to do."""
