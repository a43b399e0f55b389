"""A driver of your own. Enter it in a race, in the window or without:

ludion race play examples/careful_driver.py
ludion race tournament examples/careful_driver.py easy medium
"""

from ludion.race import ACCELERATE, BRAKE, LEFT, RIGHT, sense


class Careful:
    """Heads for the goal, shies away from walls, and never outruns its brakes."""

    def drive(self, race, car):
        *rays, speed, _slip, goal_ahead, goal_right = sense(race, car, rays=9)

        # The rays go from left to right, in hundreds of squares. Near walls push hardest.
        push = [0.06 / (ray + 0.01) for ray in rays]
        steer = goal_right + 0.5 * (sum(push[:4]) - sum(push[5:]))
        keys = RIGHT if steer > 0 else LEFT

        # A fast car turns wide, so slow down for a wall ahead or a goal off to one side.
        safe_speed = min(0.02 + 0.3 * rays[4], 0.07 + 0.05 * goal_ahead)
        return keys | (ACCELERATE if speed < safe_speed else BRAKE)
