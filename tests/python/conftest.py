import pytest
import strand
from support import SAND


@pytest.fixture
def world():
    with strand.World(SAND) as made:
        yield made
