"""Turn timings into Markdown."""

from collections.abc import Callable
from dataclasses import dataclass, field

from measures import Timing
from time_claimlens import WHO

MOST_BYTES = 1.2e9
USUAL_TARGET = 2


@dataclass(frozen=True)
class Job:
    title: str
    task: str
    seconds: Callable[[Timing], float]
    # By table: how many times as fast as the fastest peer ClaimLens should be, where that is not twice.
    targets: dict[str, float] = field(default_factory=dict)


def fit(timing: Timing) -> float:
    return timing.fit


def fit_and_predict(timing: Timing) -> float:
    return timing.fit + timing.predict


JOBS = [
    Job("CSV load", "load", fit),
    Job("Tree, 10-fold pruning", "tree", fit, {"100k": 15, "wide": 15}),
    Job("Forest fit", "forest", fit, {"100k": 10}),
    Job("Forest prediction", "forest", lambda timing: timing.predict),
    Job("Exact KNN", "knn", fit_and_predict, {"100k": 6}),
    Job("Logistic fit", "logistic", fit, {"100k": 3, "1m": 3}),
    Job("Boosting fit", "boost", fit, {"100k": 2.5, "1m": 2.5}),
    Job("Boosting fit, every row and predictor in each tree", "boost_undrawn", fit),
    Job("Boosting prediction", "boost", lambda timing: timing.predict, {"100k": 3, "1m": 3}),
    Job("Scoring a file by boosting", "score", fit),
    Job("Analysis with four models", "analysis", fit),
    Job("Whole default analysis", "everything", fit, {"100k": 10}),
]
# The peers' whole analysis is the sum of the fastest at each of these.
ANALYSIS_TASKS = ["load", "plain_tree", "forest", "knn", "logistic"]


@dataclass
class Results:
    """Of one table."""

    name: str
    timings: list[Timing] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def ours(self, task: str) -> Timing | None:
        return next((each for each in self.timings if each.task == task and each.who == WHO), None)

    def peers(self, task: str) -> list[Timing]:
        if task == "analysis":
            parts = [[fit_and_predict(each) for each in self.peers(part)] for part in ANALYSIS_TASKS]
            return [Timing(task, "fastest, summed", sum(map(min, parts)))] if all(parts) else []
        theirs = task.removesuffix("_undrawn")
        return [each for each in self.timings if each.task == theirs and each.who != WHO]


def markdown(header: list[str], rows: list[list[str]]) -> list[str]:
    lines = [header, ["---"] * len(header), *rows]
    return ["| " + " | ".join(line) + " |" for line in lines] + [""] if rows else []


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"


def auc_text(timing: Timing) -> str:
    return "" if timing.auc is None else f"{timing.auc:.4f}"


def speed_row(results: Results, job: Job, ours: Timing) -> list[str]:
    row = [results.name, job.title, f"{job.seconds(ours):.4f}"]
    peers = sorted(results.peers(job.task), key=job.seconds)
    if not peers:
        return [*row, "none ran", "", "", "", auc_text(ours), "", ""]
    peer = peers[0]
    target = job.targets.get(results.name, USUAL_TARGET)
    ratio = job.seconds(peer) / job.seconds(ours)
    others = ", ".join(f"{each.who} {job.seconds(each):.3f}" for each in peers if each is not peer)
    row += [peer.who, f"{job.seconds(peer):.4f}", f"{ratio:.2f}x", f"{target:g}x, {verdict(ratio >= target)}"]
    return [*row, auc_text(ours), auc_text(peer), others]


def report(all_results: list[Results]) -> str:
    speeds, memory, errors, notes = [], [], [], []
    for results in all_results:
        speeds += [speed_row(results, job, ours) for job in JOBS if (ours := results.ours(job.task))]
        if run := results.ours("memory"):
            judged = f"{MOST_BYTES / 1e6:,.0f}, {verdict(run.peak_bytes <= MOST_BYTES)}"
            target = judged if results.name == "1m" else ""
            memory.append([results.name, f"{run.fit:.2f}", f"{run.peak_bytes / 1e6:,.0f}", target])
        if (forest := results.ours("probabilities")) and forest.error is not None:
            rangers = [each.error for each in results.peers("forest") if each.error is not None]
            theirs = [f"{rangers[0]:.4f}", verdict(forest.error < rangers[0])] if rangers else ["not run", ""]
            errors.append([results.name, f"{forest.error:.4f}", *theirs])
        notes += [
            f"- {results.name}: {each.who}'s {each.task} is {each.note}."
            for each in results.timings
            if each.note
        ]
        if results.skipped:
            notes.append(f"- {results.name}: skipped as too slow at this size: {', '.join(results.skipped)}.")
    header = [
        "Table",
        "Job",
        f"{WHO}, s",
        "Peer",
        "Peer, s",
        "Ratio",
        "Target",
        "AUC",
        "Peer's AUC",
        "Others, s",
    ]
    return "\n".join(
        markdown(header, speeds)
        + markdown(["Table", "Default analysis on the default split, s", "Peak memory, MB", "Target"], memory)
        + markdown(["Table", "Default forest's mean absolute error", "ranger's", "Lower"], errors)
        + notes
    )
