"""What the parts of the benchmark pass to each other, and the settings that all of them share."""

import csv
import re
import statistics
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

TREES = 100
LEAF = 5
NEIGHBOURS = 25
BOOST_TREES = 300
BOOST_LEAVES = 16
BOOST_RATE = 0.05
# The model that scores a file learns from this many of its first rows.
SCORING_MODEL_ROWS = 100_000
# A run is not repeated once this many seconds have gone on it.
ENOUGH_SECONDS = 5.0


@dataclass(frozen=True)
class Table:
    """Every fourth row validates, and the rest train."""

    name: str
    path: str
    outcome: str
    # The positive value, or ">N" for amounts above N.
    positive: str
    left_out: list[str]
    # The file of true probabilities, if they are known.
    truth: str = ""

    def amount_above(self) -> str | None:
        """N, where the positive value is ">N". A value such as ">50K" is no amount."""
        found = re.fullmatch(r">(-?[0-9.]+)", self.positive)
        return found[1] if found else None

    def predictors(self) -> list[str]:
        with Path(self.path).open(encoding="utf-8-sig", newline="") as file:
            return [name for name in next(csv.reader(file)) if name not in (self.outcome, *self.left_out)]

    def rows(self) -> int:
        with Path(self.path).open("rb") as file:
            return sum(1 for _ in file) - 1

    def head(self, rows: int, path: Path) -> "Table":
        """Writes the first rows to `path`."""
        with Path(self.path).open("rb") as whole, path.open("wb") as part:
            part.writelines(islice(whole, rows + 1))
        return replace(self, path=str(path), truth="")


@dataclass(frozen=True)
class Timing:
    """One program's seconds on one task. Loading, and a whole process, count as `fit`."""

    task: str
    who: str
    fit: float
    predict: float = 0.0
    auc: float | None = None
    # The mean absolute error against the true probabilities.
    error: float | None = None
    peak_bytes: int = 0
    note: str = ""


def repeated(run: Callable[[], Timing], repeats: int) -> Timing:
    """The median times of several runs."""
    runs = [run()]
    while len(runs) < repeats and sum(each.fit + each.predict for each in runs) < ENOUGH_SECONDS:
        runs.append(run())
    return replace(
        runs[0],
        fit=statistics.median(each.fit for each in runs),
        predict=statistics.median(each.predict for each in runs),
    )
