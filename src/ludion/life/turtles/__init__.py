"""Turtles and patches: thousands of turtles obey each order at once. Life is written on them."""

from ludion.life.turtles.life import TurtleLife
from ludion.life.turtles.painters import follow_mouse, scatter
from ludion.life.turtles.world import Turtles, World

__all__ = ["TurtleLife", "Turtles", "World", "follow_mouse", "scatter"]
