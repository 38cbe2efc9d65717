"""The real recordings, which are not part of the project and may be absent."""

import pytest

from testbed import DEFAULT_DATA as DATA

needs_recordings = pytest.mark.skipif(
    not DATA.is_dir(), reason="needs the real recordings in ../shared/data"
)
