"""Time ClaimLens beside its peers, on the same rows, settings and cores, and print Markdown tables.

Every fourth row validates and the rest train. Forests have 100 trees, leaves have 5 rows or more, KNN is
exact with k = 25, and the regression is unpenalised. Boosting has 300 trees of 16 leaves at a
rate of 0.05. Model timings leave out loading and encoding. The job `everything` is the whole default analysis
beside CatBoost's default fit. The job `score` reads a saved boosted model and the whole table, predicts, and
writes the table again with a probability and a decision.

Example: scripts/bench --tables 10k --csv policies.csv ClaimNb '>0' IDpol
Only boosting: scripts/bench --tables 100k,1m --jobs boost,boost_undrawn,everything,memory
Only scoring a file: scripts/bench --tables 1m --jobs score
How time grows: scripts/bench --tables 1m,10m --jobs load,forest --peers none
With AVX2 alone: scripts/bench --avx2 --tables 100k --jobs forest --peers oneDAL
Only free text: scripts/bench --tables none --jobs text
"""

import argparse
import json
import math
import os
import subprocess
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path

from measures import LEAF, TREES, Table, Timing, repeated
from report import ANALYSIS_TASKS, Results, report
from time_claimlens import time_task

HERE = Path(__file__).parent
GENERATED = {
    "10k": ("claims", 10_000),
    "100k": ("claims", 100_000),
    "1m": ("claims", 1_000_000),
    "numeric": ("numeric", 100_000),
    "wide": ("wide", 10_000),
    "levels": ("levels", 20_000),
    "10m": ("claims", 10_000_000),
    "wide5000": ("wider", 10_000),
}
# These show how our own time grows, and would take the peers hours.
ONLY_WHEN_NAMED = {"10m", "wide5000"}
JOBS = [
    "load",
    "tree",
    "forest",
    "knn",
    "logistic",
    "boost",
    "boost_undrawn",
    "score",
    "analysis",
    "everything",
    "memory",
    "probabilities",
    "text",
]
# By task and peer, the most cells (rows times predictors) that a default run gives it.
PEERS: dict[str, dict[str, float]] = {
    "load": {"polars": math.inf, "Arrow": math.inf, "pandas": 1e7},
    "plain_tree": {"scikit-learn": 1e7},
    "tree": {"rpart": 5e6},
    "forest": {"oneDAL": math.inf, "scikit-learn": 1e6, "LightGBM": 1e6, "ranger": 2.5e6},
    "knn": {"oneDAL": math.inf, "scikit-learn": 5e6},
    "logistic": {"oneDAL": math.inf, "scikit-learn": math.inf},
    "boost": {"LightGBM": math.inf, "XGBoost": math.inf},
    "score": {"polars+LightGBM": math.inf},
    "everything": {"CatBoost": 2.5e6},
}
PEER_NAMES = sorted({peer for peers in PEERS.values() for peer in peers})
R_PEERS = ("rpart", "ranger")
MOST_ROWS_SEARCHED = 800_000


