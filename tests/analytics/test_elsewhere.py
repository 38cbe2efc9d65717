import os
import sys

import pytest

from analytics.elsewhere import with_pandas


@pytest.fixture
def without_pandas(monkeypatch):
    monkeypatch.delitem(sys.modules, "pandas", raising=False)


@pytest.mark.usefixtures("without_pandas")
def test_results_errors_and_crashes_come_back_from_another_process():
    assert with_pandas(os.getpid) != os.getpid()
    assert with_pandas(print, "noise on standard output") is None
    with pytest.raises(ValueError, match="invalid literal"):
        with_pandas(int, "many")
    with pytest.raises(OSError, match="did not finish"):
        with_pandas(os._exit, 3)


def test_a_process_that_has_pandas_does_the_work_itself():
    import pandas  # noqa: F401

    assert with_pandas(os.getpid) == os.getpid()
