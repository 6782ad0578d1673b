"""Checks that includes point one way, and that C++ and Chrono stay in src/dynamics."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder of the core may include itself and the rows above its own.
CORE = [
    ["base"],
    ["mesh"],
    ["solver"],
    ["dynamics"],
    ["ground"],
    ["weather"],
    ["part"],
    ["vehicle", "autopilot", "parasail", "drone", "figure", "sensor"],
    ["world"],
]
# These see the core through the public API alone, and the public headers of those before them.
CLIENTS = ["island", "show", "scenario"]
# These hold no state of a simulation, so that anyone may use them.
UTILITIES = {"base", "mesh"}
CLIENT_HEADERS = {"island": "island", "show": "show", "sound": "show", "scenario": "scenario"}
FOLDERS = {name for row in CORE for name in row} | set(CLIENTS)
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def allowed_folders(layer: str) -> set[str]:
    for number, row in enumerate(CORE):
        if layer in row:
            return {layer} | {name for above in CORE[:number] for name in above}
    return UTILITIES | {layer}


def allowed_clients(layer: str) -> list[str]:
    if layer in CLIENTS:
        return CLIENTS[: CLIENTS.index(layer) + 1]
    return [] if layer in FOLDERS else CLIENTS


def fault(layer: str, header: str) -> str | None:
    folder, _, rest = header.partition("/")
    if folder == "..":
        return "is relative; name it from src/ or app/"
    if folder in ("chrono", "Eigen") and layer != "dynamics":
        return "belongs in src/dynamics"
    if folder in FOLDERS and folder not in allowed_folders(layer):
        return f"may not be used by {layer}"
    client = CLIENT_HEADERS.get(re.split(r"[._]", rest)[0]) if folder == "strand" else None
    if client and client not in allowed_clients(layer):
        return f"lies above {layer}"
    return None


def faults(path: Path) -> Iterator[str]:
    layer = path.parts[1] if path.parts[0] == "src" else path.parts[0]
    if path.parts[0] == "src" and layer not in FOLDERS:
        yield f"{path}: its folder is not a layer in tools/layers.py"
    if path.suffix in (".cpp", ".hpp") and layer not in ("dynamics", "integrations"):
        yield f"{path}: C++ belongs in src/dynamics"
    for number, line in enumerate(path.read_text().splitlines(), 1):
        found = INCLUDE.match(line)
        if found and (reason := fault(layer, found[1])):
            yield f"{path}:{number}: {found[1]} {reason}"


def main() -> int:
    found = [
        message
        for top in ("src", "app", "integrations", "examples")
        for path in sorted(Path(top).rglob("*"))
        if path.suffix in (".c", ".h", ".cpp", ".hpp")
        for message in faults(path)
    ]
    for message in found:
        print(message, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
