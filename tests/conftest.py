import json
import os
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from ludion.base.folders import cache_folder
from ludion.cli import main
from tests.support import SHARED_DATA, require

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LUDION_LANG"] = "en"
# Each test gets a home of its own, but they share the compiled kernels.
os.environ["LUDION_CACHE"] = str(cache_folder())

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep settings, autosaves and personal bests out of the real home."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LUDION_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def data():
    """The folder of other people's files with their right answers."""
    require(SHARED_DATA.is_dir(), "the reference data is not in ../shared/data")
    return SHARED_DATA


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def ludion(capsys):
    """Run the command line in this process: `ludion("life", "run", path, "--json").json`."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run
