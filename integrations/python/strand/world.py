"""A world: its clock, channels, events, saves and resets."""

import ctypes
import os
import warnings
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi, _checks, _picture, _scenario
from ._handle import Handle, find, names
from ._library import call, decode, failure, labels, lib, struct, unconverted
from ._scenario import Scenario
from ._settings import Definition, read_integer
from .bodies import Bodies
from .errors import InputError
from .records import Channel, Doubles, Event
from .save import Save
from .terrain import Terrain

Input = float | bool | str | np.number[Any] | np.bool_
"""A number, a flag, or one of the channel's labels."""

_STEPS_BETWEEN_SIGNALS = 1000  # Python sees Ctrl-C only between two calls.
_MOST_STEPS = 2**62
_MOST_SELECTIONS = 256
_EVERY_MATERIAL = -1

# A control cycle has tens of microseconds, and runs with caches that the steps have emptied. So
# `step`, `set` and `read` call nothing else on their usual path. A closed world's pointer is NULL,
# which the library refuses.
_step = unconverted("world_step")
_write = unconverted("channel_write", brief=True)
_read = unconverted("channel_read", brief=True)


class World:
    """One simulation, from a scenario's file, the name of one that comes with strand, or a dict.

    `overrides` are as the program's `--set`: {"ground.soil": "beach", "pace": 6}. Relative paths
    resolve against `folder`. Threads take turns at one world, and run different ones at once.
    """

    def __init__(
        self,
        scenario: Scenario,
        overrides: Mapping[str, object] | None = None,
        *,
        folder: str | os.PathLike[str] | None = None,
    ) -> None:
        self._handle = Handle(_scenario.load(scenario, overrides or {}, folder))
        self._lock = self._handle.lock
        self._error = struct.error()
        self._error_pointer = ctypes.byref(self._error)
        self._input_sets: dict[tuple[str, ...], tuple[Any, Any]] = {}
        self._known: dict[str, tuple[int, Channel]] = {}
        self._selections: dict[tuple[str, ...], tuple[Any, Any, Doubles]] = {}
        self._cursor = ctypes.c_uint64()
        self.terrain = Terrain(self._handle)
        self.bodies = Bodies(self._handle)
        self.step_size: float = lib.world_settings(self._handle.world).contents.step
        """s"""
        self.notes: list[str] = []
        """What loading assumed or printed. Its warnings are also Python's."""
        for index in count():
            warning = ctypes.c_bool()
            if (note := lib.scenario_note(self._handle.scenario, index, warning)) is None:
                break
            self.notes.append(decode(note))
            if warning:
                warnings.warn(decode(note), stacklevel=2)

    def close(self) -> None:
        """Frees it now. Any later use raises `ClosedError`."""
        with self._lock:
            _picture.release(self._handle)
            self._handle.close()

    def __enter__(self) -> "World":
        with self._handle:
            return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a World cannot be copied or pickled; build another, and restore a Save")

    # The clock

    @property
    def time(self) -> float:
        with self._handle as world:
            return float(lib.world_time(world))

    @property
    def ended(self) -> bool:
        """Whether the scenario is over. The world can be stepped further."""
        with self._handle:
            return bool(lib.scenario_ended(self._handle.scenario))

    def step(self, steps: int = 1) -> None:
        """Runs fixed steps, without the GIL."""
        if type(steps) is int and 0 <= steps <= _STEPS_BETWEEN_SIGNALS:
            with self._lock:
                if _step(self._handle.pointer, ctypes.c_int64(steps), self._error_pointer):
                    self._fail()
            return
        batches, rest = divmod(
            _checks.whole("steps", steps, 0, _MOST_STEPS), _STEPS_BETWEEN_SIGNALS
        )
        with self._handle:
            for _ in range(batches):
                self.step(_STEPS_BETWEEN_SIGNALS)
            self.step(rest)

    def _fail(self) -> NoReturn:
        with self._handle:
            raise failure(self._error)

    def advance(self, elapsed: float) -> None:
        """For a game's loop: runs the steps that `elapsed` seconds make due, up to `catch_up`."""
        with self._handle as world:
            call(lib.world_advance, world, _checks.number("elapsed", elapsed))

    def run(self, seconds: float | None = None) -> None:
        """Steps for so long, or else to the scenario's end."""
        with self._handle as world:
            if seconds is not None:
                self.step(self._steps_in(seconds))
                return
            if not lib.scenario_can_end(self._handle.scenario):
                raise InputError("seconds: must be given, since this scenario has no end")
            while not lib.scenario_ended(self._handle.scenario):
                call(lib.world_step, world, 1)

    def record(self, channels: Iterable[str], seconds: float, rate: float = 100.0) -> Doubles:
        """Steps for so long. Gives a row at the step nearest to each period, from now on."""
        selected = self._listed(channels)
        steps = self._steps_in(seconds)
        if not 0 < _checks.number("rate", rate) * self.step_size <= 1:
            raise _checks.refusal("rate", rate, f"above 0 and at most {1 / self.step_size:g} Hz")
        period = 1 / (rate * self.step_size)
        due = np.floor(np.arange(0, steps + 0.5, period) + 0.5).astype(np.int64)
        rows = np.empty((len(due), len(selected)))
        with self._handle:
            for row, gap in zip(rows, np.diff(due, prepend=0), strict=True):
                self.step(gap)
                row[:] = self.read(selected)
            self.step(steps - due[-1])
        return rows

    def _steps_in(self, seconds: float) -> int:
        if not 0 <= _checks.number("seconds", seconds) / self.step_size <= _MOST_STEPS:
            raise _checks.refusal(
                "seconds", seconds, f"from 0 to {_MOST_STEPS * self.step_size:g} s"
            )
        return round(seconds / self.step_size)

    def check_expectations(self) -> None:
        """Raises `RunError` if one of the scenario's expectations is broken."""
        with self._handle:
            call(lib.scenario_verdict, self._handle.scenario)

    # Channels

    def channels(self) -> dict[str, Channel]:
        with self._handle as world:
            described = (_describe(world, number) for number in range(lib.channel_count(world)))
            return {channel.name: channel for channel in described}

    def _channel(self, world: int, name: str) -> tuple[int, Channel]:
        try:
            return self._known[name]
        except (KeyError, TypeError):
            number = ctypes.c_int32()
            call(lib.channel_find, world, _checks.text("channel", name), number)
            self._known[name] = number.value, _describe(world, number.value)
            return self._known[name]

    def _input(self, name: str, given: Any) -> tuple[int, float]:
        with self._handle as world:
            number, channel = self._channel(world, name)
        if not channel.input:
            raise InputError(f"{name}: is measured, but must be an input")
        if isinstance(given, float):
            value = given
        elif isinstance(given, str) and channel.labels:
            labelled = ctypes.c_double()
            call(lib.channel_label_value, world, number, _checks.text(name, given), labelled)
            value = labelled.value
        else:
            value = float(given) if isinstance(given, np.bool_) else _checks.number(name, given)
        if not channel.min <= value <= channel.max or (channel.labels and value % 1):
            kind = "a label or a whole number" if channel.labels else "a number"
            raise _checks.refusal(name, value, f"{kind} from {channel.min:g} to {channel.max:g}")
        return number, value

    def __getitem__(self, name: str) -> float:
        with self._handle as world:
            return float(lib.channel_value(world, self._channel(world, name)[0]))

    def __contains__(self, name: object) -> bool:
        return name in self.channels()

    def __setitem__(self, name: str, value: Input) -> None:
        self.set({name: value})

    def set(self, inputs: Mapping[str, Input]) -> None:
        """Sets all of them, or none. An input holds until it is set again."""
        with self._lock:
            # Inputs that were set together before go to the library unchecked, in one call.
            try:
                numbers, room = self._input_sets[tuple(inputs)]
                room[:] = tuple(inputs.values())
                if not _write(self._handle.pointer, numbers, len(room), room, None):
                    return
            except (KeyError, TypeError, AttributeError, OverflowError):
                pass
        self._set_checked(inputs)

    def _set_checked(self, inputs: Mapping[str, Input]) -> None:
        if not isinstance(inputs, Mapping):
            raise _checks.refusal("inputs", inputs, 'a dict, such as {"car.brake": 1}')
        with self._handle as world:
            checked = [self._input(name, value) for name, value in inputs.items()]
            numbers = (ctypes.c_int32 * len(checked))(*(number for number, _ in checked))
            room = (ctypes.c_double * len(checked))(*(value for _, value in checked))
            call(lib.channel_write, world, numbers, len(checked), room)
            if len(self._input_sets) == _MOST_SELECTIONS:
                self._input_sets.clear()
            self._input_sets[tuple(inputs)] = numbers, room

    @staticmethod
    def _listed(channels: Iterable[str]) -> tuple[str, ...]:
        try:
            if not isinstance(channels, str):
                hash(selected := tuple(channels))
                return selected
        except TypeError:
            pass
        raise _checks.refusal("channels", channels, "a list of names")

    def read(self, channels: Iterable[str]) -> Doubles:
        """Their values after the last step, in one call."""
        selected = channels if type(channels) is tuple else self._listed(channels)
        with self._lock:
            try:
                numbers, room, values = self._selections[selected]
            except (KeyError, TypeError):
                numbers, room, values = self._select(self._listed(selected))
            if _read(self._handle.pointer, numbers, len(selected), room, self._error_pointer):
                self._fail()
            return values.copy()

    def _select(self, selected: tuple[str, ...]) -> tuple[Any, Any, Doubles]:
        with self._handle as world:
            numbers = [self._channel(world, name)[0] for name in selected]
        room = (ctypes.c_double * len(numbers))()
        if len(self._selections) == _MOST_SELECTIONS:
            self._selections.clear()
        selection = (ctypes.c_int32 * len(numbers))(*numbers), room, np.frombuffer(room, np.float64)
        self._selections[selected] = selection
        return selection

    def scan(self, sensor: str) -> Doubles:
        """A range sensor's or a height scan's last sample, as (rows, columns)."""
        values = ctypes.c_void_p()
        with self._handle as world:
            found = find(lib.world_find, world, sensor)
            size = lib.sensor_scan(world, found, values)
            if not size:
                raise _checks.refusal("sensor", sensor, "a range sensor or a height scan")
            rows = read_integer(lib.sensor_schema(), lib.sensor_settings(world, found), "rows")
            scan = np.empty((rows, size // rows))
            ctypes.memmove(scan.ctypes.data, values, scan.nbytes)
        return scan

    def events(self) -> list[Event]:
        """What has happened since the last call. Warns if more has than the world remembers."""
        events = []
        with self._handle as world:
            happened = lib.event_cursor(world) - self._cursor.value
            while pointer := lib.event_next(world, self._cursor):
                event = pointer.contents
                texts = decode(event.type), decode(event.name), decode(event.cause)
                events.append(Event(event.time, *texts, event.value, event.fallback))
        if happened > len(events):
            lost = happened - len(events)
            warnings.warn(f"{lost} events are lost; call events() more often", stacklevel=2)
        return events

    def names(self, kind: str) -> list[str]:
        """Of each "vehicle", "boat", "parasail", "drone", "figure" or "sensor"."""
        _checks.choice("kind", kind, ("vehicle", "boat", "parasail", "drone", "figure", "sensor"))
        with self._handle as world:
            return names(world, kind.encode())

    # Going back

    def save(self) -> Save:
        """Cheap however far a vehicle has driven, since the soil is shared until it changes."""
        save = ctypes.c_void_p()
        with self._handle as world:
            call(lib.world_save, world, save)
        return Save(save)

    def restore(self, save: Save) -> None:
        """Goes on from there bit for bit, with its inputs, soil and random numbers."""
        if not isinstance(save, Save):
            raise _checks.refusal("save", save, "a Save")
        with self._handle as world:
            call(lib.world_restore, world, save)

    def reset(
        self,
        *,
        position: ArrayLike | None = None,
        heading_deg: float | None = None,
        speed: float | None = None,
        soil: str | Mapping[str, object] | None = None,
        seed: int | None = None,
        vehicle: str | None = None,
    ) -> None:
        """Returns to the start, without ruts, and then changes what is given. No file is read.

        `position`, `heading_deg` and `speed` are those of `vehicle`, or of the first one. Without
        a height it rests on the ground. `soil` is as a scenario's, and replaces every soil.
        """
        place = None if position is None else _checks.array("position", position, (2,), (3,))
        heading = None if heading_deg is None else _checks.number("heading_deg", heading_deg)
        pace = None if speed is None else _checks.number("speed", speed)
        new_soil = None if soil is None else _soil(soil)
        new_seed = None if seed is None else _checks.whole("seed", seed)
        with self._handle as world:
            before = self._save_unless_stopped(world)
            try:
                call(lib.world_reset, world)
                if new_soil is not None:
                    call(lib.ground_change_soil, world, _EVERY_MATERIAL, new_soil)
                if new_seed is not None:
                    call(lib.world_seed, world, new_seed)
                if any(given is not None for given in (place, heading, pace, vehicle)):
                    self._place(world, vehicle, place, heading, pace)
                if any(given is not None for given in (place, heading, pace, new_seed)):
                    for sensor in names(world, b"sensor"):
                        call(lib.sensor_refresh, world, find(lib.world_find, world, sensor))
            except InputError:
                if before:
                    self.restore(before)
                raise

    def _save_unless_stopped(self, world: int) -> Save | None:
        save = ctypes.c_void_p()
        return None if lib.world_save(world, save, None) else Save(save)

    def _place(
        self,
        world: int,
        vehicle: str | None,
        place: Doubles | None,
        heading_deg: float | None,
        speed: float | None,
    ) -> None:
        vehicles = names(world, b"vehicle")
        if not vehicles:
            raise InputError("vehicle: the world has none to place")
        name = vehicles[0 if vehicle is None else _checks.choice("vehicle", vehicle, vehicles)]
        x, y, yaw, pace = self.read([f"{name}.{key}" for key in ("x", "y", "yaw", "speed")])
        position = [*((x, y) if place is None else place), _abi.ON_GROUND][:3]
        call(
            lib.vehicle_place,
            world,
            find(lib.world_find, world, name),
            struct.vec3(*position),
            np.degrees(yaw) if heading_deg is None else heading_deg,
            pace if speed is None else speed,
        )

    def picture(
        self,
        width: int = 1280,
        height: int = 720,
        *,
        camera: str | None = None,
        quality: str = "high",
        hud: bool = False,
    ) -> NDArray[np.uint8]:
        """The world as the program draws it: sRGB of shape (height, width, 3), top row first."""
        with self._handle:
            return _picture.take(self._handle, width, height, camera, quality, hud)


def _describe(world: int, number: int) -> Channel:
    info = lib.channel_describe(world, number).contents
    texts = decode(info.name), decode(info.unit), decode(info.meaning)
    return Channel(*texts, info.input, info.min, info.max, labels(info.labels))


def _soil(soil: str | Mapping[str, object]) -> Definition:
    if not isinstance(soil, (str, Mapping)):
        raise _checks.refusal("soil", soil, "a preset's name or a dict")
    return Definition(lib.soil_schema(), {"preset": soil} if isinstance(soil, str) else soil)
