"""The billiards page."""
