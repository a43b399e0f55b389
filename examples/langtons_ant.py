"""Langton's ant: two rules, ten thousand steps of disorder, and then a highway."""

from ludion.life.turtles import World

world = World(100, 100)
ants = world.breed(1, colour="red", x=60, y=40)

for _ in range(11_000):
    on_mark = ants.on_mark
    on_black, on_white = ants.where(on_mark), ants.where(~on_mark)
    on_white.turn(90)
    on_white.stamp("black")
    on_black.turn(-90)
    on_black.erase()
    ants.forward(1)

world.save("langtons-ant.png")
print(f"The ant has left {world.marks.sum()} marks: see langtons-ant.png")
