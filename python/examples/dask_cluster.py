"""Checks a batch on a Dask cluster. For real machines, give `Client` the scheduler's address."""

import numpy as np
from dask.distributed import Client

import keymaze

LEVELS, PER_TASK = 2_000, 250


def main() -> None:
    levels = [
        keymaze.generate(seed, size=(16, 16), keys=3, family="rooms") for seed in range(LEVELS)
    ]
    levels[1234] = "0?1"
    parts = [levels[first : first + PER_TASK] for first in range(0, LEVELS, PER_TASK)]

    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        # Dask already has a worker for each core.
        tasks = client.map(keymaze.check_many, client.scatter(parts), consumable="all", threads=1)
        batches = client.gather(tasks)

    verdicts = np.concatenate([batch.verdict for batch in batches])
    for verdict, count in zip(*np.unique(verdicts, return_counts=True), strict=True):
        print(f"{verdict}: {count}")
    for index in np.flatnonzero(verdicts == "error"):
        print(f"level {index}: {batches[index // PER_TASK][index % PER_TASK].error.message}")


if __name__ == "__main__":
    main()
