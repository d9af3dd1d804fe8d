"""Time a filter, a formula, joins and a history count beside polars, on synthetic claims.

Both start from tables in memory, with categories already coded, and give the quickest of their runs.
"""

import argparse
import json
import math
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

CLAIMS_PER_POLICY = 5
KINDS = ["Theft", "Fire", "Glass", "Collision", "Flood"]


def make_tables(rows: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    random = np.random.default_rng(1)
    count = rows // CLAIMS_PER_POLICY
    reference = pl.format("P-{}", "policy").alias("reference")
    policies = pl.DataFrame(
        {
            "policy": 100_000 + random.permutation(count),
            "limit": random.integers(1, 100, count) * 1000.0,
            "term": random.integers(1, 40, count),
            "cover": random.choice(["full", "part", "basic"], count),
        }
    )
    claims = pl.DataFrame(
        {
            "policy": 100_000 + random.integers(0, count + count // 100, rows),
            "filed": pl.Series(random.integers(18_000, 20_000, rows), dtype=pl.Int32).cast(pl.Date),
            "amount": random.lognormal(7.5, 1, rows).round(2),
            "premium": random.uniform(200, 2000, rows).round(2),
            "age": random.integers(18, 90, rows),
            "kind": random.choice(KINDS, rows),
            "region": random.choice(["north", "south", "east", "west"], rows),
        }
    )
    return claims.with_columns(reference), policies.with_columns(reference)


def polars_tasks(claims: pl.DataFrame, policies: pl.DataFrame) -> dict[str, Callable[[], pl.Series]]:
    claims, policies = (
        table.with_columns(pl.col(pl.String).cast(pl.Categorical)).rechunk() for table in (claims, policies)
    )
    amount, kind = pl.col("amount"), pl.col("kind")
    ratio = pl.when(kind == "Theft").then(amount / pl.col("premium")).otherwise(0)
    earlier = pl.col("filed").rank("min").over("policy") - 1

    def join(key: str) -> pl.Series:
        wanted = policies.select(key, "limit", "term", "cover")
        return claims.join(wanted, on=key, how="left", maintain_order="left")["limit"]

    return {
        "filter": lambda: claims.filter((amount > 1000) & (kind != "Glass"))["amount"],
        "formula": lambda: claims.with_columns(made=ratio)["made"],
        "join on a number": lambda: join("policy"),
        "join on a text": lambda: join("reference"),
        "history count": lambda: claims.with_columns(made=earlier)["made"],
    }


def timed(task: Callable[[], pl.Series], repeats: int) -> dict[str, float]:
    seconds = processor_seconds = math.inf
    for _ in range(repeats):
        start, processor_start = time.perf_counter(), time.process_time()
        task()
        seconds = min(seconds, time.perf_counter() - start)
        processor_seconds = min(processor_seconds, time.process_time() - processor_start)
    return {"seconds": seconds, "processor_seconds": processor_seconds, "total": float(task().sum())}


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench-steps", description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--program", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--folder", type=Path, required=True, help="where the tables are written")
    args = parser.parse_args()

    claims, policies = make_tables(args.rows)
    args.folder.mkdir(parents=True, exist_ok=True)
    paths = [args.folder / "steps_claims.csv", args.folder / "steps_policies.csv"]
    claims.write_csv(paths[0])
    policies.write_csv(paths[1])
    ours = json.loads(subprocess.check_output([args.program, *paths, str(args.repeats)]))

    print(f"Milliseconds for {args.rows:,} rows, with processor time in brackets.\n")
    print(f"| Step | ClaimLens | polars {pl.__version__} |\n|---|---|---|")
    for name, task in polars_tasks(claims, policies).items():
        both = ours[name], timed(task, args.repeats)
        if not math.isclose(both[0]["total"], both[1]["total"]):
            raise SystemExit(f"The results of the {name} differ: {both}")
        cells = (f"{1000 * each['seconds']:.1f} ({1000 * each['processor_seconds']:.1f})" for each in both)
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
