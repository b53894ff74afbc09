import pytest

from tests.support.desktop import new_desktop


@pytest.fixture
def desktop(need):
    with new_desktop(need) as desktop:
        yield desktop
