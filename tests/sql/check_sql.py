"""Runs exported SQL on real engines, and holds it to `claimlens score`.

check_sql.py PROGRAM ENGINE...    with the engines sqlite, postgres, duckdb and spark
"""

import datetime
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sql_cases import KINDS, POLICY_KINDS, Row, Trained, trained_cases

TABLE = 'new "claims"'
Table = tuple[str, dict[str, type], list[Row]]
Result = tuple[list[str], Sequence[Sequence[Any]]]


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def run_by_cursor(cursor: Any, mark: str, tables: list[Table], query: str) -> Result:
    types = {str: "TEXT", float: "DOUBLE PRECISION", datetime.date: "DATE"}
    for name, kinds, rows in tables:
        columns = ", ".join(f"{quoted(column)} {types[kind]}" for column, kind in kinds.items())
        cursor.execute(f"CREATE TEMPORARY TABLE {quoted(name)} ({columns})")
        cursor.executemany(
            f"INSERT INTO {quoted(name)} VALUES ({', '.join([mark] * len(kinds))})",
            [
                [str(cell) if isinstance(cell, datetime.date) else cell for cell in row.values()]
                for row in rows
            ],
        )
    cursor.execute(query)
    return [column[0] for column in cursor.description], cursor.fetchall()


def run_sqlite(tables: list[Table], query: str) -> Result:
    with closing(sqlite3.connect(":memory:")) as connection:
        return run_by_cursor(connection.cursor(), "?", tables, query)


def run_postgres(tables: list[Table], query: str) -> Result:
    import psycopg2

    # The usual PG... variables say where the server is.
    with closing(psycopg2.connect()) as connection:
        return run_by_cursor(connection.cursor(), "%s", tables, query)


def run_duckdb(tables: list[Table], query: str) -> Result:
    import duckdb

    with duckdb.connect() as connection:
        return run_by_cursor(connection, "?", tables, query)


def local_spark(master: str = "local[2]") -> Any:
    from pyspark.sql import SparkSession

    builder = SparkSession.builder.master(master).config("spark.ui.enabled", "false")
    for setting in ("spark.driver.host", "spark.driver.bindAddress"):
        builder = builder.config(setting, "127.0.0.1")
    spark = builder.getOrCreate()
    # It logs a page whenever a query is too long to compile, and then interprets it.
    spark.sparkContext.setLogLevel("OFF")
    return spark


def run_spark(tables: list[Table], query: str) -> Result:
    spark = local_spark()
    types = {str: "STRING", float: "DOUBLE", datetime.date: "DATE"}
    for name, kinds, rows in tables:
        schema = ", ".join(f"`{column.replace('`', '``')}` {types[kind]}" for column, kind in kinds.items())
        cells = [[float(cell) if isinstance(cell, int) else cell for cell in row.values()] for row in rows]
        spark.createDataFrame(cells, schema).createOrReplaceTempView(f"`{name}`")
    frame = spark.sql(query)
    return frame.columns, frame.collect()


ENGINES: dict[str, Callable[[list[Table], str], Result]] = {
    "sqlite": run_sqlite,
    "postgres": run_postgres,
    "duckdb": run_duckdb,
    "spark": run_spark,
}


def faults_of(trained: Trained, names: list[str], rows: Sequence[Sequence[Any]]) -> list[str]:
    if names != [*KINDS, "probability", "decision"]:
        return [f"the columns are {names}"]
    if sorted(row[0] for row in rows) != sorted(trained.expected):
        return [f"{len(rows)} rows came out for {len(trained.expected)}"]
    faults = []
    for row in rows:
        probability, decision = trained.expected[row[0]]
        is_close = (
            row[-2] is None
            if probability is None
            else row[-2] is not None and abs(row[-2] - probability) <= 1e-9
        )
        if not is_close or row[-1] != decision:
            faults.append(f"{tuple(row)} should end in {probability}, {decision}")
    return faults


def main() -> int:
    program, *engines = sys.argv[1:]
    passed = failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for trained in trained_cases(program, Path(folder)):
            tables = [(TABLE, KINDS, trained.rows), ("policies", POLICY_KINDS, trained.policies)]
            for engine in engines:
                faults = faults_of(trained, *ENGINES[engine](tables, trained.sql(engine, TABLE)))
                print(
                    f"{engine}, {trained.name}: {len(faults)} of {len(trained.rows)} differ",
                    *faults[:3],
                    sep="\n  ",
                )
                failed += bool(faults)
                passed += not faults
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
