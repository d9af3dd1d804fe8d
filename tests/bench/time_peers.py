"""Time the Python peers on one table, each on all cores, and print a Timing a line as JSON.

    python time_peers.py TABLE_AS_JSON REPEATS TASK:PEER... [--in-full]

Model timings leave out loading and encoding.
"""

import argparse
import json
import math
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import asdict
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import catboost
import lightgbm
import numpy as np
import pandas as pd
import polars
import pyarrow.csv
import xgboost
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
    repeated,
)
from sklearn import ensemble, linear_model, neighbors, tree
from sklearn.metrics import roc_auc_score
from sklearnex import ensemble as fast_ensemble
from sklearnex import linear_model as fast_linear
from sklearnex import neighbors as fast_neighbors

# Beyond this many multiplications, a search is timed on some of the rows and scaled up.
MOST_SEARCH_WORK = 5e11

READERS: dict[str, Callable[[str], Any]] = {
    "polars": partial(polars.read_csv, infer_schema_length=10_000, ignore_errors=True),
    "Arrow": pyarrow.csv.read_csv,
    "pandas": pd.read_csv,
}


class Encoded:
    """A table as the peers need it."""

    def __init__(self, table: Table) -> None:
        frame = pd.read_csv(table.path)
        outcome = frame[table.outcome]
        above = table.positive.startswith(">")
        is_positive = outcome > float(table.positive[1:]) if above else outcome.astype(str) == table.positive
        self.labels = is_positive.to_numpy(np.int32)
        self.trains = np.arange(len(frame)) % 4 != 3
        frame = frame[table.predictors()]
        numbers = frame.select_dtypes("number")
        self.numbers = numbers.loc[:, numbers[self.trains].std() > 0].fillna(numbers[self.trains].median())
        self.numbers_with_gaps = numbers
        self.texts = frame.select_dtypes(exclude="number").fillna("missing").astype("category")

    def split(self, parts: list[Any]) -> tuple[np.ndarray, np.ndarray]:
        matrix = pd.concat(parts, axis=1).to_numpy(np.float32)
        return np.ascontiguousarray(matrix[self.trains]), np.ascontiguousarray(matrix[~self.trains])

    @cached_property
    def codes(self) -> tuple[np.ndarray, np.ndarray]:
        return self.split([self.numbers, *(self.texts[name].cat.codes for name in self.texts)])

    @cached_property
    def frames(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """For the boosters, which take gaps and categories as they are."""
        frame = pd.concat([self.numbers_with_gaps, self.texts], axis=1)
        frame.columns = pd.Index(f"f{index}" for index in range(frame.shape[1]))
        return frame[self.trains], frame[~self.trains]

    def rows_for(self, task: str) -> tuple[Any, Any]:
        if task in ("boost", "everything"):
            return self.frames
        return self.dummies if task in ("knn", "logistic") else self.codes

    @cached_property
    def dummies(self) -> tuple[np.ndarray, np.ndarray]:
        training = self.numbers[self.trains]
        scaled = (self.numbers - training.mean()) / training.std()
        return self.split(
            [scaled, *(pd.get_dummies(self.texts[name], drop_first=True) for name in self.texts)]
        )


def make_model(task: str, peer: str, training: Any) -> Any:
    columns = training.shape[1]
    boost = {"n_estimators": BOOST_TREES, "learning_rate": BOOST_RATE, "n_jobs": -1}
    forest = {"n_estimators": TREES, "min_samples_leaf": LEAF, "n_jobs": -1, "random_state": 1}
    search = {"n_neighbors": NEIGHBOURS, "algorithm": "brute", "n_jobs": -1}
    makers: dict[str, Callable[[], Any]] = {
        "plain_tree:scikit-learn": lambda: tree.DecisionTreeClassifier(min_samples_leaf=LEAF, random_state=1),
        "forest:scikit-learn": lambda: ensemble.RandomForestClassifier(**forest),
        "forest:oneDAL": lambda: fast_ensemble.RandomForestClassifier(**forest),
        "forest:LightGBM": lambda: lightgbm.LGBMClassifier(
            boosting_type="rf",
            n_estimators=TREES,
            num_leaves=4096,
            min_child_samples=LEAF,
            subsample=0.632,
            subsample_freq=1,
            feature_fraction_bynode=columns**-0.5,
            verbose=-1,
        ),
        "knn:scikit-learn": lambda: neighbors.KNeighborsClassifier(**search),
        "knn:oneDAL": lambda: fast_neighbors.KNeighborsClassifier(**search),
        "logistic:scikit-learn": lambda: linear_model.LogisticRegression(C=np.inf, solver="newton-cholesky"),
        "logistic:oneDAL": lambda: fast_linear.LogisticRegression(C=1e12, max_iter=500),
        "boost:LightGBM": lambda: lightgbm.LGBMClassifier(**boost, num_leaves=BOOST_LEAVES, verbose=-1),
        "boost:XGBoost": lambda: xgboost.XGBClassifier(
            **boost, max_leaves=BOOST_LEAVES, max_depth=0, grow_policy="lossguide", enable_categorical=True
        ),
        "everything:CatBoost": lambda: catboost.CatBoostClassifier(
            cat_features=list(training.select_dtypes("category")), verbose=0, allow_writing_files=False
        ),
    }
    return makers[f"{task}:{peer}"]()


def time_load(peer: str, path: str) -> Timing:
    start = time.perf_counter()
    READERS[peer](path)
    return Timing("load", peer, time.perf_counter() - start)


def time_scoring(table: Table, repeats: int) -> Timing:
    """Polars reads and writes, and LightGBM predicts. Starting Python and loading the model are left out."""
    with tempfile.TemporaryDirectory() as folder:
        data = Encoded(table.head(SCORING_MODEL_ROWS, Path(folder) / "learned.csv"))
        training = data.frames[0]
        model = make_model("boost", "LightGBM", training).fit(training, data.labels[data.trains]).booster_
        features = [polars.col(name).cast(polars.Float64) for name in data.numbers_with_gaps]
        for name, column in data.texts.items():
            levels = polars.Enum([str(level) for level in column.cat.categories])
            texts = polars.col(name).cast(polars.String).fill_null("missing")
            features.append(texts.cast(levels, strict=False).to_physical().cast(polars.Float64))

        def score() -> Timing:
            start = time.perf_counter()
            claims = READERS["polars"](table.path)
            probability = polars.Series(model.predict(claims.select(features).to_numpy(order="c")))
            decision = polars.when(probability > 0.5).then(polars.lit("review")).otherwise(polars.lit("pass"))
            claims.with_columns(probability=probability, decision=decision).write_csv(
                Path(folder) / "scored.csv"
            )
            return Timing("score", "polars+LightGBM", time.perf_counter() - start)

        return repeated(score, repeats)


def time_model(task: str, peer: str, data: Encoded, in_full: bool) -> Timing:
    training, validation = data.rows_for(task)
    rows = len(validation)
    if task == "knn" and not in_full:
        rows = min(rows, math.ceil(MOST_SEARCH_WORK / training.size))
    model, labels = make_model(task, peer, training), data.labels[data.trains]
    start = time.perf_counter()
    model.fit(training, labels)
    fitted = time.perf_counter()
    scores = model.predict_proba(validation[:rows])[:, 1]
    predict = (time.perf_counter() - fitted) * len(validation) / rows
    if rows < len(validation):
        note = f"scaled up from {rows:,} of the {len(validation):,} validation rows"
        return Timing(task, peer, fitted - start, predict, note=note)
    return Timing(task, peer, fitted - start, predict, roc_auc_score(data.labels[~data.trains], scores))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table")
    parser.add_argument("repeats", type=int)
    parser.add_argument("runs", nargs="+")
    parser.add_argument("--in-full", action="store_true")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    table = Table(**json.loads(args.table))
    data = None
    for task, peer in (run.split(":") for run in args.runs):
        if task == "load":
            timing = repeated(partial(time_load, peer, table.path), args.repeats)
        elif task == "score":
            timing = time_scoring(table, args.repeats)
        else:
            data = data or Encoded(table)
            timing = repeated(partial(time_model, task, peer, data, args.in_full), args.repeats)
        print(json.dumps(asdict(timing)), flush=True)


if __name__ == "__main__":
    main()
