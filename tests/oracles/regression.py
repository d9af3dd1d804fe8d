"""Write a synthetic table, and the regression fits that statsmodels finds for it.

    python tests/oracles/regression.py

The regression tests compare ClaimLens with regression_expected.csv.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm

HERE = Path(__file__).parent
ROWS = 300


def make_table() -> pd.DataFrame:
    rng = np.random.default_rng(7)
    age = rng.integers(18, 80, ROWS)
    amount = rng.lognormal(8, 0.7, ROWS).round()
    region = rng.choice(["North", "South", "West"], ROWS, p=[0.55, 0.3, 0.15])
    log_odds = np.column_stack(
        [np.zeros(ROWS), (age - 50) / 20 + (region == "South"), amount / 4000 - 1 - (region == "West")]
    )
    outcome = (log_odds + rng.gumbel(size=log_odds.shape)).argmax(axis=1)
    return pd.DataFrame({"age": age, "amount": amount, "region": region, "outcome": outcome})


def expected_rows(table: pd.DataFrame, classes: int) -> list[tuple[int, int, str, float, float, float]]:
    """With two classes, outcomes 1 and 2 are merged."""
    design = pd.get_dummies(table.drop(columns="outcome"), prefix_sep=": ", drop_first=True).astype(float)
    design.insert(0, "(Intercept)", 1.0)
    fit = sm.MNLogit(table["outcome"].clip(upper=classes - 1), design).fit(method="newton", tol=1e-12, disp=0)
    rows = [
        (
            classes,
            equation + 1,
            term,
            *(part.loc[term, equation] for part in (fit.params, fit.bse, fit.pvalues)),
        )
        for equation in range(classes - 1)
        for term in design
    ]
    return [*rows, (classes, 0, "log-likelihood", fit.llf, 0.0, fit.llr_pvalue)]


def main() -> None:
    table = make_table()
    table.to_csv(HERE / "regression_table.csv", index=False, float_format="%.12g")
    columns = ["classes", "outcome", "term", "estimate", "std_error", "p"]
    expected = pd.DataFrame(expected_rows(table, 2) + expected_rows(table, 3), columns=columns)
    expected.to_csv(HERE / "regression_expected.csv", index=False, float_format="%.12g")


if __name__ == "__main__":
    main()
