"""The race's files as the window meets them: which kind one is, and where to save one."""

import re
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ludion.base.words import _
from ludion.gui import dialogs
from ludion.race import Recording, Trace, Track, save_recording, save_trace, save_track
from ludion.race.archive import SUFFIX


def ask_to_open(parent: QWidget) -> Path | None:
    """Ask for a track, a trace or a recorded race."""
    filters = (
        _("Tracks, traces and races") + " (*.trk *.txt *.png *.trc *.json *.gz)",
        _("All files") + " (*)",
    )
    return dialogs.file_to_open(parent, _("Open"), ";;".join(filters))


def kind_of(path: Path) -> str:
    """Whether a file is a "trace", a "race" or a "track", by its name."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    return {".trc": "trace", ".json": "race"}.get(suffix, "track")


def track_beside(trace: Path) -> Path | None:
    """The track that has the same name as a trace, in the same folder."""
    stem = Path(trace.name.removesuffix(".gz")).stem
    candidates = (trace.with_name(stem + suffix) for suffix in (".trk", ".trk.gz"))
    return next((path for path in candidates if path.is_file()), None)


def _file_name(title: str, suffix: str) -> str:
    words = re.findall(r"\w+", title.lower().replace("×", "x"))
    return ("-".join(words) or "track") + suffix


def ask_to_save_track(parent: QWidget, track: Track) -> Path | None:
    """Save a track where the user says."""
    name = _file_name(track.name, ".trk")
    if path := dialogs.file_to_save(parent, _("Save the track"), name, _("Tracks") + " (*.trk)"):
        save_track(path, track)
    return path


def ask_to_save_race(parent: QWidget, recording: Recording) -> Path | None:
    """Save a race where the user says."""
    name = _file_name(recording.setup.track.name, SUFFIX)
    if path := dialogs.file_to_save(parent, _("Save the race"), name, _("Races") + " (*.json)"):
        save_recording(path, recording)
    return path


def ask_to_export_trace(parent: QWidget, recording: Recording) -> Path | None:
    """Save a clean run of a race as a trace: a person's, if there was one in it."""
    entrants = recording.setup.entrants
    people = [car for car, entrant in enumerate(entrants) if entrant.kind == "person"]
    cars = people or list(range(len(entrants)))
    clean = {str(car): entrants[car].name for car in cars if not recording.result(car).touches}
    chosen: str | None = next(iter(clean), str(cars[0]))
    if len(clean) > 1:
        labels = {car: name.replace("&", "&&") for car, name in clean.items()}
        chosen = dialogs.choose(parent, _("Whose run?"), labels)
    if chosen is None:
        return None
    return ask_to_save_trace(parent, recording.setup.track.unpack(), recording.trace(int(chosen)))


def ask_to_save_trace(parent: QWidget, track: Track, trace: Trace) -> Path | None:
    """Save a trace where the user says, with its track beside it unless there is one already."""
    name = _file_name(track.name, ".trc")
    if path := dialogs.file_to_save(parent, _("Export the run"), name, _("Traces") + " (*.trc)"):
        save_trace(path, trace)
        if track_beside(path) is None:
            save_track(path.with_suffix(".trk"), track)
    return path
