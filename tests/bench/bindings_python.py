"""The Python figures of bindings.py, which says what is measured. Arguments: MODEL DTYPE."""

import sys
import time
from collections.abc import Callable

import numpy

import gmc

SIZE, RUNS, CHECKS = 1_000_000, 21, 10_000


def least_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        kept = work()
        times.append(time.process_time() - start)
        del kept
    return min(times)


def main(path: str, dtype: str) -> None:
    pairs = (numpy.arange(2 * SIZE) ** 2 % 1_000_003 % SIZE).astype(dtype).reshape(-1, 2)
    small = gmc.Model.load(path)

    def load() -> gmc.Model:
        return gmc.Model(SIZE, relations={"r": pairs})

    def check() -> None:
        for _ in range(CHECKS):
            assert small.check("<r>[s]~p")

    print(least_seconds(load), least_seconds(load().states.indices), least_seconds(check) / CHECKS)


if __name__ == "__main__":
    main(*sys.argv[1:])
