"""Fills the library's `strand_*_def` structs from mappings, by their schemas."""

import ctypes
from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from . import _checks
from ._library import decode, labels, lib, struct


class SettingType(IntEnum):
    NUMBER = 0
    INTEGER = 1
    FLAG = 2
    TEXT = 3
    PATH = 4
    VECTOR = 5
    CHOICE = 6


def vector(name: str, value: object) -> Any:
    return struct.vec3(*_checks.array(name, value, (3,)))


def settings_of(schema: Any) -> dict[str, Any]:
    listed = schema.contents.settings[: schema.contents.setting_count]
    return {decode(setting.name): setting for setting in listed}


def _convert(name: str, setting: Any, value: object) -> Any:
    match SettingType(setting.type):
        case SettingType.NUMBER:
            return ctypes.c_double(_checks.number(name, value))
        case SettingType.INTEGER:
            return ctypes.c_int32(_checks.whole(name, value))
        case SettingType.FLAG:
            return ctypes.c_bool(_checks.flag(name, value))
        case SettingType.TEXT | SettingType.PATH:
            return ctypes.c_char_p(_checks.text(name, value))
        case SettingType.VECTOR:
            return vector(name, value)
        case SettingType.CHOICE:
            return ctypes.c_int32(_checks.choice(name, value, labels(setting.labels)))


class Definition:
    """Pass it where C takes a pointer to that struct. The library checks the ranges."""

    def __init__(self, schema: Any, given: Mapping[str, object]) -> None:
        size = schema.contents.size
        self._as_parameter_ = ctypes.create_string_buffer(size)
        self._pointed_to = []
        lib.defaults(schema, self._as_parameter_, size)
        settings = settings_of(schema)
        for key, value in given.items():
            name = f"{decode(schema.contents.name)}.{key}"
            if key not in settings:
                raise _checks.unknown(name, list(settings))
            field = _convert(name, settings[key], value)
            self._pointed_to.append(field)
            place = ctypes.addressof(self._as_parameter_) + settings[key].offset
            ctypes.memmove(place, ctypes.addressof(field), ctypes.sizeof(field))


def read_integer(schema: Any, address: int, key: str) -> int:
    return ctypes.c_int32.from_address(address + settings_of(schema)[key].offset).value
