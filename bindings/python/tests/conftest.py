import pytest

import gmc


@pytest.fixture(autouse=True)
def context():
    with gmc.Context() as fresh:
        yield fresh


@pytest.fixture
def four():
    return gmc.Model("a b c d".split(), initial=["a"], letters={"p": ["d"], "q": ["b"]},
                     relations={"r": [("a", "b"), ("a", "c")], "s": [("c", "d")]})


@pytest.fixture
def endless():
    """Starts a check that needs 2^60 steps."""
    builder = gmc.Symbolic()
    x = builder.word("x", 60)
    builder.constraint("step", x.next == x + builder.word_constant(1, 60))
    builder.letter("zero", x == builder.word_constant(0, 60))
    model = builder.finish()
    return lambda **options: model.check("mu X. zero | <step>X", "mu", **options)
