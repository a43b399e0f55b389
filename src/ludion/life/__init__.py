"""The life library."""
