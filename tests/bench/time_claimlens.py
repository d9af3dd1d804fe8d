"""Time `claimlens train` and `claimlens score` on the peers' rows and settings."""

import csv
import json
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measures import (
    BOOST_LEAVES,
    BOOST_RATE,
    BOOST_TREES,
    LEAF,
    NEIGHBOURS,
    SCORING_MODEL_ROWS,
    TREES,
    Table,
    Timing,
)

WHO = "ClaimLens"
SAME_ROWS = ["--set", "split.method=cycle"]
# The peers neither tune, nor calibrate, nor pool rare levels, nor sample rows.
SAME_SETTINGS = [
    f"--set={setting}"
    for setting in (
        "calibration=off",
        "prepare.rare_below=0",
        f"tree.min_leaf={LEAF}",
        f"forest.trees={TREES}",
        f"forest.min_leaf={LEAF}",
        f"knn.k={NEIGHBOURS}",
        "knn.max_rows=1000000000",
        f"boost.trees={BOOST_TREES}",
        f"boost.leaves={BOOST_LEAVES}",
        f"boost.rate={BOOST_RATE}",
    )
]
# By default each boosted tree draws its rows and predictors, and the peers' trees do not.
NO_DRAWS = ["--set=boost.row_share=1", "--set=boost.predictor_share=1"]
# The peers' whole analysis has a counterpart of each of these.
FOUR_MODELS = "--models=tree,forest,knn,logistic"


@dataclass(frozen=True)
class Run:
    output: Any
    seconds: float
    peak_bytes: int


def run_command(command: list[str]) -> Run:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            raise SystemExit(f"ClaimLens failed on {command[2]}: {errors.read().decode()}")
        return Run(json.load(output), seconds, usage.ru_maxrss * 1024)


def train(program: Path, table: Table, options: list[str]) -> Run:
    above = table.amount_above()
    outcome = ["--above", above] if above else ["--positive", table.positive]
    command = [str(program), "train", table.path, "--json", "--outcome", table.outcome, *outcome, *options]
    return run_command(command)


def left_out(table: Table) -> list[str]:
    return [f"--exclude={name}" for name in table.left_out]


def forest_error(program: Path, table: Table) -> Timing:
    """The default forest, tuned and calibrated, against the true probabilities."""
    truth = [float(line) for line in Path(table.truth).read_text().split()[1:]]
    with tempfile.TemporaryDirectory() as folder:
        scores = Path(folder) / "scores.csv"
        run = train(program, table, [*SAME_ROWS, "--models=forest", f"--export-validation={scores}"])
        with scores.open(encoding="utf-8-sig", newline="") as file:
            errors = [
                abs(float(row["probability"]) - truth[int(row["row"]) - 1]) for row in csv.DictReader(file)
            ]
    return Timing("probabilities", WHO, run.seconds, error=statistics.fmean(errors))


def time_scoring(program: Path, table: Table) -> Timing:
    """The whole process. Its memory is also taken on a quarter of the file, to show whether it grows."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        project, model = str(folder / "study.claimlens"), str(folder / "boost.claimmodel")
        learned = table.head(SCORING_MODEL_ROWS, folder / "learned.csv")
        train(
            program,
            learned,
            [*SAME_ROWS, *SAME_SETTINGS, *left_out(table), "--models=boost", "--save", project],
        )
        subprocess.run([program, "export", project, "--out", model], check=True, stdout=subprocess.DEVNULL)
        quarter, whole = (
            run_command([str(program), "score", model, each.path, "--json", "--out", str(folder / out)])
            for each, out in (
                (table.head(table.rows() // 4, folder / "quarter.csv"), "a.csv"),
                (table, "b.csv"),
            )
        )
    note = f"done in {whole.peak_bytes / 1e6:,.0f} MB, and in {quarter.peak_bytes / 1e6:,.0f} MB for a quarter of the rows"
    return Timing("score", WHO, whole.seconds, peak_bytes=whole.peak_bytes, note=note)


def time_task(program: Path, table: Table, task: str) -> Timing:
    if task == "score":
        return time_scoring(program, table)
    if task == "probabilities":
        return forest_error(program, table)
    whole = {"analysis": [*SAME_ROWS, FOUR_MODELS], "everything": SAME_ROWS, "memory": []}
    if task in whole:
        run = train(program, table, left_out(table) + whole[task])
        auc = max(model["auc"] for model in run.output["models"].values()) if task == "everything" else None
        return Timing(task, WHO, run.seconds, auc=auc, peak_bytes=run.peak_bytes)
    if task == "load":
        run = train(program, table, ["--models=logistic", f"--predictors={table.predictors()[0]}"])
        return Timing(task, WHO, run.output["seconds"]["load"])
    predictors = [f"--predictors={name}" for name in table.predictors()]
    name, options = ("boost", NO_DRAWS) if task == "boost_undrawn" else (task, [])
    run = train(program, table, [*SAME_ROWS, *SAME_SETTINGS, *options, *predictors, f"--models={name}"])
    model = run.output["models"][name]
    return Timing(task, WHO, model["seconds"]["fit"], model["seconds"]["predict"], model["auc"])
