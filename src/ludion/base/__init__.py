"""What the three games share. Internal: the public names are those of each game."""
