"""Where Ludion keeps its own files. `LUDION_HOME` gathers them all under one folder."""

import atexit
import functools
import os
import shutil
import tempfile
from pathlib import Path

import platformdirs

_APPLICATION = platformdirs.PlatformDirs("ludion", appauthor=False)


def settings_folder() -> Path:
    """The folder for preferences."""
    return _writable("settings", _APPLICATION.user_config_path)


def data_folder() -> Path:
    """The folder for what the user would miss: autosaves, personal bests, rule files."""
    return _writable("data", _APPLICATION.user_data_path)


def cache_folder() -> Path:
    """The folder for what can be made again. `LUDION_CACHE` moves it alone."""
    if chosen := os.environ.get("LUDION_CACHE"):
        return _or_temporary(Path(chosen))
    return _writable("cache", _APPLICATION.user_cache_path)


def _writable(kind: str, usual: Path) -> Path:
    home = os.environ.get("LUDION_HOME")
    return _or_temporary(Path(home, kind) if home else usual)


@functools.cache
def _or_temporary(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        # A fresh private folder, since a fixed name would let another user plant compiled code.
        folder = Path(tempfile.mkdtemp(prefix="ludion-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
