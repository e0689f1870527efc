import pytest

from varaq_service.games.learned.search import one_thread


@pytest.fixture(autouse=True)
def _numpy_on_one_thread():
    """As in a bot. Its threads would otherwise fight the other test workers for the cores."""
    with one_thread():
        yield
