"""What the Life page does to a pattern, with no widget in it."""
