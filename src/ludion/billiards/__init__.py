"""Carom billiards: exact mechanics, a referee, a coach, and calibration on a real table."""

from ludion.billiards.batch import BatchResult, simulate_batch
from ludion.billiards.coefficients import Law
from ludion.billiards.discipline import Discipline
from ludion.billiards.export import save_trajectory
from ludion.billiards.judge import is_point
from ludion.billiards.physics import Physics, load_physics, save_physics
from ludion.billiards.position import Position
from ludion.billiards.presets import PRESETS
from ludion.billiards.scene import Scene, load_scene, save_scene
from ludion.billiards.shot import Motion, Shot, max_inclination
from ludion.billiards.simulate import simulate
from ludion.billiards.table import CLUB_TABLE, MATCH_TABLE, Table
from ludion.billiards.trajectory import BallState, Event, Trajectory

__all__ = [
    "CLUB_TABLE",
    "MATCH_TABLE",
    "PRESETS",
    "BallState",
    "BatchResult",
    "Discipline",
    "Event",
    "Law",
    "Motion",
    "Physics",
    "Position",
    "Scene",
    "Shot",
    "Table",
    "Trajectory",
    "is_point",
    "load_physics",
    "load_scene",
    "max_inclination",
    "save_physics",
    "save_scene",
    "save_trajectory",
    "simulate",
    "simulate_batch",
]
