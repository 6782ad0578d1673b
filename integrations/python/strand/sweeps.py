"""Runs an experiment for each combination of settings."""

import copy
import hashlib
import itertools
import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any

import numpy as np

from . import _checks, _scenario, _workers
from ._journal import Journal, key_of
from ._scenario import Scenario
from .errors import InputError
from .table import Row, Table
from .world import World

Experiment = Callable[..., Mapping[str, Any]]
Axes = Mapping[str, Iterable[Any]]


def _to_json(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    raise TypeError(f"a result is a {type(value).__name__}, but must be numbers or texts")


def _failure(error: BaseException) -> Row:
    return {"error": f"{type(error).__name__}: {error}"}


def _attempt(experiment: Experiment, settings: Row) -> Row:
    """Results pass through JSON, so that they are the same from a worker and from a journal."""
    try:
        results = experiment(**copy.deepcopy(settings))
        if not isinstance(results, Mapping):
            raise _checks.refusal("the result", results, "a dict")
        for name in results:
            if name in settings or name == "error":
                raise InputError(f"{name}: names a result, but is a column already")
        return {**json.loads(json.dumps(dict(results), default=_to_json)), "error": None}
    except (Exception, SystemExit) as error:
        return _failure(error)


def _play(scenario: Scenario, channels: Sequence[str], /, **overrides: object) -> Row:
    with World(scenario, overrides) as world:
        world.read(channels)
        world.run()
        world.check_expectations()
        return dict(zip(channels, world.read(channels), strict=True))


def _digest(value: object) -> str:
    def stand_in(part: object) -> object:
        if isinstance(part, os.PathLike):
            return os.fspath(part)
        return _to_json(part) if isinstance(part, (np.ndarray, np.generic)) else _name_of(part)

    text = json.dumps(value, sort_keys=True, skipkeys=True, default=stand_in)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _name_of(function: object) -> str:
    if isinstance(function, partial):
        return f"{_name_of(function.func)} {_digest([function.args, function.keywords])}"
    return getattr(function, "__qualname__", type(function).__qualname__)


def _prepare(what: Experiment | Scenario, channels: Sequence[str]) -> tuple[Experiment, str]:
    """The function to run, and what a journal knows it by."""
    if callable(what):
        if channels:
            raise InputError("channels: go with a scenario; a function returns its own results")
        return what, _name_of(what)
    if isinstance(channels, str) or not channels:
        raise _checks.refusal("channels", channels, "a list of those to read at the end")
    content: object = what
    if not isinstance(what, Mapping):
        what = _scenario.find(what).resolve()
        if not what.is_file():
            raise InputError(f"{what}: there is no such file")
        content = what.read_bytes().hex()
    return partial(_play, what, list(channels)), f"scenario {_digest([content, list(channels)])}"


def _combinations(grid: Axes | Sequence[Mapping[str, Any]]) -> list[Row]:
    runs: Any = grid
    if isinstance(grid, Mapping):
        for name, values in grid.items():
            if isinstance(values, (str, Mapping, set)) or not isinstance(values, Iterable):
                raise _checks.refusal(f"grid.{name}", values, "a list of values")
        runs = [dict(zip(grid, each, strict=True)) for each in itertools.product(*grid.values())]
    if not isinstance(runs, Sequence) or not runs or not all(isinstance(r, Mapping) for r in runs):
        raise _checks.refusal("grid", grid, "a dict of lists or a list of dicts, none empty")
    if any("error" in settings for settings in runs):
        raise InputError("grid.error: that name is taken by the column of errors")
    return [_scenario.plain("grid", settings) for settings in runs]


def _dispatch(
    task: _workers.Task, runs: dict[int, Row], workers: int | None, client: Any
) -> _workers.Outcomes:
    if client is not None:
        if workers is not None or not hasattr(client, "scheduler_info"):
            raise _checks.refusal("client", client, "a distributed.Client, without `workers`")
        return _workers.on_cluster(task, runs, client)
    count = len(os.sched_getaffinity(0)) if workers is None else workers
    if _checks.whole("workers", count, 0) == 0:
        return _workers.in_this_process(task, runs)
    return _workers.in_processes(task, runs, count)


def sweep(
    experiment: Experiment | Scenario,
    grid: Axes | Sequence[Mapping[str, Any]],
    *,
    channels: Sequence[str] = (),
    workers: int | None = None,
    client: Any = None,
    journal: str | os.PathLike[str] | None = None,
    retry_failed: bool = False,
    progress: bool = True,
) -> Table:
    """Runs every combination of the grid's values, or each dict of a list.

    `experiment` is a function that takes the settings by keyword and returns a dict. Or it is a
    scenario: the settings are then its overrides, and the results its `channels` at its end.

    Runs go to `workers` processes: one for each core by default, and this one with 0. With a Dask
    `client` they go to its cluster. Each finished run is added to the file `journal`, and those
    that are there already are not run again, unless they failed and `retry_failed` is set.
    """
    from tqdm.auto import tqdm

    function, name = _prepare(experiment, channels)
    runs = _combinations(grid)
    kept = None if journal is None else Journal(journal, name)
    outcomes: dict[int, Row] = {}
    for number, settings in enumerate(runs):
        earlier = kept.outcomes.get(key_of(settings)) if kept else None
        if earlier and not (retry_failed and earlier["error"]):
            outcomes[number] = earlier
    due = {number: settings for number, settings in enumerate(runs) if number not in outcomes}
    finishing = _dispatch(partial(_attempt, function), due, workers, client)
    bar = tqdm(total=len(runs), initial=len(outcomes), unit="run", disable=not progress)
    failures = sum(outcome["error"] is not None for outcome in outcomes.values())
    with closing(finishing), bar:
        for number, outcome in finishing:
            # A lost process may be the machine's fault, so the next sweep tries that run again.
            if isinstance(outcome, BaseException):
                outcome = _failure(outcome)
            elif kept:
                kept.add(runs[number], outcome)
            outcomes[number] = outcome
            if outcome["error"] is not None:
                failures += 1
                bar.set_postfix(failed=failures, refresh=False)
            bar.update()
    return Table([{**settings, **outcomes[number]} for number, settings in enumerate(runs)])
