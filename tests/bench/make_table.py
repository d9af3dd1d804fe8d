"""Write a synthetic table whose true probabilities are known.

    python make_table.py KIND ROWS OUT.csv

Claims have 13 numbers, 11 categories, some gaps and the outcome `review`, which is "yes" in about a tenth of
them. OUT.truth.csv holds each row's true probability.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

COLUMNS = {"wide": 500, "wider": 5000}
MANY_LEVELS = 5000


def make_claims(rows: int, seed: int) -> tuple[pd.DataFrame, np.ndarray]:
    rng = np.random.default_rng(seed)

    def category(prefix: str, levels: int, skew: float) -> tuple[np.ndarray, np.ndarray]:
        weights = 1.0 / np.arange(1, levels + 1) ** skew
        codes = rng.choice(levels, rows, p=weights / weights.sum())
        effects = np.random.default_rng(levels).normal(size=levels)
        return np.array([f"{prefix}_{i:02d}" for i in range(levels)])[codes], effects[codes]

    age = rng.normal(44, 14, rows).clip(18, 90).round()
    value = rng.lognormal(9.6, 0.6, rows).round(-1)
    table = {
        "driver_age": age,
        "vehicle_value": value,
        "reported_amount": (value * rng.beta(1.2, 5, rows)).round(2),
        "premium": (300 + 0.03 * value + rng.gamma(2, 90, rows)).round(2),
        "vehicle_age": rng.gamma(2.2, 3, rows).round(),
        "tenure_months": rng.exponential(60, rows).round(),
        "report_delay_days": rng.geometric(0.18, rows) - 1,
        "prior_claims": rng.poisson(0.5, rows),
        "witnesses": rng.poisson(0.8, rows),
        "hour": rng.integers(0, 24, rows),
        "credit_score": rng.normal(680, 70, rows).round(),
        "annual_km": rng.lognormal(9.4, 0.5, rows).round(),
        "deductible": rng.choice([250, 500, 1000, 2000], rows),
    }
    effect = {}
    for name, levels, skew in [
        ("region", 40, 0.7),
        ("make", 25, 0.9),
        ("occupation", 14, 0.5),
        ("body", 9, 0.8),
        ("incident", 6, 0.6),
        ("channel", 5, 0.6),
        ("cover", 4, 0.4),
        ("fuel", 3, 0.8),
        ("police_report", 2, 0.6),
        ("attorney", 2, 2.0),
        ("injury", 2, 1.6),
    ]:
        table[name], effect[name] = category(name, levels, skew)

    night = (table["hour"] < 5) | (table["hour"] > 21)
    lawyer, injured = table["attorney"] == "attorney_01", table["injury"] == "injury_01"
    logit = (
        -4.55
        + 3.2 * table["reported_amount"] / value
        + 0.9 * np.exp(-(age - 18) / 9)
        + 0.45 * table["prior_claims"]
        + 1.1 * (table["tenure_months"] < 6)
        + 0.3 * np.log1p(table["report_delay_days"])
        + 1.3 * (night & (table["witnesses"] == 0))
        + 1.6 * (lawyer & injured)
        - 0.004 * (table["credit_score"] - 680)
        + 0.4 * effect["region"]
        + 0.5 * effect["incident"]
        + 0.2 * effect["occupation"]
    )
    truth = 1 / (1 + np.exp(-logit))
    claims = pd.DataFrame(table)
    for name, share in [("credit_score", 0.12), ("annual_km", 0.05), ("occupation", 0.07)]:
        claims[name] = claims[name].mask(rng.random(rows) < share)
    claims["review"] = np.where(rng.random(rows) < truth, "yes", "no")
    return claims, truth


def vary(claims: pd.DataFrame, kind: str) -> pd.DataFrame:
    """The added columns are noise, so the true probabilities stay true."""
    rng = np.random.default_rng(2)
    outcome = claims.pop("review")
    if kind == "numeric":
        for name in claims.select_dtypes(exclude="number"):
            claims[name] = claims[name].astype("category").cat.codes
        claims = claims.fillna(claims.median())
    elif kind in COLUMNS:
        noise = rng.normal(size=(len(claims), COLUMNS[kind] - claims.shape[1])).round(3)
        claims = claims.join(pd.DataFrame(noise).add_prefix("measure_"))
    elif kind == "levels":
        claims["garage"] = [f"garage_{code % MANY_LEVELS}" for code in rng.permutation(len(claims))]
    return claims.join(outcome)


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """By Arrow, since pandas takes minutes over the largest tables."""
    unquoted = pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none")
    pyarrow.csv.write_csv(pa.Table.from_pandas(table, preserve_index=False), path, unquoted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["claims", "numeric", *COLUMNS, "levels"])
    parser.add_argument("rows", type=int)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    claims, truth = make_claims(args.rows, seed=1)
    write_csv(pd.DataFrame({"p": truth}), args.out.with_suffix(".truth.csv"))
    unfinished = args.out.with_suffix(".part")
    write_csv(vary(claims, args.kind), unfinished)
    unfinished.replace(args.out)


if __name__ == "__main__":
    main()
