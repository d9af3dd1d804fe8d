#include "engine/study/runs.h"

#include "engine/study/run_changes.h"
#include "engine/study/training.h"

#include <algorithm>
#include <utility>

namespace claimlens {

bool Run::isUnfinished() const {
    return !results.isEmpty() && std::cmp_less(results.models.size(), modelNamesOf(*results.plan).size());
}

const Run* RunHistory::find(RunNumber number) const {
    const auto found = std::ranges::find(all, number, &Run::number);
    return found == all.end() ? nullptr : &*found;
}

Run* RunHistory::find(RunNumber number) {
    return const_cast<Run*>(std::as_const(*this).find(number));
}

std::vector<const Run*> RunHistory::listed() const {
    std::vector<const Run*> runs;
    for (const Run& run : all)
        if (!run.label.isDeleted)
            runs.insert(runs.begin(), &run);
    return runs;
}

RunNumber RunHistory::add(const StudyData& data, StudyResults results) {
    Run run{.number = all.empty() ? 1 : all.back().number + 1, .settings = results.plan->settings};
    run.results = std::move(results);
    const auto alike =
        std::ranges::find_if(all, [&](const Run& other) { return isSameReading(*other.data, data); });
    run.data = alike == all.end() ? std::make_shared<const StudyData>(data) : alike->data;
    run.label.name = inWords(changesOf(run, find(current == noRun ? previous : current)), {});
    all.push_back(std::move(run));
    return all.back().number;
}

void RunHistory::makeCurrent(RunNumber number) {
    if (number == current)
        return;
    if (current != noRun)
        previous = current;
    current = number;
    ticks.clear();
}

bool isSameReading(const StudyData& one, const StudyData& other) {
    return one.table.columns() == other.table.columns();
}

} // namespace claimlens
