"""A sweep's finished runs on disk, one JSON object a line, from which it resumes."""

import json
import os
from pathlib import Path

from .errors import InputError
from .table import Row


def key_of(settings: Row) -> str:
    return json.dumps(settings, sort_keys=True)


class Journal:
    """Its first line names the experiment. A last line that a crash cut short is dropped."""

    def __init__(self, path: str | os.PathLike[str], experiment: str) -> None:
        self._path = Path(path)
        self.outcomes: dict[str, Row] = {}
        heading = {"strand_sweep": experiment}
        content = self._path.read_bytes() if self._path.exists() else b""
        if not content:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._append(heading)
            return
        *lines, torn = content.split(b"\n")
        if not lines or self._parse(1, lines[0], "strand_sweep") != heading:
            raise InputError(
                f'{path}:1: is not the journal of "{experiment}"; name another file, or delete it'
            )
        for number, line in enumerate(lines[1:], 2):
            if line.strip():
                entry = self._parse(number, line, "settings", "outcome")
                self.outcomes[key_of(entry["settings"])] = entry["outcome"]
        os.truncate(self._path, len(content) - len(torn))

    def _parse(self, number: int, line: bytes, *keys: str) -> Row:
        try:
            entry = json.loads(line)
        except ValueError:
            entry = None
        if not isinstance(entry, dict) or tuple(entry) != keys:
            raise InputError(
                f"{self._path}:{number}: is no line of a sweep's journal; mend or delete it, or "
                "name another file"
            )
        return entry

    def _append(self, entry: Row) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(entry) + "\n")

    def add(self, settings: Row, outcome: Row) -> None:
        self._append({"settings": settings, "outcome": outcome})
