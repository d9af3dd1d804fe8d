"""Compare the accuracy of ClaimLens's default models with that of its strongest peers, as Markdown.

Every fourth row validates and the rest train. Nothing is set for any one table. Times are processor seconds.
The peers take several minutes a table, so their results are kept in the folder of generated tables.

Example: scripts/bench accuracy --real ~/tables --peers EBM
"""

import argparse
import json
import os
import resource
import statistics
import sys
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from bench import generated_table, names_from
from measures import Table
from report import markdown, verdict
from time_claimlens import SAME_ROWS, left_out, train

PEERS = ["LightGBM", "CatBoost", "EBM"]
MODELS = ["forest", "logistic", "boost", "scorecard", "blend"]
FALSE_ALARM, MISS = 200, 1200
# Public tables, by their usual file names. Left out are identifiers and what is known only afterwards.
REAL = [
    Table(
        "ausautobi8999",
        "ausautobi8999.csv",
        "AggClaim",
        ">100000",
        ["AccDate", "ReportDate", "FinDate", "FinMth", "OpTime"],
    ),
    Table("fraud_oracle", "fraud_oracle.csv", "FraudFound_P", "1", ["PolicyNumber"]),
    Table("datacar", "datacar.csv", "clm", "1", ["numclaims", "claimcst0"]),
    Table("bank", "bank.csv", "y", "yes", ["duration"]),
    Table("spambase", "spambase.tsv", "spam", "spam", ["rgroup"]),
    Table("car_insurance_claim", "car_insurance_claim.csv", "CLAIM_FLAG", "1", ["CLM_AMT", "ID", "BIRTH"]),
    Table("adult", "adult.test", "column_15", ">50K.", []),
]


@dataclass(frozen=True)
class Result:
    auc: float
    cost_per_claim: float
    seconds: float


@dataclass
class Row:
    table: Table
    results: dict[str, Result] = field(default_factory=dict)

    def best_peer(self) -> float:
        return max(self.results[peer].auc for peer in PEERS if peer in self.results)


def processor_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def our_results(program: Path, table: Table) -> dict[str, Result]:
    """The scorecard is timed in a run of its own, reading the file included."""
    options = [*SAME_ROWS, *left_out(table)]
    models = train(program, table, options).output["models"]
    results = {name: Result(models[name]["auc"], models[name]["cost_per_claim"], 0) for name in MODELS}
    before = processor_seconds_of_children()
    train(program, table, [*options, "--models=scorecard"])
    results["scorecard"] = replace(results["scorecard"], seconds=processor_seconds_of_children() - before)
    return results


def peer_result(peer: str, table: Table, folder: Path) -> Result:
    kept = folder / f"accuracy-{table.name}-{peer}.json"
    if not kept.exists():
        import accuracy_peers  # Slow to import, and not needed for results that were kept.

        kept.write_text(json.dumps(accuracy_peers.judge(peer, table, FALSE_ALARM, MISS)))
    return Result(*json.loads(kept.read_text()))


def targets_on_real_tables(rows: list[Row], peers: list[str]) -> list[list[str]]:
    targets = []
    if rows and peers:
        leads = [row.results["blend"].auc - row.best_peer() for row in rows]
        mean, least = statistics.fmean(leads), min(leads)
        targets.append(["Blend less the best peer, mean", f"{mean:+.4f}", f"0, {verdict(mean >= 0)}"])
        targets.append(["The same, at worst", f"{least:+.4f}", f"-0.006, {verdict(least >= -0.006)}"])
    if rows and "EBM" in peers:
        lead = statistics.fmean(row.results["scorecard"].auc - row.results["EBM"].auc for row in rows)
        ratio = min(row.results["EBM"].seconds / row.results["scorecard"].seconds for row in rows)
        targets.append(["Scorecard less EBM, mean", f"{lead:+.4f}", f"-0.003, {verdict(lead >= -0.003)}"])
        targets.append(["Times as fast as EBM, at worst", f"{ratio:.0f}", f"30, {verdict(ratio >= 30)}"])
    return targets


def accuracy_report(rows: list[Row], peers: list[str]) -> str:
    names = [*MODELS, *peers]
    timed = ["scorecard", *(["EBM"] if "EBM" in peers else [])]
    figures = [
        [
            row.table.name,
            *(f"{row.results[name].auc:.4f}" for name in names),
            *(f"{row.results[name].seconds:.2f}" for name in timed),
        ]
        for row in rows
    ]
    figures += [
        [
            f"{row.table.name}, cost a claim",
            *(f"{row.results[name].cost_per_claim:.1f}" for name in names),
            *("" for _ in timed),
        ]
        for row in rows
        if row.table.truth
    ]
    lines = markdown(["AUC", *names, *(f"{name}, seconds" for name in timed)], figures)
    if targets := targets_on_real_tables([row for row in rows if not row.table.truth], peers):
        lines += markdown(["On the real tables", "Measured", "Target"], targets)
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(
        "scripts/bench accuracy", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "--real",
        type=Path,
        default=os.environ.get("CLAIMLENS_REAL_DATA"),
        help="a folder with any of " + ", ".join(table.path for table in REAL),
    )
    parser.add_argument(
        "--peers", type=partial(names_from, PEERS), default=PEERS, help=",".join(PEERS) + " or none"
    )
    parser.add_argument("--only-real", action="store_true", help="leave out the 100,000 generated claims")
    parser.add_argument("--program", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--folder", type=Path, required=True, help="where tables and peers' results are kept")
    args = parser.parse_args()

    args.folder.mkdir(parents=True, exist_ok=True)
    found = [table for table in REAL if args.real and (args.real / table.path).is_file()]
    tables = [replace(table, path=str(args.real / table.path)) for table in found]
    if not args.only_real:
        tables.append(generated_table("100k", args.folder))
    rows = []
    for table in tables:
        print(f"Judging {table.name}.", file=sys.stderr, flush=True)
        theirs = {peer: peer_result(peer, table, args.folder) for peer in args.peers}
        rows.append(Row(table, our_results(args.program, table) | theirs))
    print(accuracy_report(rows, args.peers))


if __name__ == "__main__":
    main()
