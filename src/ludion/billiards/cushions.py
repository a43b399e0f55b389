"""The rebound of one ball from one cushion.

The nose is above the ball's centre, by an angle α. In the cushion's frame n points into it, t runs
along it and z is up; the contact lies towards k = (cos α, 0, sin α). The models follow the
assumptions of Han (2005), and of Mathavan, Jackson and Parkin (2010).
"""

import math

from ludion.billiards.mechanics import (
    SLIP_GAIN,
    SPIN_GAIN,
    Vector,
    coefficient,
    surface_impact,
)
from ludion.billiards.state import FLYING, MATHAVAN, Record, lean_kernel

PARTING_SPEED = 1e-3
"""No contact parts more slowly, in m/s. Otherwise spin that presses a ball on a cushion or a ball
would make it bounce infinitely often in a finite time."""

MATHAVAN_STEPS = 200
_MATHAVAN_STEP_CAP = 20


@lean_kernel
def cushion_coefficients(ball: Record, approach: float, c: Record) -> tuple[float, float]:
    """The restitution of speed and the friction, for a ball that closes at `approach`."""
    square = ball.vx * ball.vx + ball.vy * ball.vy + ball.vz * ball.vz
    glance = max(0.0, 1.0 - approach * approach / square) if square > 0.0 else 0.0
    energy = min(1.0, coefficient(c.cushion_energy_restitution, approach, glance))
    return math.sqrt(energy), coefficient(c.cushion_friction, approach, glance)


@lean_kernel
def _turn(ball: Record, cos: float, sin: float) -> None:
    ball.vx, ball.vy = cos * ball.vx - sin * ball.vy, sin * ball.vx + cos * ball.vy
    ball.wx, ball.wy = cos * ball.wx - sin * ball.wy, sin * ball.wx + cos * ball.wy


@lean_kernel
def mathavan(ball: Record, restitution: float, friction: float, steps: int, c: Record) -> None:
    """Rebound from a cushion at +x, in steps of normal impulse, with the cloth's friction too.

    The cushion gives back `restitution`² of the work that compressed it.
    """
    sin, cos = c.nose_sin, c.nose_cos
    vn, vt = ball.vx, ball.vy
    wn, wt, wz = c.radius * ball.wx, c.radius * ball.wy, c.radius * ball.wz
    cloth = coefficient(c.sliding_friction, vn, 0.0)
    full_step = (1.0 + restitution) * vn / steps
    stored, compressing = 0.0, True
    for _step in range(_MATHAVAN_STEP_CAP * steps):
        # Friction fades where one step would reverse the slip, which stands in for sticking.
        s1, s2 = vt + wz * cos - wn * sin, -vn * sin - wt
        grip = min(
            friction / max(math.sqrt(s1 * s1 + s2 * s2), 1e-300), 1 / (SLIP_GAIN * full_step)
        )
        f1, f2 = -grip * s1, -grip * s2
        un, ut = vn - wt, vt + wn
        drag = min(cloth / max(math.sqrt(un * un + ut * ut), 1e-300), 1 / (SLIP_GAIN * full_step))
        drag *= max(0.0, sin - f2 * cos)
        force = -cos - f2 * sin - drag * un
        step, last = full_step, False
        if compressing:
            last = vn + force * step <= 0.0
            if last:
                step = -vn / force
        elif stored + (vn + force * step / 2) * step <= 0.0:
            step, last = 2 * stored / (math.sqrt(max(0.0, vn * vn - 2 * force * stored)) - vn), True
        stored += (vn + force * step / 2) * step
        vn += force * step
        vt += (f1 - drag * ut) * step
        wn -= SPIN_GAIN * (sin * f1 + drag * ut) * step
        wt += SPIN_GAIN * (drag * un - f2) * step
        wz += SPIN_GAIN * cos * f1 * step
        if last:
            stored *= restitution * restitution
            if not compressing or stored <= 0.0:
                break
            compressing = False
    ball.vx, ball.vy = vn, vt
    ball.wx, ball.wy, ball.wz = wn / c.radius, wt / c.radius, wz / c.radius


@lean_kernel
def cushion_rebound(ball: Record, k: Vector, c: Record) -> None:
    """Bounce a ball off the nose of a cushion, which lies in the direction `k` from its centre."""
    if ball.phase == FLYING:
        approach = max(0.0, ball.vx * k[0] + ball.vy * k[1] + ball.vz * k[2])
        restitution, friction = cushion_coefficients(ball, approach, c)
        surface_impact(ball, k, restitution, friction, c)
        lacking = max(0.0, ball.vx * k[0] + ball.vy * k[1] + ball.vz * k[2] + PARTING_SPEED)
        ball.vx -= lacking * k[0]
        ball.vy -= lacking * k[1]
        ball.vz -= lacking * k[2]
        return
    nx, ny = k[0] / c.nose_cos, k[1] / c.nose_cos
    _turn(ball, nx, -ny)
    if ball.vx > 0.0:
        restitution, friction = cushion_coefficients(ball, ball.vx, c)
        if c.cushion == MATHAVAN:
            mathavan(ball, restitution, friction, MATHAVAN_STEPS, c)
        else:
            surface_impact(ball, (c.nose_cos, 0.0, c.nose_sin), restitution, friction, c)
    ball.vx, ball.vz = min(ball.vx, -PARTING_SPEED), 0.0
    _turn(ball, nx, ny)
