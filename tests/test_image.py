import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest

DOCKERFILE = Path(__file__).parents[1] / "Dockerfile"


@pytest.mark.skipif(not shutil.which("sh"), reason="the image's health check is a shell command")
@pytest.mark.parametrize(("age", "is_healthy"), [(20, True), (180, False), (None, False)])
def test_the_health_check_wants_a_recent_sign_of_life(tmp_path, age, is_healthy):
    check = re.search(r"HEALTHCHECK.*\n\s*CMD (.*)", DOCKERFILE.read_text())[1]
    if age:
        (tmp_path / "alive").touch()
        os.utime(tmp_path / "alive", (time.time() - age,) * 2)
    command = json.loads(check.replace("/data/", "./"))
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == (not is_healthy)
