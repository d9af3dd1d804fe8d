#include "engine/present/disparity_words.h"

#include "engine/core/text.h"
#include "engine/present/metric_words.h"

namespace claimlens {
namespace {

QStringList ratioHeadings() {
    return {"Flag rate", "False-alarm rate", "Sensitivity", "Calibration"};
}

QString ratioText(const std::optional<Estimated>& ratio) {
    if (!ratio)
        return "too few to tell";
    return QString("%1 (%2–%3)")
        .arg(formatFixed(ratio->value, 2), formatFixed(ratio->interval.low, 2),
             formatFixed(ratio->interval.high, 2));
}

Figure rateRatioFigure(const Disparity& disparity, std::size_t group, std::size_t rate) {
    const auto rateIn = [&](std::size_t index) {
        return valueOf(comparedRates[rate], disparity.groups[index].assessment.confusion.counts());
    };
    const QString heading = ratioHeadings()[static_cast<qsizetype>(rate)];
    const QString own = formatRate(rateIn(group));
    if (group == disparity.reference)
        return {"1 (" + own + ')',
                heading + " of the largest group, which the others are set against: " + own};
    const std::optional<Estimated>& ratio = disparity.ratios[group].rates[rate];
    return {ratioText(ratio),
            QString("%1 here / in %2 = %3 / %4%5")
                .arg(heading, quoted(disparity.groups[disparity.reference].name), own,
                     formatRate(rateIn(disparity.reference)),
                     ratio ? " = " + ratioText(ratio) + ", with its 95% interval" : QString())};
}

Figure calibrationFigure(const GroupResult& group, const std::optional<Estimated>& ratio) {
    if (!group.expectedPositives)
        return {"undefined", "These scores are not probabilities."};
    const BinaryCounts counts = group.assessment.confusion.counts();
    return {ratioText(ratio),
            QString("Calibration = positives / the sum of their group's probabilities = %1 / %2")
                .arg(formatCount(counts.tp + counts.fn), formatFixed(*group.expectedPositives, 1))};
}

FigureRow disparityRow(const Disparity& disparity, std::size_t index) {
    const GroupResult& group = disparity.groups[index];
    FigureRow row{{{group.name}, {formatCount(group.assessment.confusion.total())}}};
    for (std::size_t rate = 0; rate < comparedRates.size(); ++rate)
        row.cells.push_back(rateRatioFigure(disparity, index, rate));
    row.cells.push_back(calibrationFigure(group, disparity.ratios[index].calibration));
    return row;
}

} // namespace

FigureTable disparityTable(const QString& column, const Disparity& disparity, const Wording& wording) {
    FigureTable table{"Ratios by " + column + ", with 95% intervals",
                      QStringList{column, wording.say("{Claims}")} + ratioHeadings()};
    for (std::size_t group = 0; group < disparity.groups.size(); ++group)
        table.rows.push_back(disparityRow(disparity, group));
    return table;
}

std::vector<RunDisparity> RunDisparity::of(const Comparison& shown, const Overlay& overlay,
                                           std::span<const std::size_t> models, const Grouping& grouping) {
    std::vector<RunDisparity> runs;
    for (const std::size_t model : models)
        if (const Standing& standing = shown.standings()[model]; standing.rule)
            runs.push_back({"run " + QString::number(overlay.sources[model].run), standing.model->series,
                            shown.savingOf(model), Disparity::of(breakDown(shown, model, grouping))});
    return runs;
}

FigureTable disparityTable(const QString& column, std::span<const RunDisparity> runs,
                           const Wording& wording) {
    FigureTable table = disparityTable(column, runs.empty() ? Disparity() : runs.front().disparity, wording);
    if (runs.size() < 2)
        return table;
    const std::size_t groupCount = std::exchange(table.rows, {}).size();
    for (std::size_t group = 0; group < groupCount; ++group) {
        for (const RunDisparity& run : runs) {
            FigureRow& row = table.rows.emplace_back(disparityRow(run.disparity, group));
            row.cells.front().text += ", " + run.label;
            row.series = run.series;
        }
    }
    return table;
}

QString describeRunSavings(std::span<const RunDisparity> runs, const Wording& wording) {
    QStringList savings;
    for (const RunDisparity& run : runs)
        savings << wording.money(run.saving) + " in " + run.label;
    return runs.size() < 2 ? QString() : wording.say("{Saving|Errors avoided}: %1.", listed(savings));
}

QString describeDisparity(const Disparity& disparity, const Wording& wording) {
    if (disparity.groups.size() < 2)
        return wording.say("These {claims} are all in one group.");
    if (disparity.ratioCount == 0)
        return wording.say("The groups have too few {claims} to tell.");
    QStringList clear;
    for (std::size_t group = 0; group < disparity.groups.size(); ++group) {
        const GroupRatios& ratios = disparity.ratios[group];
        for (std::size_t index = 0; index <= comparedRates.size(); ++index) {
            const auto& ratio = index < comparedRates.size() ? ratios.rates[index] : ratios.calibration;
            if (ratio && disparity.isBeyondChance(ratio))
                clear << QString("the %1 of %2 (%3)")
                             .arg(ratioHeadings()[static_cast<qsizetype>(index)].toLower(),
                                  quoted(disparity.groups[group].name), formatFixed(ratio->value, 2));
        }
    }
    constexpr qsizetype mostNamed = 3;
    return clear.isEmpty() ? "No group differs by more than chance could explain, though a real difference "
                             "may still exist."
                           : "These differ by more than chance: " + listed(clear, mostNamed) + '.';
}

QString explainDisparity(const Disparity& disparity, const Wording& wording) {
    return wording.say(
        "Each rate is divided by that of the largest group, %1, so 1 means no difference. In brackets are "
        "that group's own rates, and the others' 95% intervals. Calibration is the positive {claims} found "
        "over those expected: below 1, the group is scored too high. Outcomes are taken as recorded, with "
        "any bias in how they were found. This reports differences, and certifies nothing.",
        disparity.groups.empty() ? QString() : quoted(disparity.groups[disparity.reference].name));
}

QString describeStandIns(const QString& column, const StandIns& standIns) {
    constexpr qsizetype mostNamed = 3;
    QStringList names;
    for (const StandIn& each : standIns.others)
        names << each.predictor;
    const QString role = quoted(column) + (standIns.isPredictor ? " is a predictor" : " is not a predictor");
    if (names.isEmpty())
        return role + ", and no other predictor reveals its groups by itself.";
    return role + (standIns.isPredictor ? ", and " : ", but ") + listed(names, mostNamed) +
           " can stand in for it, by partly revealing its groups.";
}

FigureTable standInsTable(const QString& column, const StandIns& standIns) {
    FigureTable table{"Predictors that stand in for " + column,
                      {"Predictor", "How well it reveals the groups, 0 to 1"}};
    for (const StandIn& each : standIns.others)
        table.rows.push_back(
            {{{each.predictor},
              {formatFixed(each.strength, 2), "Cramér's V on the training rows, corrected for chance."}}});
    return table;
}

QString inWords(const CutBand& band, const Wording& /*wording*/) {
    const QString low = formatTyped(band.low, {.point = true});
    const QString high = formatTyped(band.high, {.point = true});
    if (std::isinf(band.low))
        return band.cutsAbove ? high + " or under" : "under " + high;
    if (std::isinf(band.high))
        return band.cutsAbove ? "over " + low : low + " or over";
    return band.cutsAbove ? "over " + low + " to " + high : low + " to under " + high;
}

QString inWords(const OnlyNumbersAreCut& fact, const Wording& wording) {
    return wording.say("Only a number can be cut into bands, and %1 is not one.", quoted(fact.column));
}

QString inWords(const UnreadableCuts& fact, const Wording& wording) {
    return wording.say("Give up to %1 numbers to cut at, such as 25; 65 or over 65, not %2.",
                       formatCount(mostGroupCuts), quoted(fact.text));
}

} // namespace claimlens
