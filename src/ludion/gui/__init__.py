"""The desktop window. Internal."""
