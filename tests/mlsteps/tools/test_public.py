import doctest

import mlsteps
from mlsteps.tools import public as api


def test_every_public_name_has_an_example_that_is_true():
    examples = {
        t.name.split(".")[-1] for t in doctest.DocTestFinder().find(api) if t.examples
    }
    assert examples == set(mlsteps.__all__)
    assert doctest.testmod(api, optionflags=doctest.ELLIPSIS).failed == 0
