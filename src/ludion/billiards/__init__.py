"""Carom billiards: exact mechanics, a referee, a coach, and calibration on a real table."""

from ludion.billiards.batch import BatchResult, simulate_batch
from ludion.billiards.coefficients import Law
from ludion.billiards.discipline import Discipline
from ludion.billiards.export import save_trajectory
from ludion.billiards.judge import is_point
from ludion.billiards.match import Match
from ludion.billiards.opponent import Opponent
from ludion.billiards.physics import Physics, load_physics, save_physics
from ludion.billiards.play import Choice, Play
from ludion.billiards.position import Position
from ludion.billiards.presets import PRESETS
from ludion.billiards.record import load_match, save_match
from ludion.billiards.referee import Call, Task, Verdict
from ludion.billiards.scene import Scene, load_scene, save_scene
from ludion.billiards.settings import MatchSettings
from ludion.billiards.shot import Motion, Shot, max_inclination
from ludion.billiards.simulate import simulate
from ludion.billiards.situation import Situation
from ludion.billiards.solver import Advice, solve
from ludion.billiards.table import CLUB_TABLE, MATCH_TABLE, Table
from ludion.billiards.trajectory import BallState, Event, Trajectory

__all__ = [
    "CLUB_TABLE",
    "MATCH_TABLE",
    "PRESETS",
    "Advice",
    "BallState",
    "BatchResult",
    "Call",
    "Choice",
    "Discipline",
    "Event",
    "Law",
    "Match",
    "MatchSettings",
    "Motion",
    "Opponent",
    "Physics",
    "Play",
    "Position",
    "Scene",
    "Shot",
    "Situation",
    "Table",
    "Task",
    "Trajectory",
    "Verdict",
    "is_point",
    "load_match",
    "load_physics",
    "load_scene",
    "max_inclination",
    "save_match",
    "save_physics",
    "save_scene",
    "save_trajectory",
    "simulate",
    "simulate_batch",
    "solve",
]
