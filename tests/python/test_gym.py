import math
import os
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import strand
from gymnasium.utils.env_checker import check_env
from support import LONG

NAME = "strand.gym:strand/DuneGoal-v0"


@pytest.fixture(scope="module")
def env():
    with gymnasium.make(NAME) as made:
        yield made


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def test_gymnasiums_checker_has_no_complaint():
    with gymnasium.make(NAME) as env, warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)


def test_memory_stays_flat_over_a_thousand_resets(env):
    def episodes(seeds):
        for seed in seeds:
            env.reset(seed=seed, options={"speed": 3})
            for _ in range(10 if LONG else seed % 4 == 0):
                env.step(np.array([0.3, 1], np.float32))

    episodes(range(100))
    before = resident_bytes()
    episodes(range(100, 1100))
    assert resident_bytes() - before < 500_000


@pytest.mark.parametrize("seed", range(10 if LONG else 1))
def test_steering_at_the_goal_reaches_it(env, seed):
    seen, start = env.reset(seed=seed)
    total, ended = 0, False
    while not ended:
        action = np.clip([2 * math.atan2(seen[1], seen[0]), 20 * (0.25 - seen[3])], -1, 1)
        seen, reward, terminated, truncated, info = env.step(action.astype(np.float32))
        total, ended = total + reward, terminated or truncated
    assert terminated and info["is_success"]
    time = env.unwrapped.world.time
    assert total == pytest.approx(start["distance"] - info["distance"] + 10 - 0.1 * time)


def test_bad_actions_and_options_are_named_and_the_episode_goes_on(env):
    env.reset(seed=0, options={"position": (0, 0), "goal": (30, 0)})
    with pytest.raises(strand.InputError, match=r"action\[1\]: is nan"):
        env.unwrapped.step(np.array([0, np.nan]))
    with pytest.raises(strand.InputError, match="action: has the shape"):
        env.unwrapped.step(np.zeros(3))
    with pytest.raises(strand.InputError, match=r'options\.gaol: unknown key; did you mean "goal"'):
        env.unwrapped.reset(options={"gaol": (1, 1)})
    assert env.step(np.zeros(2, np.float32))[4]["distance"] == pytest.approx(30, abs=0.1)
