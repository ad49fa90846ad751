"""Seeded models of bounded degree that meet the frame conditions of the shipped logics."""

from collections.abc import Iterable
from random import Random

Model = dict[str, object]
Pairs = list[tuple[int, int]]

PREORDER = ["reflexive", "transitive"]


def model(size: int, random: Random, relations: dict[str, object], auxiliary: int = 0,
          **letters: Iterable[int]) -> Model:
    """With random letters p and q, unless they are given."""
    letters.setdefault("p", (x for x in range(size) if random.random() < 0.7))
    letters.setdefault("q", (x for x in range(size) if random.random() < 0.05))
    return {"states": size, "auxiliary": list(range(size, size + auxiliary)),
            "letters": {name: list(members) for name, members in letters.items()},
            "relations": relations}


def scattered(sources: range, size: int, random: Random) -> Pairs:
    """One random successor for each source."""
    return list(zip(sources, random.choices(range(size), k=len(sources))))


def graph(size: int, random: Random, close: list[str] | None = None) -> Model:
    """A ring, whose paths are long, and two random steps from each state."""
    ring = [(x, (x + 1) % size) for x in range(size)]
    steps = scattered(range(size), size, random) + scattered(range(size), size, random)
    return model(size, random, {name: {"pairs": pairs, "close": close or []}
                                for name, pairs in (("r", ring), ("s", steps))}, i=[size // 2])


def reflexive(size: int, random: Random) -> Model:
    return graph(size, random, ["reflexive"])


def preorders(size: int, random: Random) -> Model:
    return graph(size, random, PREORDER)


def agents(size: int, random: Random) -> Model:
    def partition() -> object:
        order = random.sample(range(size), size)
        return {"classes": [order[first:first + 4] for first in range(0, size, 4)]}

    return model(size, random, {name: partition() for name in "abc"})


def order(size: int, random: Random) -> Model:
    """Two steps from each state to one of the next thousand, and a relation r besides."""
    steps = [(x, y) for x in range(size) for _ in range(2)
             if (y := x + random.randint(1, 1000)) < size]

    def upset(first: int) -> list[int]:
        members = {x for x in range(first, size) if random.random() < 0.1}
        for x, y in steps:
            if x in members:
                members.add(y)
        return sorted(members)

    return model(size, random, {"le": {"pairs": steps, "close": PREORDER},
                                "r": scattered(range(size), size, random)},
                 p=upset(size // 3), q=upset(size // 2), fallible=[])


def birelational(size: int, random: Random) -> Model:
    """The product of a random graph and a chain of a hundred stages."""
    stages = 100
    width = size // stages
    steps = scattered(range(width), width, random) + scattered(range(width), width, random)

    def upset() -> list[int]:
        return [x + stage * width for x in range(width)
                for stage in range(random.randrange(2 * stages), stages)]

    return model(size, random, {
        "le": {"pairs": [(x, x + width) for x in range(size - width)], "close": PREORDER},
        "r": [(x + stage * width, y + stage * width) for stage in range(stages) for x, y in steps],
    }, p=upset(), q=upset())


def branching_time(size: int, random: Random) -> Model:
    """A tree whose depth grows with its size."""
    steps = [(max(y - random.randint(1, 3), 0), y) for y in range(1, size)]
    return model(size, random, {"before": steps})


def routley_meyer(size: int, random: Random) -> Model:
    """One normal state, a discrete order, and two triples from each other state."""
    others = range(1, size)
    triples = [(x, y, random.randrange(size))
               for _ in range(2) for x, y in scattered(others, size, random)]
    return model(size, random, {"R": [(0, x, x) for x in range(size)] + triples,
                                "star": [(x, x ^ 1) for x in range(size)]}, normal=[0])


def neighbourhoods(size: int, random: Random) -> Model:
    """Two neighbourhoods for each state, of up to three members."""
    elements = range(size, 2 * size)
    around = [(x, size + y) for _ in range(2) for x, y in scattered(range(size), size, random)]
    members = [pair for _ in range(3) for pair in scattered(elements, size, random)]
    return model(size, random, {"N": around, "member": members}, auxiliary=size)


def spheres(size: int, random: Random) -> Model:
    """Two spheres around each state, of two and three members."""
    members: Pairs = []
    for x in range(size):
        near, far = random.choices(range(size), k=2)
        inner, outer = size + 2 * x, size + 2 * x + 1
        members += [(inner, x), (inner, near), (outer, x), (outer, near), (outer, far)]
    around = [(sphere // 2, size + sphere) for sphere in range(2 * size)]
    return model(size, random, {"sphere": around, "member": members}, auxiliary=2 * size)


def game(size: int, random: Random) -> Model:
    """Two players with two actions each."""
    profiles = range(size, 5 * size)

    def player(step: int) -> object:
        return {"classes": [(m, m + step) for m in profiles if not (m - size) & step]}

    return model(size, random, {"move": [((m - size) // 4, m) for m in profiles],
                                "outcome": scattered(profiles, size, random),
                                "a": player(1), "b": player(2)}, auxiliary=4 * size)
