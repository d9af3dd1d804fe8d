"""The strongest peers, each on one thread, for accuracy.py."""

import time
from typing import Any

import lightgbm
import numpy as np
import pandas as pd
from catboost import CatBoostClassifier
from interpret.glassbox import ExplainableBoostingClassifier
from measures import Table
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold

LAYOUTS: dict[str, dict[str, Any]] = {
    "bank": {"sep": ";"},
    "spambase": {"sep": "\t"},
    "adult": {"skiprows": 1, "names": [f"column_{n}" for n in range(1, 16)], "skipinitialspace": True},
}
LIGHTGBM_SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.04,
    "feature_fraction": 0.6,
    "bagging_fraction": 0.8,
    "bagging_freq": 1,
    "lambda_l2": 5,
    "cat_smooth": 30,
    "early_stopping_round": 50,
    "num_threads": 1,
    "verbose": -1,
}


def number_or_category(column: Any) -> Any:
    if pd.api.types.is_numeric_dtype(column):
        return column
    if column.dropna().str.startswith(("$", "-$")).all():
        return pd.to_numeric(column.str.replace(r"[$, ]", "", regex=True))
    return column.fillna("missing").astype("category")


def predictors_and_outcome(table: Table) -> tuple[Any, Any]:
    frame = pd.read_csv(
        table.path, keep_default_na=False, na_values=["", "NA", "?"], **LAYOUTS.get(table.name, {})
    ).drop(columns=table.left_out)
    outcome = frame.pop(table.outcome)
    limit = table.amount_above()
    positive = outcome.astype(str) == table.positive if limit is None else outcome > float(limit)
    columns = {f"x{place}": number_or_category(frame[name]) for place, name in enumerate(frame)}
    return pd.DataFrame(columns), positive.to_numpy(int)


def lightgbm_scores(known: Any, outcome: Any, new: Any) -> Any:
    """The mean of five folds' models, at whichever of three sizes of tree has the least loss."""
    trials = [
        lightgbm.cv(
            {**LIGHTGBM_SETTINGS, "num_leaves": leaves},
            lightgbm.Dataset(known, outcome),
            num_boost_round=2000,
            folds=list(StratifiedKFold(5, shuffle=True, random_state=1).split(known, outcome)),
            return_cvbooster=True,
        )
        for leaves in (4, 12, 40)
    ]
    best: Any = min(trials, key=lambda trial: np.min(trial["valid binary_logloss-mean"]))["cvbooster"]
    return np.mean(best.predict(new, num_iteration=best.best_iteration), axis=0)


def scores_of(peer: str, known: Any, outcome: Any, new: Any) -> Any:
    if peer == "LightGBM":
        return lightgbm_scores(known, outcome, new)
    if peer == "EBM":
        model = ExplainableBoostingClassifier(outer_bags=4, n_jobs=1)
    else:
        categories = list(known.select_dtypes("category"))
        model = CatBoostClassifier(
            cat_features=categories, thread_count=1, verbose=0, allow_writing_files=False
        )
    return model.fit(known, outcome).predict_proba(new)[:, 1]


def judge(peer: str, table: Table, false_alarm: float, miss: float) -> tuple[float, float, float]:
    """The AUC, the cost a claim, and the processor seconds."""
    predictors, outcome = predictors_and_outcome(table)
    validates = np.arange(len(outcome)) % 4 == 3
    start = time.process_time()
    scores = scores_of(peer, predictors[~validates], outcome[~validates], predictors[validates])
    seconds = time.process_time() - start
    actual = outcome[validates]
    flagged = scores >= false_alarm / (false_alarm + miss)
    costs = np.where(flagged, false_alarm * (1 - actual), miss * actual)
    return float(roc_auc_score(actual, scores)), float(costs.mean()), seconds
