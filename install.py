"""Install Front Office into `.venv` of this clone, with the tested versions of its packages."""

import argparse
import subprocess
import sys
import venv
from pathlib import Path

CLONE = Path(__file__).resolve().parent
ENVIRONMENT = CLONE / ".venv"


def main() -> None:
    """Make the environment if there is none, and bring it to the pinned versions."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true", help="add what the tests and linters need")
    pins = CLONE / "requirements" / ("dev.txt" if parser.parse_args().dev else "runtime.txt")
    if sys.version_info < (3, 11):  # noqa: UP036 - this script may meet any Python
        sys.exit("Front Office needs Python 3.11 or later. Run this with a newer Python.")
    if not ENVIRONMENT.exists():
        # Debian and Ubuntu leave out what would put pip in it, so the system's pip fills it.
        venv.create(ENVIRONMENT, with_pip=False, symlinks=sys.platform != "win32")
    pip = [sys.executable, "-m", "pip", "--python", ENVIRONMENT, "install", "--quiet", "--no-deps"]
    print(f"Installing into {ENVIRONMENT}. The first time takes a minute or two.", flush=True)
    for packages in (["--require-hashes", "--requirement", pins], ["--editable", CLONE]):
        if subprocess.run([*pip, *packages]).returncode:
            sys.exit("The install failed, for the reason above. It needs pip 22.3 or later.")


if __name__ == "__main__":
    main()
