"""Scores claims on Spark, by piping each partition through `claimlens score`.

spark-submit spark_score.py MODEL.claimmodel CLAIMS.csv FOLDER
"""

import itertools
import shlex
import sys
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession


def scored(spark: Any, model: str, claims: str, program: str = "claimlens") -> Any:
    """The claims with `probability` and `decision`. No cell may hold a line break."""
    lines = spark.sparkContext.textFile(claims)
    header = lines.first()
    parts = lines.filter(lambda line: line != header).mapPartitions(
        lambda rows: itertools.chain([header], rows)
    )
    command = shlex.join([program, "score", str(Path(model).resolve()), "-", "--out", "-"])
    # Spark drops each partition's own header line.
    return spark.read.csv(parts.pipe(command, checkCode=True), header=True, escape='"')


if __name__ == "__main__":
    scored(SparkSession.builder.getOrCreate(), sys.argv[1], sys.argv[2]).write.parquet(sys.argv[3])