def names_from(choices: list[str], text: str) -> list[str]:
    names = [] if text == "none" else text.split(",")
    if unknown := set(names) - set(choices):
        raise argparse.ArgumentTypeError(
            f"{', '.join(sorted(unknown))}: choose from {', '.join(choices)} or none"
        )
    return names


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "scripts/bench", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for option, choices in (("--tables", list(GENERATED)), ("--jobs", JOBS), ("--peers", PEER_NAMES)):
        listed = ",".join(choices)
        usual = [choice for choice in choices if choice not in ONLY_WHEN_NAMED]
        parser.add_argument(
            option, type=partial(names_from, choices), default=usual, help=f"{listed} or none"
        )
    parser.add_argument(
        "--csv",
        nargs="+",
        action="append",
        default=[],
        metavar="WORD",
        help="a plain CSV file, its outcome, the positive value or >N, and any columns to leave out",
    )
    parser.add_argument("--repeats", type=int, default=3, help="of each quick run, for the median")
    parser.add_argument("--in-full", action="store_true", help="skip nothing, however slow")
    parser.add_argument("--program", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--folder", type=Path, required=True, help="where generated tables are kept")
    args = parser.parse_args()
    for words in args.csv:
        if len(words) < 3 or not Path(words[0]).is_file():
            parser.error(
                f"--csv takes a file that exists, an outcome and a positive value, not {' '.join(words)}"
            )
    return args


def generated_table(name: str, folder: Path) -> Table:
    path = folder / f"{name}.csv"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        kind, rows = GENERATED[name]
        subprocess.run([sys.executable, HERE / "make_table.py", kind, str(rows), path], check=True)
    return Table(name, str(path), "review", "yes", [], str(path.with_suffix(".truth.csv")))


def timings_from(command: list[str]) -> list[Timing]:
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [Timing(**json.loads(line)) for line in output.splitlines() if line.startswith("{")]


def time_in_r(peer: str, table: Table) -> Timing:
    script = ["Rscript", str(HERE / "time_peers.R"), peer, str(TREES), str(LEAF)]
    return timings_from(
        [*script, table.path, table.truth or "-", table.outcome, table.positive, *table.left_out]
    )[0]


def peer_runs(jobs: list[str], peers: list[str]) -> list[tuple[str, str]]:
    tasks = set(jobs) | set(ANALYSIS_TASKS if "analysis" in jobs else [])
    if "boost_undrawn" in jobs:
        tasks.add("boost")
    runs = [(task, peer) for task in PEERS for peer in PEERS[task] if task in tasks]
    if "probabilities" in jobs and "forest" not in tasks:
        runs.append(("forest", "ranger"))
    return [(task, peer) for task, peer in runs if peer in peers]


def measure(table: Table, args: argparse.Namespace) -> Results:
    results = Results(table.name)
    rows = table.rows()
    cells = rows * len(table.predictors())
    too_slow = set()
    if not args.in_full:
        too_slow = {(task, peer) for task in PEERS for peer, limit in PEERS[task].items() if cells > limit}
        if table.name == "levels":
            too_slow.add(("logistic", "scikit-learn"))
        if rows > MOST_ROWS_SEARCHED:
            too_slow |= {("knn", who) for who in (*PEERS["knn"], "ClaimLens")}
            too_slow |= {(task, "ClaimLens") for task in ("analysis", "everything", "probabilities")}

    jobs = [job for job in args.jobs if job != "text" and (job != "probabilities" or table.truth)]
    runs = [(job, "ClaimLens") for job in jobs] + peer_runs(jobs, args.peers)
    results.skipped = [f"{who}'s {task}" for task, who in runs if (task, who) in too_slow]
    in_python = []
    for task, who in (run for run in runs if run not in too_slow):
        if who == "ClaimLens":
            repeats = 1 if task == "probabilities" else args.repeats
            results.timings.append(repeated(partial(time_task, args.program, table, task), repeats))
        elif who in R_PEERS:
            results.timings.append(repeated(partial(time_in_r, who, table), args.repeats))
        else:
            in_python.append(f"{task}:{who}")
    if in_python:
        script = [
            sys.executable,
            "-B",
            str(HERE / "time_peers.py"),
            json.dumps(asdict(table)),
            str(args.repeats),
        ]
        results.timings += timings_from([*script, *in_python, *(["--in-full"] if args.in_full else [])])
    return results


def main() -> None:
    args = parse_arguments()
    tables = [generated_table(name, args.folder) for name in args.tables]
    tables += [
        Table(Path(path).stem, path, outcome, positive, rest) for path, outcome, positive, *rest in args.csv
    ]
    results = []
    try:
        for table in tables:
            print(f"Timing {table.name}.", file=sys.stderr, flush=True)
            results.append(measure(table, args))
    finally:
        print(f"On {os.cpu_count()} cores.\n\n{report(results)}")
    if "text" in args.jobs:
        script = [sys.executable, "-B", str(HERE / "text_bench.py")]
        sys.stdout.flush()
        subprocess.run([*script, "--program", args.program, "--folder", args.folder], check=True)


if __name__ == "__main__":
    main()
