"""A small Stan model, compiled once into the user's own cache."""

import shutil
from pathlib import Path

from bot.jobs.cmdstan import CMDSTAN_VERSION, compiled_program
from bot.settings import Settings

NORMAL_SOURCE = Path(__file__).with_name("normal.stan")
CACHE = Settings().cache.expanduser()
PREFIX = CACHE / f"cmdstan-{CMDSTAN_VERSION}"


def normal_model():
    return compiled_program(CACHE, NORMAL_SOURCE)


def copy_of_models(cache):
    """The small model in a cache that has no compiler, as in the Docker image."""
    model = normal_model()
    passing = shutil.ignore_patterns("trial*")
    return shutil.copytree(model.parent, cache / model.parent.name, ignore=passing) / model.name
