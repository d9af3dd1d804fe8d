#include "engine/present/points_tables.h"

#include "engine/core/text.h"
#include "engine/explain/fitted_models.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

constexpr qsizetype mostLevelsInCell = 40;

/// In full, since a value is held against it.
QString cutText(double cut) {
    static const QLocale english(QLocale::English);
    return english.toString(cut, 'f', QLocale::FloatingPointShortest);
}

QStringList numberBandTexts(const FeatureBands& bands, std::optional<double> fill) {
    QStringList texts;
    for (std::size_t band = 0; band < bands.count(); ++band) {
        QStringList limits;
        if (band > 0)
            limits << "over " + cutText(bands.cuts[band - 1]);
        if (band < bands.cuts.size())
            limits << "up to " + cutText(bands.cuts[band]);
        if (fill && bands.bandOfNumber(*fill) == band)
            limits << "or blank";
        texts << limits.join(", ");
    }
    return texts;
}

QStringList levelBandTexts(const FeatureBands& bands, const Feature& feature,
                           const PreparedPredictor& predictor, qsizetype mostLevels) {
    constexpr qsizetype mostLevelsOfUsualBand = 6;
    std::vector<QStringList> levels(bands.count());
    for (qsizetype level = 0; level < feature.levels.size(); ++level)
        levels[bands.ofLevel[level]] << feature.levels[level];
    if (predictor.isCategory) {
        const bool blankHasNoName = std::ranges::any_of(
            predictor.levelOf, [&](const auto& entry) { return entry.second == predictor.missingLevel; });
        if (predictor.missingInTraining > 0 && blankHasNoName)
            levels[bands.ofLevel[predictor.missingLevel]] << "blank";
        if (QStringList& usual = levels[bands.ofLevel[predictor.unseenLevel]];
            usual.size() > mostLevelsOfUsualBand)
            usual = QStringList{"any other"};
    }
    QStringList texts;
    for (const QStringList& names : levels)
        texts << names.first(std::min(mostLevels, names.size())).join(", ") +
                     (names.size() > mostLevels ? " and " + formatCount(names.size() - mostLevels) + " more"
                                                : QString());
    return texts;
}

QString signedPoints(std::int32_t points) {
    return QString(points > 0 ? "+" : "") + QString::number(points);
}

std::size_t rowsOnLine(std::span<const std::uint32_t> classRows) {
    return std::accumulate(classRows.begin(), classRows.end(), std::size_t{0});
}

QString shareOnLine(std::span<const std::uint32_t> classRows, ClassIndex label) {
    const auto rows = static_cast<double>(rowsOnLine(classRows));
    return rows == 0 ? "undefined" : formatPercent(classRows[label] / rows);
}

Figure pointsFigure(std::int32_t points) {
    return {signedPoints(points), QString("Odds are multiplied by 2^(%1 / %2) = %3")
                                      .arg(points)
                                      .arg(pointsToDouble)
                                      .arg(formatNumber(std::exp(points * logOddsPerPoint)))};
}

FigureRow pointsRow(const QString& title, const Figure& condition, std::span<const std::int32_t> points) {
    FigureRow row{{{title}, condition}};
    for (const std::int32_t each : points)
        row.cells.push_back(pointsFigure(each));
    return row;
}

std::int32_t pointsFor(std::span<const std::int32_t> byOutput, ClassIndex label) {
    return byOutput[byOutput.size() == 1 ? 0 : label];
}

std::int32_t totalOfLines(const PointsTable& table, std::span<const std::size_t> lines, ClassIndex label) {
    std::int32_t total = pointsFor(table.start, label);
    for (std::size_t term = 0; term < lines.size(); ++term)
        total += pointsFor(table.pointsOf(table.terms[term], lines[term]), label);
    return total;
}

double probabilityOfTotal(const ModelResult& model, double total) {
    Scores raw = Scores::zeros(1, 2);
    pointsOf(model)->toProbabilities({&total, 1}, raw.row(0));
    return model.scorer.calibration.apply(model.scorer.withPriorCorrected(raw)).row(0)[1];
}

} // namespace

const PointsTable* pointsOf(const ModelResult& model) {
    return formOf<PointsTable>(model);
}

QString titleOfTerm(const PointsTerm& term, const Schema& schema) {
    QStringList names;
    for (const FeatureBands& side : term.sides)
        names << schema[side.feature].name;
    return names.join(" × ");
}

QStringList conditionsOf(const PointsTerm& term, const Preparation& preparation, qsizetype mostLevels) {
    const auto textsOfSide = [&](const FeatureBands& bands) {
        const Feature& feature = preparation.schema()[bands.feature];
        const PreparedPredictor& predictor = preparation.predictors()[feature.predictor];
        // A score made from words has a name of its own, and no fill value.
        const bool isFilled = predictor.missingInTraining > 0 && feature.name == predictor.name;
        return feature.isCategory()
                   ? levelBandTexts(bands, feature, predictor, mostLevels)
                   : numberBandTexts(bands, isFilled ? std::optional(predictor.fill) : std::nullopt);
    };
    if (!term.isPair())
        return textsOfSide(term.sides.front());
    const QStringList firsts = textsOfSide(term.sides.front());
    const QStringList seconds = textsOfSide(term.sides.back());
    QStringList crossed;
    for (const QString& first : firsts)
        for (const QString& second : seconds)
            crossed << first + " × " + second;
    return crossed;
}

