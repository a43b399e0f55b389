"""The life page."""
