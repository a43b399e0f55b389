"""The race library."""
