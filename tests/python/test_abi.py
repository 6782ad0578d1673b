"""The package's declarations against the headers, as the compiler reads them."""

import ctypes
import re
import runpy

import pytest
import strand
from strand import _abi, _library, _settings
from support import ENV, SOURCE

SCALARS = {
    "bool": ctypes.c_bool,
    "char": ctypes.c_char,
    "double": ctypes.c_double,
    "float": ctypes.c_float,
    "size_t": ctypes.c_size_t,
    "void": None,
    "strand_status": ctypes.c_int32,
    "strand_setting_type": ctypes.c_int32,
    "strand_channel": ctypes.c_int32,
}


@pytest.fixture(scope="module")
def api():
    return runpy.run_path(str(SOURCE / "tools/abi.py"))["read_api"](str(ENV / "tools/bin/clang-22"))


def matches(declared, written):
    written = re.sub(r"\bconst\b", "", written).strip()
    if "(*)" in written:
        return declared is ctypes.c_void_p
    if written.endswith("*"):
        if declared is ctypes.c_void_p:
            return True
        if declared is ctypes.c_char_p:
            return written == "char *"
        return issubclass(declared, ctypes._Pointer) and matches(declared._type_, written[:-1])
    if array := re.fullmatch(r"(.+)\[(\d+)\]", written):
        return declared._length_ == int(array[2]) and matches(declared._type_, array[1])
    if written in SCALARS:
        return declared is SCALARS[written]
    if integer := re.fullmatch(r"(u?int\d+)_t", written):
        return declared is getattr(ctypes, f"c_{integer[1]}")
    return declared is _abi.STRUCTS[written.removeprefix("strand_")]


def test_functions_match_the_headers(api):
    for name, declared in _abi.FUNCTIONS.items():
        result, parameters = api.functions[f"strand_{name}"]
        for ours, theirs in zip(declared, [result, *parameters], strict=True):
            assert matches(ours, theirs), (name, ours, theirs)


def test_structs_match_the_headers(api):
    for name, declared in _abi.STRUCTS.items():
        fields = api.structs[f"strand_{name}"]
        for (our_name, ours), (theirs, member) in zip(declared._fields_, fields, strict=True):
            assert our_name == member and matches(ours, theirs), (name, member)


def test_constants_match_the_headers(api):
    ours = {name: getattr(_abi, name) for name in ("NAME_SIZE", "TILE_NODES", "ON_GROUND")}
    ours |= {f"TARGET_{name}": value for name, value in strand.Target.__members__.items()}
    ours |= {f"SETTING_{kind.name}": kind for kind in _settings.SettingType}
    statuses = {raised: status for status, raised in _library.EXCEPTIONS.items()}
    ours |= {"RUN_FAILED": statuses[strand.RunError], "IO_FAILED": statuses[strand.WriteError]}
    for name, value in ours.items():
        assert float(api.constants[f"STRAND_{name}"].strip("()")) == value, name
