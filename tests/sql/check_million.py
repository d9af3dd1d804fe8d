"""Scores a million synthetic claims on two local Spark executors, by SQL and through a model file.

check_million.py PROGRAM    in a folder that it may fill
"""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from check_sql import local_spark
from spark_score import scored

ROWS = 1_000_000


def main() -> int:
    program = sys.argv[1]
    for line in (
        "sample --out study.csv",
        f"sample --rows {ROWS} --seed 2 --out new.csv",
        "train study.csv --outcome fraud_found --afterwards days_to_settle --models logistic,boost --save p.claimlens",
        "export p.claimlens --model logistic --out query.sql --dialect spark --table claims",
        "export p.claimlens --model boost --out boost.claimmodel",
        "score p.claimlens new.csv --model logistic --out logistic.csv",
        "score p.claimlens new.csv --model boost --out boost.csv",
    ):
        subprocess.run([program, *line.split()], check=True, capture_output=True)

    spark = local_spark("local-cluster[2,1,2048]")

    def read(name: str) -> Any:
        return spark.read.csv(str(Path(name).resolve()), header=True)

    read("new.csv").createOrReplaceTempView("claims")
    ways: dict[str, Callable[[], Any]] = {
        "logistic": lambda: spark.sql(Path("query.sql").read_text(encoding="utf-8")),
        "boost": lambda: scored(spark, "boost.claimmodel", str(Path("new.csv").resolve()), program),
    }
    failed = 0
    for model, run in ways.items():
        start = time.monotonic()
        expected = read(f"{model}.csv").selectExpr("claim_id", "double(probability) AS p", "decision AS d")
        pairs = run().select("claim_id", "probability", "decision").join(expected, "claim_id")
        agreeing = pairs.where("abs(double(probability) - p) <= 1e-9 AND decision = d").count()
        print(f"{model}: {agreeing:,} of {ROWS:,} agree, in {time.monotonic() - start:.0f} s with the check")
        failed += agreeing != ROWS
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
