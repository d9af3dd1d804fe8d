"""Synthetic studies whose exported SQL must agree with `claimlens score`."""

import csv
import datetime
import math
import random
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

Cell = str | float | datetime.date | None
Row = dict[str, Cell]

REGION = "re\"gi`on's %1"
REGIONS = [
    "North East",
    "O'Hare",
    "back\\slash",
    "Österreich",
    "x'); DROP TABLE t; --",
    "${env:HOME} %2",
    "Straße",
]
KINDS: dict[str, type] = {
    "claim_id": str,
    "amount": float,
    "age": float,
    REGION: str,
    "lawyer": str,
    "branch": str,
    "note": str,
    "policy": str,
    "occurred": datetime.date,
    "reported": datetime.date,
    "vendor": float,
}
POLICY_KINDS: dict[str, type] = {"policy": str, "premium": float, "cover": str}
FRAUD = ["--outcome", "fraud", "--exclude", "kind,vendor,note,policy"]
CLASSES = ["--outcome", "kind", "--exclude", "fraud,vendor,note,policy"]
BOOSTED = ["--set", "boost.trees=40", "--set", "boost.leaves=8", "--set", "boost.rate=0.1"]
SMALL = ["--set", "forest.trees=30", "--set", "forest.min_leaf=12", "--set", "split.method=stratified"]


@dataclass
class Case:
    model: str
    options: list[str]
    joins: list[str] = field(default_factory=list)


FORMULAS = [
    "per_year=amount / (age - 18) + SQRT(age - 30) - LN(amount) * ABS(-2) ^ 2",
    "rounded=ROUND(amount / 100, 1) + FLOOR(age, 5) + CEILING(amount, 1000) / 999 + MOD(age, -7)",
    "spread=MAX(age, 40) - MIN(age, amount / 100) + AVERAGE(age, 50) + SUM(age, 1) + COALESCE(age, 3)",
    'risky=IF(AND(OR(age < 30, lawyer = "yes"), NOT(ISBLANK(note))), 1, IF(IN(branch, "01", "03"), 2))',
    "calendar=WEEKDAY(occurred) + 10 * WEEKDAY(reported, 2) + DAY(occurred) + MONTH(reported) + YEAR(occurred)",
    "late=AND(DAYS(reported, occurred) > 20, occurred >= DATE(2023, 6, 1))",
    'words=CONCAT(UPPER(LEFT(note, 2)), MID(lawyer, 2, 1), RIGHT(SUBSTITUTE(note, "end", "tail"), 3))',
    'rear=IF(CONTAINS(note, "rear"), LEN(note), 0)',
    "band=BANDS(age, 30, 50)",
    'side=RECODE(branch, "01", "west", "02", "west")',
]

CASES = {
    "formulas and a filter": Case(
        "logistic",
        [
            *FRAUD,
            "--where",
            "amount > 700",
            *(word for formula in FORMULAS for word in ("--derive", formula)),
        ],
    ),
    "a join": Case("logistic", [*FRAUD, "--derive", "ratio=amount / premium"], ["--on", "policy"]),
    "boosting": Case("boost", [*FRAUD, *BOOSTED]),
    "classes by boosting": Case("boost", [*CLASSES, *BOOSTED]),
    "tree": Case("tree", [*FRAUD, "--set", "tree.prune=off"]),
    "regression with dates": Case(
        "logistic", [*FRAUD, "--set", "prepare.dates=on", "--set", "prepare.date_gaps=occurred..reported"]
    ),
    "forest with costs by claim": Case(
        "forest", [*FRAUD, "--cost-fn", "50 + 30% of amount", "--cost-tp", "40"]
    ),
    "resampled and isotonic": Case(
        "forest", [*FRAUD, "--set", "prepare.imbalance=undersample", "--set", "calibration=isotonic"]
    ),
    "classes by forest": Case("forest", [*CLASSES, "--losses", "0|1|1; 2|0|1; 5|2|0"]),
    "classes by regression": Case("logistic", CLASSES),
    "scorecard": Case("scorecard", FRAUD),
    "classes by scorecard": Case("scorecard", CLASSES),
    "blend": Case("blend", [*FRAUD, "--set", "boost.trees=20"]),
    "score column": Case("vendor", ["--outcome", "fraud", "--score", "vendor"]),
}


