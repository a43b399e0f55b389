"""Life played by 10,000 hidden turtles, on marks that a second breed scatters."""

from ludion.life.turtles import TurtleLife, World, scatter

world = World(100, 100, seed=1)
life = TurtleLife(world, colour="royalblue")

sowers = world.breed(3000, colour="darkorange", hidden=True)
scatter(sowers)

life.step(100)
world.save("turtle-life.png")
print(f"{world.marks.sum()} cells are alive after 100 generations: see turtle-life.png")
