#pragma once

#include "app/report/report_contents.h"
#include "engine/study/baselines.h"

namespace claimlens::report {

/// What the sections are written from, and the report so far.
struct Draft {
    const Study& study;
    const Comparison& comparison;
    ClaimData claimData;
    JobControl job;
    std::vector<Block> blocks{};
    int sectionCount = 0;

    const StudyPlan& plan() const { return comparison.plan(); }
    /// The model that the summary is about.
    std::size_t leadingModel() const { return study.defaultModel(comparison); }

    void addHeading(const QString& text);
    void addText(const QString& text, Paragraph::Style style = Paragraph::Style::Body);
    /// A wide table comes in parts, each with the first column. One with no rows is left out.
    void addTable(const FigureTable& table);
    /// Two to a row.
    void addCharts(const std::vector<Chart>& charts);
};

/// Terms, rules and notes name levels, and without pooling a level can be one claim's own value.
bool mayNameLevels(const Draft& draft);
/// Whether the settings have changed since training, or it did not finish.
QStringList caveatsOnModels(const Draft& draft);

// What to do. Only a study of two classes with costs, and enough claims to judge by, has these first two.
bool hasManagerPage(const Draft& draft);
void addManagerPage(Draft& draft, const SizeRanking* sizes, std::span<const SavingIntervals> savings);
void addChosenModel(Draft& draft);
void addBreakdowns(Draft& draft);

// What was found.
void addSummary(Draft& draft, std::span<const SavingIntervals> savings);
void addDecision(Draft& draft);
void addComparison(Draft& draft, const SizeRanking* sizes, std::span<const SavingIntervals> savings);
void addTestSet(Draft& draft);
void addNotes(Draft& draft);
void addReviewList(Draft& draft);

// How it was found.
void addData(Draft& draft);
void addModels(Draft& draft);
/// Of a model that is a table of points.
void addPoints(Draft& draft, const ModelResult& model);
void addRecord(Draft& draft);

} // namespace claimlens::report
