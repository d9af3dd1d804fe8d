#include "app/report/sections.h"

#include "engine/core/version.h"

#include <QDate>
#include <QLocale>

namespace claimlens::report {

void Draft::addHeading(const QString& text) {
    job.throwIfCancelled();
    blocks.emplace_back(Heading{QString::number(++sectionCount) + "  " + text});
}

void Draft::addText(const QString& text, Paragraph::Style style) {
    if (!text.isEmpty())
        blocks.emplace_back(Paragraph{text, style});
}

void Draft::addTable(const FigureTable& table) {
    constexpr qsizetype mostBesideTheFirst = 7;
    const qsizetype others = table.header.size() - 1;
    const qsizetype parts = (others + mostBesideTheFirst - 1) / mostBesideTheFirst;
    for (qsizetype index = 0; index < parts && !table.rows.empty(); ++index) {
        const qsizetype from = 1 + others * index / parts;
        const qsizetype to = 1 + others * (index + 1) / parts;
        FigureTable part{index == 0 ? table.title : table.title + " (continued)",
                         table.header.first(1) + table.header.sliced(from, to - from)};
        for (FigureRow row : table.rows) {
            row.cells.resize(to);
            row.cells.erase(row.cells.begin() + 1, row.cells.begin() + from);
            part.rows.push_back(std::move(row));
        }
        blocks.emplace_back(std::move(part));
    }
}

void Draft::addCharts(const std::vector<Chart>& charts) {
    for (std::size_t index = 0; index < charts.size(); ++index) {
        if (index % 2 == 0)
            blocks.emplace_back(Charts());
        std::get<Charts>(blocks.back()).charts.push_back(charts[index]);
    }
}

Report composeReport(const Study& study, ClaimData claimData, const JobControl& job) {
    if (study.results.isEmpty())
        throw DataError("The study has no trained model, so there is nothing to report.");
    const Comparison comparison(study.results, study.decision);
    const auto sizes = SizeRanking::of(comparison);
    const std::vector<SavingIntervals> savings = bootstrapSavings(comparison, sizes.get(), job.part(0, 0.8));

    Draft draft{study, comparison, claimData, job.withoutProgress()};
    if (hasManagerPage(draft)) {
        addManagerPage(draft, sizes.get(), savings);
        addChosenModel(draft);
        addBreakdowns(draft);
        addNotes(draft);
        addTestSet(draft);
        draft.blocks.emplace_back(PageBreak{"Appendix"});
        addSummary(draft, savings);
        addDecision(draft);
        addComparison(draft, sizes.get(), savings);
    } else {
        addSummary(draft, savings);
        addNotes(draft);
        addDecision(draft);
        addComparison(draft, sizes.get(), savings);
        addBreakdowns(draft);
        addTestSet(draft);
    }
    addData(draft);
    addModels(draft);
    if (claimData == ClaimData::Included)
        addReviewList(draft);
    addRecord(draft);

    const QString date =
        QLocale(QLocale::English, QLocale::UnitedKingdom).toString(QDate::currentDate(), "d MMMM yyyy");
    return {comparison.wording().say(comparison.isBinary() && !comparison.wording().countsErrors
                                         ? "Which {claims} to {review}"
                                         : "Which class each {claim} is in"),
            QStringList{study.data.name(), comparison.plan().outcome.description, date}.join("  ·  "),
            "ClaimLens " + programVersion() + "  ·  " + study.data.name(), std::move(draft.blocks)};
}

} // namespace claimlens::report
