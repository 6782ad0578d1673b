import csv
import os
import signal
import sys

import cloudpickle
import numpy as np
import pytest
import strand
from support import SAND

# Workers cannot import this file.
cloudpickle.register_pickle_by_value(sys.modules[__name__])
GRID = {"soil": ["dune", "mud", "snow"], "throttle": np.linspace(0.2, 1, 4)}


def launch(soil, throttle):
    with strand.World(SAND, {"ground.soil": soil}) as world:
        world["car.throttle"] = throttle
        world.run(0.3)
        return {"x": world["car.x"], "slips": world.read(["car.wheel0.slip", "car.wheel2.slip"])}


@pytest.fixture(scope="module")
def serial():
    return strand.sweep(launch, GRID, workers=0, progress=False)


def test_a_failed_run_is_a_row_and_the_others_are_kept(serial):
    assert serial.columns == ["soil", "throttle", "x", "slips", "error"]
    assert [row["soil"] for row in serial.failed] == ["mud"] * 4
    assert "InputError" in serial.failed[0]["error"] and "mud" in serial.failed[0]["error"]
    assert np.isnan(serial["x"]).tolist() == [False] * 4 + [True] * 4 + [False] * 4
    assert serial["x"][3] == launch("dune", 1.0)["x"] > serial["x"][0]


def test_processes_give_the_serial_table_and_one_that_dies_costs_only_its_run(serial, capsys):
    def fragile(soil, throttle):
        if (soil, throttle) == ("dune", 0.2):
            os._exit(1)
        return launch(soil, throttle)

    table = strand.sweep(fragile, GRID, workers=2)
    assert "terminated abruptly" in table.rows[0]["error"]
    assert table.rows[1:] == serial.rows[1:]
    assert "12/12" in capsys.readouterr().err


def test_a_cluster_gives_the_serial_table_also_when_a_worker_is_killed_halfway(serial, tmp_path):
    from distributed import Client, LocalCluster

    def doomed(soil, throttle):
        """Halfway, once, the worker that it runs on is killed."""
        (tmp_path / f"ran {soil} {throttle} {os.getpid()}").touch()
        if len(list(tmp_path.glob("ran *"))) >= 6:
            try:
                (tmp_path / "killed").touch(exist_ok=False)
                os.kill(os.getpid(), signal.SIGKILL)
            except FileExistsError:
                pass
        return launch(soil, throttle)

    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path / "dask"}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as one, Client(one) as client:
        assert strand.sweep(launch, GRID, client=client, progress=False) == serial
        assert strand.sweep(doomed, GRID, client=client, progress=False) == serial
    assert (tmp_path / "killed").exists() and len(list(tmp_path.glob("ran *"))) > 12


def test_a_stopped_sweep_resumes_without_repeating_runs(tmp_path):
    ran, stops = [], [3]

    def square(n):
        if n in stops:
            raise KeyboardInterrupt
        ran.append(n)
        return {"square": n * n / (n != 1)}

    options = {"workers": 0, "progress": False, "journal": tmp_path / "new/journal.jsonl"}
    with pytest.raises(KeyboardInterrupt):
        strand.sweep(square, {"n": range(5)}, **options)
    with options["journal"].open("a") as journal:
        journal.write('{"settings": {"n": 3}, "outc')
    stops.clear()
    table = strand.sweep(square, {"n": range(6)}, **options)
    assert ran == list(range(6))
    assert np.array_equal(table["square"], [0, np.nan, 4, 9, 16, 25], equal_nan=True)
    assert strand.sweep(square, {"n": range(6)}, retry_failed=True, **options) == table
    assert ran[6:] == [1]
    with pytest.raises(strand.InputError, match="is not the journal of"):
        strand.sweep(launch, GRID, **options)


def test_a_file_that_is_no_journal_is_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine\nand more")
    with pytest.raises(strand.InputError, match=r"notes\.txt:1"):
        strand.sweep(launch, GRID, journal=notes)
    assert notes.read_text() == "mine\nand more"


def test_a_scenario_is_swept_through_its_overrides():
    grid = [{"vehicles.1.position.x": x, "duration": 0.01} for x in (3, 5)]
    scenario = {"vehicles": [{"preset": "hmmwv", "position": [0, 0]}]}
    table = strand.sweep(scenario, grid, channels=["car.x"], workers=0, progress=False)
    assert table["car.x"] == pytest.approx([3, 5], abs=1e-3)


@pytest.mark.parametrize("grid", [{"soil": "dune"}, {"n": []}, {"n": [np.nan]}, {"error": [1]}, 3])
def test_a_bad_grid_is_named(grid):
    with pytest.raises(strand.InputError, match="grid"):
        strand.sweep(launch, grid)


def test_texts_stay_texts_in_a_csv_file(tmp_path):
    strand.Table([{"name": '=1,"a"', "x": -0.1, "error": None}]).write_csv(tmp_path / "table.csv")
    rows = list(csv.reader((tmp_path / "table.csv").read_text().splitlines()))
    assert rows == [["name", "x", "error"], ['\'=1,"a"', "-0.1", ""]]
