import os
import sys

import pytest

from analytics.elsewhere import run_elsewhere


@pytest.fixture
def without_pandas(monkeypatch):
    monkeypatch.delitem(sys.modules, "pandas", raising=False)


@pytest.mark.usefixtures("without_pandas")
def test_results_errors_and_crashes_come_back_from_another_process():
    assert run_elsewhere(os.getpid) != os.getpid()
    assert run_elsewhere(print, "noise on standard output") is None
    with pytest.raises(ValueError, match="invalid literal"):
        run_elsewhere(int, "many")
    with pytest.raises(OSError, match="did not finish"):
        run_elsewhere(os._exit, 3)


def test_a_process_that_has_pandas_does_the_work_itself():
    import pandas  # noqa: F401

    assert run_elsewhere(os.getpid) == os.getpid()