QString describeLineRows(std::span<const std::uint32_t> classRows, ClassIndex label) {
    const std::size_t rows = rowsOnLine(classRows);
    return counted(rows, "row") + (rows > 0 ? ", " + shareOnLine(classRows, label) : QString());
}

FigureTable pointsFigures(const PointsTable& table, const StudyPlan& plan, const Wording& wording) {
    const bool isBinary = plan.outcome.isBinary();
    FigureTable figures{"Scorecard points", {"Predictor", "Value"}};
    figures.header += isBinary ? QStringList{"Points"} : plan.outcome.classNames;
    figures.header << (table.rowsAreEstimated ? "Training rows (about)" : "Training rows");
    if (isBinary)
        figures.header << "Share positive";

    const auto addRows = [&](FigureRow row, std::span<const std::uint32_t> classRows) {
        row.cells.push_back({formatCount(rowsOnLine(classRows))});
        if (isBinary)
            row.cells.push_back({shareOnLine(classRows, 1)});
        figures.rows.push_back(std::move(row));
    };
    std::vector<std::uint32_t> everyRow(table.classCount);
    for (const RowIndex row : plan.split.training)
        ++everyRow[plan.outcome.labels[row]];
    addRows(pointsRow("Start", {wording.say("every {claim}")}, table.start), everyRow);
    for (const PointsTerm& term : table.terms) {
        const QString title = titleOfTerm(term, plan.preparation.schema());
        const QStringList brief = conditionsOf(term, plan.preparation, mostLevelsInCell);
        const QStringList whole = conditionsOf(term, plan.preparation, std::numeric_limits<qsizetype>::max());
        for (qsizetype line = 0; line < brief.size(); ++line)
            addRows(pointsRow(title, {brief[line], whole[line]}, table.pointsOf(term, line)),
                    table.classRowsOf(term, line));
    }
    return figures;
}

FigureTable pointsEarned(const PointsTable& table, std::span<const std::size_t> lines, ClassIndex label,
                         const StudyPlan& plan, const Wording& wording) {
    constexpr qsizetype mostLevelsNamed = 3;
    const auto earned = [&](std::size_t term) {
        return pointsFor(table.pointsOf(table.terms[term], lines[term]), label);
    };
    Rows order = allRows(lines.size());
    std::ranges::stable_sort(order, {}, [&](RowIndex term) { return -std::abs(earned(term)); });

    FigureTable figures{"Points earned", {"Line of the scorecard", "Points"}};
    for (const RowIndex index : order) {
        const PointsTerm& term = table.terms[index];
        const auto line = [&](qsizetype mostLevels) {
            return titleOfTerm(term, plan.preparation.schema()) + ": " +
                   conditionsOf(term, plan.preparation, mostLevels)[static_cast<qsizetype>(lines[index])];
        };
        figures.rows.push_back(
            {{{line(mostLevelsNamed), line(mostLevelsInCell)}, pointsFigure(earned(index))}});
    }
    figures.rows.push_back(
        {{{wording.say("Start, for every {claim}")}, pointsFigure(pointsFor(table.start, label))}});
    return figures;
}

QString describeTotal(const PointsTable& table, std::span<const std::size_t> lines, ClassIndex label,
                      const Outcome& outcome) {
    const QString total = signedPoints(totalOfLines(table, lines, label));
    if (outcome.isBinary())
        return QString("The points add up to %1. Every %2 doubles the odds.").arg(total).arg(pointsToDouble);
    return QString("The points for %1 add up to %2. A lead of %3 makes a class twice as likely as another.")
        .arg(quoted(outcome.classNames[label]), total, QString::number(pointsToDouble));
}

FigureTable totalsFigures(const ModelResult& model) {
    constexpr int mostDoublings = 7;
    FigureTable figures{"From points to probability", {"Total", "Probability"}};
    if (pointsOf(model)->classCount > 2)
        return figures;
    const int usual = pointsOf(model)->start.front() / pointsToDouble;
    for (int doublings = usual - mostDoublings; doublings <= usual + mostDoublings; ++doublings) {
        const int total = doublings * pointsToDouble;
        figures.rows.push_back(
            {{{signedPoints(total)}, {formatPercent(probabilityOfTotal(model, total), 2)}}});
    }
    return figures;
}

QString describePoints(const ModelResult& model, const Wording& wording) {
    const bool isBinary = pointsOf(model)->classCount == 2;
    const bool isAdjusted =
        !model.scorer.calibration.isIdentity() ||
        std::ranges::any_of(model.scorer.priorFactors, [](double each) { return each != 1; });
    QString text =
        wording.say(isBinary ? "To score {a claim}, add up the start and the line that it meets for each "
                               "predictor. The raw score "
                               "is exactly 1 / (1 + 2^(−total / %1)), so %1 points double the odds."
                             : "To score {a claim}, add up the start and the line that it meets for each "
                               "predictor, class by class. "
                               "The raw scores are exactly in proportion to 2^(total / %1).",
                    QString::number(pointsToDouble));
    if (isAdjusted)
        text += isBinary ? " The table of totals gives the final probability."
                         : " Calibration then gives the final probabilities.";
    return text;
}

} // namespace claimlens
