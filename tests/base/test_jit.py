import os
import shutil
import subprocess
import sys
from pathlib import Path

import ludion

CALLER = """
from numba import int64
from ludion.base.jit import kernel
from ludion.toy.callee import unit

@kernel(signature=int64(int64))
def count(n):
    return unit() if n == 0 else count(n - int64(1)) + unit()
"""
CALLEE = "from ludion.base.jit import kernel\n@kernel\ndef unit():\n    return {}\n"
USE = "from ludion.toy.caller import count; print(count(2), len(count.stats.cache_hits))"


def test_the_cache_is_reused_until_a_callee_changes_and_is_never_required(tmp_path):
    source, package = Path(ludion.__file__).parent, tmp_path / "ludion"
    shutil.copytree(source / "base", package / "base")
    shutil.copy(source / "__init__.py", package)
    (package / "toy").mkdir()
    (package / "toy" / "caller.py").write_text(CALLER)

    def run(unit, cache):
        (package / "toy" / "callee.py").write_text(CALLEE.format(unit))
        environment = os.environ | {"LUDION_CACHE": str(cache)}
        command = [sys.executable, "-B", "-c", USE]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert run(1, tmp_path / "cache") == ["3", "0"]
    assert run(1, tmp_path / "cache") == ["3", "1"]
    assert run(5, tmp_path / "cache") == ["15", "0"]
    assert run(5, package / "__init__.py" / "not a folder") == ["15", "0"]
