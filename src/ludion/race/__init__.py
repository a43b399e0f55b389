"""A car race through mazes, with the physics of the ICFP 2003 contest."""

from ludion.race.bots import Bot
from ludion.race.car import (
    ACCELERATE,
    BRAKE,
    CLASSROOM,
    LEFT,
    NORMAL,
    RALLY,
    RIGHT,
    ROLL,
    Car,
    Physics,
    step,
)
from ludion.race.drivers import Driver, run_race
from ludion.race.fixed import ONE
from ludion.race.maze import make_maze
from ludion.race.race import FACE_ROAD, RETIRE, Race, Standing
from ludion.race.recording import Recording, load_recording, save_recording
from ludion.race.rules import Entrant, Rules
from ludion.race.sensors import sense
from ludion.race.trace import Run, Trace, load_trace, parse_trace, replay, save_trace
from ludion.race.track import Track
from ludion.race.track_files import load_track, parse_track, save_track

__all__ = [
    "ACCELERATE",
    "BRAKE",
    "CLASSROOM",
    "FACE_ROAD",
    "LEFT",
    "NORMAL",
    "ONE",
    "RALLY",
    "RETIRE",
    "RIGHT",
    "ROLL",
    "Bot",
    "Car",
    "Driver",
    "Entrant",
    "Physics",
    "Race",
    "Recording",
    "Rules",
    "Run",
    "Standing",
    "Trace",
    "Track",
    "load_recording",
    "load_trace",
    "load_track",
    "make_maze",
    "parse_trace",
    "parse_track",
    "replay",
    "run_race",
    "save_recording",
    "save_trace",
    "save_track",
    "sense",
    "step",
]
