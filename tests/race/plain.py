"""The contest's step and a distance field, written for the eye rather than for speed."""

import heapq
import math

ONE, HALF_PI, PI, TWO_PI = 65536, 102944, 205887, 411775


def mul(a, b):
    return a * b // ONE


def div(a, b):
    return abs(a) * ONE // abs(b) * (1 if a * b >= 0 else -1)


def sin(a):
    if a < 0:
        return -sin(-a)
    if a > HALF_PI:
        return sin(PI - a)
    total, power = a, a
    for sign, factorial in ((-1, 6), (1, 120), (-1, 5040)):
        power = mul(power, mul(a, a))
        total += sign * (power // factorial)
    return total


def cos(a):
    return sin(a + HALF_PI - TWO_PI * (a + HALF_PI > PI))


def wrap(a):
    return a + TWO_PI * ((a < -PI) - (a > PI))


def sqrt(n):
    return math.isqrt(n * ONE - 1) + 1 if n else 0


def atan(ratio):
    sine, angle = div(ratio, sqrt(ONE + mul(ratio, ratio))), 0
    for _ in range(3):
        angle -= div(sin(angle) - sine, cos(angle))
    return angle


def atan2(q, p):
    if p == 0:
        return HALF_PI * ((q > 0) - (q < 0))
    if q == 0:
        return 0 if p > 0 else PI
    angle = atan(div(abs(q), abs(p))) if abs(q) < abs(p) else HALF_PI - atan(div(abs(p), abs(q)))
    angle = PI - angle if p < 0 else angle
    return -angle if q < 0 else angle


def rate(v):
    return div(64, mul(v, v) + 20000)


def step(state, letters, variant):
    x, y, v, d, t = state
    turn = ("r" in letters) - ("l" in letters)
    slip = wrap(t - d)
    if variant == "normal" or abs(slip) < rate(v) or v == 0:
        t = d
    v -= 4 + mul(12, v) + mul(24, mul(v, v))
    if t == d and not ("b" in letters and turn):
        v = max(0, v + 24 * ("a" in letters) - 36 * ("b" in letters))
        d = wrap(d + turn * rate(v))
        along = t if variant == "classroom" else d
        return x + mul(v, cos(along)), y + mul(v, sin(along)), v, d, d
    v -= 32 * ("a" not in letters)
    if v < 0:
        return x, y, 0, d, d
    if "a" in letters:
        p, q = mul(v, cos(t)) + mul(22, cos(d)), mul(v, sin(t)) + mul(22, sin(d))
        v, t = sqrt(mul(p, p) + mul(q, q)), atan2(q, p)
        if mul(wrap(t - d), slip) < 0 and abs(slip) < HALF_PI:
            t = d
    return x + mul(v, cos(t)), y + mul(v, sin(t)), v, wrap(d + turn * 419), t


def distances(squares, any_side):
    """{(column, row): distance} for the road from which the goal can be reached."""
    road = {(x, y) for y, row in enumerate(squares) for x, square in enumerate(row) if square == 0}
    goals = {(x, y) for y, row in enumerate(squares) for x, square in enumerate(row) if square == 1}
    sides = [(-1, 0), (1, 0), (0, 1), (0, -1)]
    queue = [(5, (x + dx, y + dy)) for x, y in goals for dx, dy in sides[: 4 if any_side else 1]]
    heapq.heapify(queue)
    found = {}
    while queue:
        distance, (x, y) = heapq.heappop(queue)
        if (x, y) in found or (x, y) not in road:
            continue
        found[x, y] = distance
        for dx, dy in sides:
            heapq.heappush(queue, (distance + 5, (x + dx, y + dy)))
            for ex, ey in ((dy, dx), (-dy, -dx)):
                if {(x + dx, y + dy), (x + ex, y + ey), (x + dx + ex, y + dy + ey)} <= road:
                    heapq.heappush(queue, (distance + 7, (x + dx + ex, y + dy + ey)))
                    heapq.heappush(queue, (distance + 11, (x + 2 * dx + ex, y + 2 * dy + ey)))
    return found