def claims(count: int, rng: random.Random) -> list[Row]:
    rows: list[Row] = []
    for number in range(count):
        amount = round(rng.lognormvariate(8, 0.8), 2)
        age, region, lawyer, delay = (
            rng.randrange(18, 80),
            rng.randrange(7),
            rng.random() < 0.3,
            rng.randrange(40),
        )
        logit = (
            -1.5 + math.log(amount / 3000) + (45 - age) / 30 + 0.6 * (region % 3) + lawyer + delay / 40 - 1
        )
        occurred = datetime.date(2023, 1, 1) + datetime.timedelta(rng.randrange(700))
        rows.append(
            {
                "claim_id": f"C{number:07}",
                "amount": amount,
                "age": rng.choices([float(age), None, -999.0], [90, 5, 5])[0],
                REGION: rng.choices([REGIONS[region], None, f"rare {number % 150}"], [94, 4, 2])[0],
                "lawyer": "Yes" if lawyer else "No",
                "branch": f"{rng.randrange(1, 6):02}",
                "note": rng.choice(["Rear end", "side swipe", "REAR light", None]),
                "policy": f"P{rng.randrange(330)}",
                "occurred": occurred,
                "reported": occurred + datetime.timedelta(delay),
                "vendor": round(500 + 80 * logit + rng.gauss(0, 60)),
                "fraud": "Yes" if rng.random() < 1 / (1 + math.exp(-logit)) else "No",
                "kind": ["it's low", "mid", "high"][
                    min(2, max(0, round(1.5 + logit / 2 + rng.gauss(0, 0.6))))
                ],
            }
        )
    return rows


def policies(rng: random.Random) -> list[Row]:
    return [
        {
            "policy": f"P{number}",
            "premium": float(rng.randrange(300, 2000)),
            "cover": rng.choice(["Full", "Third"]),
        }
        for number in range(300)
    ]


def awkward_claims(cuts: list[tuple[str, float]], rng: random.Random) -> list[Row]:
    """New claims with gaps, unseen levels, other spellings, and values on and beside each cut."""
    changes: list[Row] = [{name: None} for name in KINDS if name != "claim_id"]
    changes += [{REGION: spelling} for level in REGIONS for spelling in (level.upper(), f" {level.lower()} ")]
    changes += [
        {REGION: spelling} for spelling in ("Atlantis", "N/A", "?", "north  east", "(other)", "rare 3")
    ]
    changes += [{"lawyer": spelling} for spelling in ("Y", "true", "0", "NO", "perhaps")]
    changes += [{"branch": "2"}, {"branch": "99"}, {"amount": 0.0}, {"amount": 1e9}, {"age": -5.0}]
    changes += [{"policy": "p7"}, {"occurred": datetime.date(1969, 12, 28)}]
    for name, cut in cuts:
        changes += [{name: cut}, {name: math.nextafter(cut, math.inf)}]
    rows = claims(4 * len(changes), rng)
    return [
        {name: (row | changes[index % len(changes)])[name] for name in KINDS}
        for index, row in enumerate(rows)
    ]


def write_csv(path: Path, rows: list[Row]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


@dataclass
class Trained:
    name: str
    program: str
    project: Path
    model: str
    policies: list[Row]
    rows: list[Row] = field(default_factory=list)
    expected: dict[str, tuple[float | None, str]] = field(default_factory=dict)

    def run(self, *arguments: str | Path) -> None:
        done = subprocess.run([self.program, *arguments], capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(f"{self.name}: {done.stderr}")

    def sql(self, dialect: str, table: str) -> str:
        path = self.project.with_suffix(".sql")
        self.run(
            "export",
            self.project,
            "--model",
            self.model,
            "--out",
            path,
            "--dialect",
            dialect,
            "--table",
            table,
        )
        return path.read_text(encoding="utf-8")

    def score(self, path: Path) -> None:
        scored = self.project.with_suffix(".csv")
        self.run("score", self.project, path, "--model", self.model, "--out", scored, "--accept-changes")
        with scored.open(encoding="utf-8-sig", newline="") as file:
            self.expected = {
                row["claim_id"]: (float(row["probability"]) if row["probability"] else None, row["decision"])
                for row in csv.DictReader(file)
            }


def trained_cases(program: str, folder: Path) -> Iterator[Trained]:
    rng = random.Random(1)
    write_csv(folder / "study.csv", claims(900, rng))
    joined = policies(rng)
    write_csv(folder / "policies.csv", joined)
    for index, (name, case) in enumerate(CASES.items()):
        trained = Trained(name, program, folder / f"case{index}.claimlens", case.model, joined)
        models = "none" if case.model == "vendor" else case.model
        joins = ["--join", str(folder / "policies.csv"), *case.joins] if case.joins else []
        trained.run(
            "train",
            folder / "study.csv",
            *joins,
            *SMALL,
            "--models",
            models,
            *case.options,
            "--save",
            trained.project,
        )
        cuts = re.findall(r"v\d+_(amount|age) (?:<=|>) ([1-9][\d.]*)", trained.sql("sqlite", "t"))
        trained.rows = awkward_claims(sorted({(column, float(cut)) for column, cut in cuts})[::3], rng)
        write_csv(folder / "new.csv", trained.rows)
        trained.score(folder / "new.csv")
        yield trained
