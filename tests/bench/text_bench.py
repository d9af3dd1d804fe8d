"""Compare ClaimLens's free text with scikit-learn's logistic regression on TF-IDF, and print a table.

The Wisconsin property fund's descriptions are used if CLAIMLENS_REAL_DATA names a folder that has them.
The synthetic descriptions are always used. Each program is given the text alone.
"""

import argparse
import csv
import json
import os
import random
import resource
import subprocess
import time
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

TEXT = "Description"
SYNTHETIC_ROWS = {"training": 75_000, "validation": 25_000}


@dataclass(frozen=True)
class TextCase:
    """A row is positive where its outcome is above `above`."""

    name: str
    training: Path
    validation: Path
    outcome: str
    above: float


def synthetic_case(folder: Path) -> TextCase:
    """Ten to thirty words each, from 20,000 under Zipf's law. Some of the commoner ones move the risk."""
    generator = random.Random(1)
    words = [
        "".join(generator.choices("abcdefghilmnoprstu", k=generator.randint(3, 9))) for _ in range(20_000)
    ]
    shares = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    risks = {word: generator.gauss(0, 1) for word in words[20:2000:5]}
    folder.mkdir(parents=True, exist_ok=True)
    for part, rows in SYNTHETIC_ROWS.items():
        with (folder / f"text_{part}.csv").open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow([TEXT, "review"])
            for _ in range(rows):
                text = generator.choices(words, cum_weights=shares, k=generator.randint(10, 30))
                odds = 0.15 * 3 ** sum(risks.get(word, 0) for word in text)
                writer.writerow([" ".join(text), int(generator.random() < odds / (1 + odds))])
    files = (folder / "text_training.csv", folder / "text_validation.csv")
    return TextCase("100,000 synthetic descriptions", *files, "review", 0.5)


def real_cases() -> list[TextCase]:
    folder = Path(os.environ.get("CLAIMLENS_REAL_DATA", ""))
    files = (folder / "lgpif_peril_training.csv", folder / "lgpif_peril_validation.csv")
    if not all(file.is_file() for file in files):
        return []
    return [
        TextCase("Vandalism", *files, "Vandalism", 0.5),
        TextCase("WaterW", *files, "WaterW", 0.5),
        TextCase("Loss above 10,000", *files, "Loss", 10_000),
    ]


def texts_and_labels(path: Path, case: TextCase) -> tuple[list[str], list[bool]]:
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row[TEXT] for row in rows], [float(row[case.outcome]) > case.above for row in rows]


def by_peer(case: TextCase) -> tuple[float, float]:
    """The AUC, and the processor seconds of one fit and its predictions."""
    texts, labels = texts_and_labels(case.training, case)
    new_texts, new_labels = texts_and_labels(case.validation, case)
    start = time.process_time()
    vectoriser = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    model = LogisticRegression(C=3, solver="liblinear").fit(vectoriser.fit_transform(texts), labels)
    scores = model.decision_function(vectoriser.transform(new_texts))
    return roc_auc_score(new_labels, scores), time.process_time() - start


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def by_claimlens(program: Path, case: TextCase) -> tuple[float, float]:
    """The regression's AUC, and the processor seconds of the whole command, with its checks and folds."""
    command = [str(program), "train", str(case.training), "--validation-file", str(case.validation), "--json"]
    command += ["--outcome", case.outcome, "--above", str(case.above)]
    command += ["--predictors", TEXT, "--models", "logistic"]
    start = seconds_of_children()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return json.loads(output)["models"]["logistic"]["auc"], seconds_of_children() - start


def text_report(program: Path, folder: Path) -> str:
    lines = [
        "| From the text alone | ClaimLens AUC | TF-IDF AUC | ClaimLens seconds | TF-IDF seconds |",
        "|---|---|---|---|---|",
    ]
    for case in [*real_cases(), synthetic_case(folder)]:
        auc, seconds = by_claimlens(program, case)
        peer_auc, peer_seconds = by_peer(case)
        lines.append(f"| {case.name} | {auc:.3f} | {peer_auc:.3f} | {seconds:.2f} | {peer_seconds:.2f} |")
    return "\n" + "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--folder", type=Path, required=True, help="where the synthetic files are written")
    arguments = parser.parse_args()
    print(text_report(arguments.program, arguments.folder))
