"""What each release has pickled opens whole. Each file also holds what it showed of that."""

import pickle
from pathlib import Path

import pytest

from ricochet import Answer

STORED = Path(__file__).parents[2] / "tests/stored"


@pytest.mark.parametrize("version", ["0.2.0", "0.3.0"])
def test_an_earlier_pickle_opens_whole(version):
    things, shown = pickle.loads((STORED / version / "things.pickle").read_bytes())
    for name, thing in things.items():
        assert (thing.to_dict() if isinstance(thing, Answer) else str(thing)) == shown[name]
    assert things["puzzle"].solve().cost == things["answer"].cost
    assert things["maze"].route().path == things["route"].path
