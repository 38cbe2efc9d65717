"""Rare work that needs a large library, done in a passing process. A module is never unloaded, and
pandas alone, which cmdstanpy loads, would take 60 MB of the bot's memory for good."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple, cast

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_PATIENCE_SECONDS = 300


def run_elsewhere(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """What the function returns or raises. OSError if the other process is cut off."""
    # A process that has pandas, such as a notebook, has no memory to save.
    if "pandas" in sys.modules:
        return function(*arguments)
    # Not multiprocessing, which would run the main script of a bot that we are a part of again.
    try:
        ended = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((function, arguments)),
            capture_output=True,
            timeout=_PATIENCE_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError as error:
        raise OSError(f"The process for {function.__name__} did not finish.") from error
    result, raised = pickle.loads(ended.stdout)
    if raised:
        raise raised
    return cast(T, result)


if __name__ == "__main__":
    answer, sys.stdout = sys.stdout.buffer, sys.stderr
    work, given = pickle.load(sys.stdin.buffer)
    try:
        answer.write(pickle.dumps((work(*given), None)))
    except Exception as failure:
        answer.write(pickle.dumps((None, failure)))
    answer.flush()
