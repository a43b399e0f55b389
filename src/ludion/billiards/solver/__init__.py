"""The shot finder behind the coach and the computer opponent."""

from ludion.billiards.solver.coach import Advice, solve, warm_up

__all__ = ["Advice", "solve", "warm_up"]
