#include "app/figures/study_figures.h"

#include "app/study/open_study.h"

namespace claimlens {

FigureSubject figureSubjectOf(const OpenStudy& study, const ChartFocus& focus) {
    std::vector<ModelWithPlan> sources;
    for (const RunModel& source : study.overlay().sources) {
        const StudyResults& results = study.runs().find(source.run)->results;
        sources.push_back({results.plan, results.models[results.indexOf(source.model)]});
    }
    return {study.shownComparison(), sources, study.ledger(), focus};
}

} // namespace claimlens
