"""Packs the package and CMake's installed tree, less what Python has no use for, into a wheel."""

import argparse
import base64
import csv
import hashlib
import io
import platform
import re
import struct
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomllib

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
TAG = f"py3-none-linux_{platform.machine()}"
VEHICLES = "share/chrono/data/vehicle"
TREE = ["lib/strand", "share/strand/scenarios", "share/strand/shaders", "share/strand/fonts"]

# Of one length, which keeps every offset in the files.
CXX, PRIVATE_CXX = "libstdc++.so.6", "libstrcxx.so.6"

Entry = tuple[str, bytes]


def files_in(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)


def vehicle_files(tree: Path, only: list[str]) -> list[Path]:
    """All but the meshes that no vehicle's file names, which are most of the bytes."""
    root = tree / VEHICLES
    files = [path for folder in only or ["."] for path in files_in(root / folder)]
    texts = b"".join(path.read_bytes() for path in files if path.suffix == ".json")
    named = {name.decode() for name in re.findall(rb'([^"/]+\.obj)"', texts)}
    return [path for path in files if path.suffix != ".obj" or path.name in named]


def keep_apart(library: bytes) -> bytes:
    """Lets our C++ library live beside the system's older one, which NumPy may have loaded.

    A process has one library of each name, and one of each "unique" symbol whatever library it is
    in. So ours gets another name, and those symbols become weak ones.
    """
    dynamic_symbols, symbol_size, unique, weak = 11, 24, 10, 2  # ELF64's numbers
    elf = bytearray(library.replace(f"{CXX}\0".encode(), f"{PRIVATE_CXX}\0".encode()))
    table, entry_size, count = struct.unpack_from("<40xQ10xHH", elf)
    for section in range(count):
        kind, start, size = struct.unpack_from("<4xI16xQQ", elf, table + section * entry_size)
        if kind == dynamic_symbols:
            for info in range(start + 4, start + size, symbol_size):
                if elf[info] >> 4 == unique:
                    elf[info] = weak << 4 | elf[info] & 0xF
    return bytes(elf)


def native_entries(tree: Path, only: list[str]) -> Iterator[Entry]:
    paths = [tree / "lib/libstrand.so.0", tree / "lib/libstrand_picture.so"]
    paths += [path for folder in TREE for path in files_in(tree / folder)]
    for path in paths + vehicle_files(tree, only):
        name, content = path.relative_to(tree).as_posix(), path.read_bytes()
        if name.startswith("lib/"):
            name = name.replace(CXX, PRIVATE_CXX)
            content = keep_apart(content)
        yield f"strand/native/{name}", content


def metadata(project: dict[str, Any], version: str) -> str:
    lines = [
        "Metadata-Version: 2.1",
        f"Name: {project['name']}",
        f"Version: {version}",
        f"Summary: {project['description']}",
        f"Requires-Python: {project['requires-python']}",
        "Description-Content-Type: text/markdown",
        *(f"Requires-Dist: {need}" for need in project["dependencies"]),
    ]
    for extra, needs in project["optional-dependencies"].items():
        lines.append(f"Provides-Extra: {extra}")
        lines += [f'Requires-Dist: {need}; extra == "{extra}"' for need in needs]
    return "\n".join([*lines, "", (SOURCE / "docs/python.md").read_text(encoding="utf-8")])


def entries(tree: Path, version: str, only: list[str]) -> Iterator[Entry]:
    for path in files_in(HERE / "strand"):
        yield path.relative_to(HERE).as_posix(), path.read_bytes()
    yield from native_entries(tree, only)
    project = tomllib.loads((HERE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wheel = f"Wheel-Version: 1.0\nGenerator: strand\nRoot-Is-Purelib: false\nTag: {TAG}\n"
    info = f"strand-{version}.dist-info"
    for name in ("LICENSE", "BUNDLED.txt"):
        yield f"{info}/{name}", (tree / "share/doc/strand" / name).read_bytes()
    yield f"{info}/METADATA", metadata(project, version).encode()
    yield f"{info}/WHEEL", wheel.encode()


def pack(path: Path, contents: Iterator[Entry], record_name: str, level: int) -> None:
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    with zipfile.ZipFile(path, "w") as wheel:

        def add(name: str, content: bytes) -> None:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            method = zipfile.ZIP_DEFLATED if level else zipfile.ZIP_STORED
            wheel.writestr(entry, content, method, level)

        for name, content in contents:
            add(name, content)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            rows.writerow([name, f"sha256={digest.decode()}", len(content)])
        rows.writerow([record_name, "", ""])
        add(record_name, record.getvalue().encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cmake", required=True)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--only", nargs="+", default=[], help="folders of the vehicle data (all)")
    parser.add_argument("--compression", type=int, choices=range(10), default=6)
    args = parser.parse_args()

    (version,) = re.findall(
        r"project\(strand VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text()
    )
    path = args.out / f"strand-{version}-{TAG}.whl"
    with tempfile.TemporaryDirectory(dir=args.out) as scratch:
        tree, draft = Path(scratch).resolve() / "tree", Path(scratch) / path.name
        install = [args.cmake, "--install", str(args.build), "--prefix", str(tree)]
        for options in ([], ["--component", "python"]):
            subprocess.run([*install, *options], check=True, stdout=subprocess.DEVNULL)
        record = f"strand-{version}.dist-info/RECORD"
        pack(draft, entries(tree, version, args.only), record, args.compression)
        draft.replace(path)
    print(f"Built {path}, {path.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
