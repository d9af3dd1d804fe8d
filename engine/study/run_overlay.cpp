#include "engine/study/run_overlay.h"

#include "engine/models/series.h"
#include "engine/study/judged_rows.h"

#include <algorithm>
#include <set>

namespace claimlens {
namespace {

/// The oldest first.
std::vector<const Run*> pairedRuns(const RunHistory& history) {
    std::vector<const Run*> runs = history.listed();
    std::erase_if(runs, [&](const Run* run) { return pairingOf(*run, history) != Pairing::Paired; });
    std::ranges::reverse(runs);
    return runs;
}

/// A model that a change did not touch comes out the same, and is no new try.
std::size_t distinctModelsIn(const std::vector<const Run*>& runs) {
    std::set<std::pair<QString, std::optional<double>>> seen;
    for (const Run* run : runs)
        for (const ModelResultPointer& model : run->results.models)
            seen.emplace(model->name, model->assessed.overallAuc());
    return seen.size();
}

/// The current run's models keep their usual colours.
std::vector<std::uint32_t> seriesFor(const Overlay& overlay, RunNumber current) {
    Rows order = allRows(overlay.sources.size());
    std::stable_partition(order.begin(), order.end(),
                          [&](RowIndex index) { return overlay.sources[index].run == current; });
    std::vector<std::uint32_t> usual;
    for (const RowIndex index : order)
        usual.push_back(overlay.results.models[index]->series);
    const std::vector<std::uint32_t> distinct = distinctSeries(usual);
    std::vector<std::uint32_t> series(order.size());
    for (std::size_t place = 0; place < order.size(); ++place)
        series[order[place]] = distinct[place];
    return series;
}

void tellApart(Overlay& overlay, const RunHistory& history) {
    const std::vector<std::uint32_t> series = seriesFor(overlay, history.current);
    for (std::size_t index = 0; index < series.size(); ++index) {
        const Run& run = *history.find(overlay.sources[index].run);
        const bool nameIsShared = std::ranges::any_of(overlay.sources, [&](const RunModel& other) {
            return other.run != run.number && history.find(other.run)->label.name == run.label.name;
        });
        const auto model = std::make_shared<ModelResult>(*overlay.results.models[index]);
        if (run.number != history.current)
            model->name += '@' + QString::number(run.number);
        model->title =
            inWords(ModelOfRun{model->title, run.number, nameIsShared ? QString() : run.label.name}, {});
        model->ownPlan = run.results.plan;
        model->series = series[index];
        overlay.results.models[index] = model;
    }
}

} // namespace

Pairing pairingOf(const Run& run, const RunHistory& history) {
    const Run* current = history.find(history.current);
    if (!current || run.settings.outcome != current->settings.outcome)
        return Pairing::OtherOutcome;
    if (run.results.isEmpty())
        return Pairing::ScoresDropped;
    const StudyPlan& one = *run.results.plan;
    const StudyPlan& other = *current->results.plan;
    return one.split.validation == other.split.validation && one.outcome.labels == other.outcome.labels &&
                   judgedOn(one) == judgedOn(other)
               ? Pairing::Paired
               : Pairing::OtherRows;
}

std::optional<std::size_t> Overlay::indexOf(const RunModel& model) const {
    const auto found = std::ranges::find(sources, model);
    return found == sources.end() ? std::nullopt : std::optional<std::size_t>(found - sources.begin());
}

Overlay overlayOf(const RunHistory& history, const QStringList& atFirst) {
    const Run* current = history.find(history.current);
    if (!current)
        return {};
    const std::vector<const Run*> paired = pairedRuns(history);
    Overlay overlay{{current->results.plan}};
    for (const Run* run : paired) {
        for (const ModelResultPointer& model : run->results.models) {
            if (const RunModel source{run->number, model->name};
                std::ranges::count(history.ticks, source) > 0) {
                overlay.results.models.push_back(model);
                overlay.sources.push_back(source);
            }
        }
    }
    if (overlay.sources.empty()) {
        overlay.results = current->results;
        std::erase_if(overlay.results.models, [&](const ModelResultPointer& model) {
            return !atFirst.isEmpty() && !atFirst.contains(model->name);
        });
        overlay.results.modelsTried = current->results.models.size();
        for (const ModelResultPointer& model : overlay.results.models)
            overlay.sources.push_back({current->number, model->name});
    } else if (std::ranges::all_of(overlay.sources,
                                   [&](const RunModel& each) { return each.run == current->number; })) {
        overlay.results.modelsTried = current->results.models.size();
    } else {
        overlay.results.modelsTried = distinctModelsIn(paired);
        tellApart(overlay, history);
    }
    return overlay;
}

std::vector<RunModel> inEveryRun(const QString& model, const RunHistory& history) {
    std::vector<RunModel> found;
    for (const Run* run : pairedRuns(history))
        if (std::ranges::count(run->results.models, model, &ModelResult::name) > 0)
            found.push_back({run->number, model});
    return found;
}

} // namespace claimlens
