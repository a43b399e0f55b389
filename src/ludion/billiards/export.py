"""A trajectory as a file."""

from pathlib import Path

from ludion.base.errors import InputError
from ludion.base.files import FilePath
from ludion.base.words import _
from ludion.billiards.trajectory import Trajectory


def save_trajectory(path: FilePath, trajectory: Trajectory, discipline: str = "plain") -> None:
    """Write a table (.csv), a picture (.png) or an animation (.gif), as the name's ending says.

    `discipline` only chooses the lines that are drawn on the cloth.
    """
    # Imported here so that simulating does not load Pillow.
    from ludion.billiards import render

    suffix = Path(path).suffix.lower()
    if suffix == ".csv":
        trajectory.save_csv(path)
    elif suffix == ".png":
        render.save_picture(trajectory, path, discipline)
    elif suffix == ".gif":
        render.save_animation(trajectory, path, discipline)
    else:
        raise InputError(_("A trajectory is saved as .png, .gif or .csv."), str(path))
