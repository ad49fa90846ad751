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
    """Starts a check in which each nested binder visits every state again."""
    model = gmc.Model(100_000)
    formula = gmc.Formula("down i. E down j. E down k. D i & D j & D k & E(i & j & ~k)", "hybrid")
    return lambda **options: model.check(formula, **options)
