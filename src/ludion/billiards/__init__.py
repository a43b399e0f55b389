"""The billiards library."""
