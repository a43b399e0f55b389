"""Pattern files: a module for each format, behind `load` and `save`."""

from ludion.life.formats.reading import READ_SUFFIXES, load, loads
from ludion.life.formats.writing import WRITERS, dumps, format_for, save

__all__ = ["READ_SUFFIXES", "WRITERS", "dumps", "format_for", "load", "loads", "save"]
