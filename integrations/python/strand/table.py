"""A sweep's results."""

import csv
import json
import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Row = dict[str, Any]


def _cell(value: Any) -> Any:
    if isinstance(value, (list, dict)):
        return json.dumps(value)
    # A spreadsheet would run such a text as a formula.
    formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if formula else value


@dataclass(frozen=True, repr=False)
class Table:
    """A row for each run, in the grid's order: settings, results and `error`, which may be None."""

    rows: list[Row]

    @property
    def columns(self) -> list[str]:
        names = dict.fromkeys(name for row in self.rows for name in row if name != "error")
        return [*names, "error"]

    @property
    def failed(self) -> list[Row]:
        return [row for row in self.rows if row["error"] is not None]

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, column: str) -> NDArray[Any]:
        """Among numbers, what a failed run lacks is NaN."""
        if column not in self.columns:
            first = f"; the first failure is {self.failed[0]['error']}" if self.failed else ""
            raise KeyError(f"{column}: no such column; there are {', '.join(self.columns)}{first}")
        values = [row.get(column) for row in self.rows]
        if column != "error" and all(v is None or isinstance(v, (int, float)) for v in values):
            return np.array([np.nan if value is None else value for value in values])
        return np.fromiter(values, object, len(values))

    def write_csv(self, path: str | os.PathLike[str]) -> None:
        with open(path, "w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            columns = self.columns
            writer.writerow(map(_cell, columns))
            writer.writerows([_cell(row.get(name)) for name in columns] for row in self.rows)

    def __repr__(self) -> str:
        def show(value: Any) -> str:
            return "" if value is None else f"{value:.6g}" if type(value) is float else str(value)

        columns = [[name, *(show(row.get(name)) for row in self.rows)] for name in self.columns]
        padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
        return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))
