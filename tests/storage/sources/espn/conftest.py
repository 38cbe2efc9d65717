import pytest

from testbed.generated_espn import GeneratedEspn


@pytest.fixture
def service():
    """2026 alone, at week 10."""
    return GeneratedEspn(seasons=1)
