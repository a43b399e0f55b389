"""What tests in several folders need."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SHARED_DATA = ROOT.parent / "shared" / "data"


def require(condition, reason):
    """Skip the test if something outside the project is lacking, except in CI, where it fails."""
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
