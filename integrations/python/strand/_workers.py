"""Where a sweep's runs happen. Each way yields a run's number and its outcome as they finish.

The outcome is an exception if the run's process was lost, or the run could not be sent there.
"""

import json
import multiprocessing
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any

import cloudpickle

from .table import Row

Task = Callable[[Row], Row]
Outcomes = Generator[tuple[int, Row | BaseException], None, None]


def in_this_process(task: Task, runs: dict[int, Row]) -> Outcomes:
    for number, settings in runs.items():
        yield number, task(settings)


def _unpack_and_run(task: bytes, settings: str) -> Row:
    outcome: Row = cloudpickle.loads(task)(json.loads(settings))
    return outcome


def in_processes(task: Task, runs: dict[int, Row], count: int) -> Outcomes:
    """Each process is a pool of its own, since a pool that loses one fails all of its runs."""
    packed = cloudpickle.dumps(task)  # Unlike pickle, it takes lambdas and notebooks' functions.
    waiting = list(reversed(runs))
    running: dict[Future[Row], tuple[int, ProcessPoolExecutor]] = {}
    pools: list[ProcessPoolExecutor] = []

    def start(pool: ProcessPoolExecutor | None) -> None:
        if pool is None:
            pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            pools.append(pool)
        try:
            future = pool.submit(_unpack_and_run, packed, json.dumps(runs[waiting[-1]]))
        except BrokenProcessPool:
            pool.shutdown()
            start(None)
        else:
            running[future] = waiting.pop(), pool

    try:
        for _ in range(min(count, len(waiting))):
            start(None)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                number, pool = running.pop(future)
                if isinstance(lost := future.exception(), KeyboardInterrupt):
                    raise lost
                yield number, lost or future.result()
                if waiting:
                    start(pool)
    finally:
        for pool in pools:
            pool.shutdown(wait=not running, cancel_futures=True)


def on_cluster(task: Task, runs: dict[int, Row], client: Any) -> Outcomes:
    """Dask itself gives a lost worker's runs to the others."""
    from distributed import as_completed

    # As bytes and texts, since Dask looks into dicts and lists for its own tasks.
    run = partial(_unpack_and_run, cloudpickle.dumps(task))
    futures = client.map(run, list(map(json.dumps, runs.values())), key="sweep", pure=False)
    numbers = dict(zip(futures, runs, strict=True))
    try:
        for future in as_completed(futures, loop=client.loop):  # type: ignore[no-untyped-call]
            try:
                outcome = future.result()
            except Exception as lost:
                outcome = lost
            yield numbers[future], outcome
    finally:
        client.cancel(futures)
