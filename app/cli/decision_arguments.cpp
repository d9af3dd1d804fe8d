#include "app/cli/decision_arguments.h"

#include "app/cli/wording_arguments.h"
#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "engine/present/decision_words.h"

#include <QRegularExpression>

namespace claimlens {
namespace {

/// What a backslash must come before, to stand for itself in a cell of --losses.
const QString markInMatrix = R"(([;|\\]))";

/// The parts keep their backslashes.
QStringList splitUnescaped(const QString& text, QChar separator) {
    QStringList parts{QString()};
    bool isEscaped = false;
    for (const QChar each : text) {
        if (each == separator && !isEscaped)
            parts << QString();
        else
            parts.last() += each;
        isEscaped = !isEscaped && each == '\\';
    }
    return parts;
}

LossMatrix matrixFrom(const QString& text, DecimalHabits habits) {
    static const QRegularExpression escaped(R"(\\)" + markInMatrix);
    const QChar betweenCells = splitUnescaped(text, '|').size() > 1 ? u'|' : u',';
    const QStringList rows = splitUnescaped(text, ';');
    const auto classCount = static_cast<std::size_t>(rows.size());
    if (classCount < 2 || classCount > maxClasses)
        throw UsageError(
            "--losses takes a row for each actual class, with ; between rows and | between cells.");
    LossMatrix losses(classCount);
    for (qsizetype actual = 0; actual < rows.size(); ++actual) {
        QStringList cells = splitUnescaped(rows[actual], betweenCells);
        if (cells.size() != rows.size())
            throw UsageError(
                QString("Row %1 of --losses has %2, and needs %3.")
                    .arg(formatCount(actual + 1), counted(cells.size(), "cell"), formatCount(classCount)));
        for (qsizetype decided = 0; decided < cells.size(); ++decided)
            losses.at(actual, decided) =
                Loss::parse(cells[decided].replace(escaped, R"(\1)"), "Each cell of --losses", habits);
    }
    return losses;
}

LossMatrix lossesFrom(const QCommandLineParser& parser, DecimalHabits habits) {
    static const QStringList cellOptions{"cost-tn", "cost-fp", "cost-fn", "cost-tp"};
    LossMatrix losses;
    const bool isFullMatrix = parser.isSet("cost-tp") || parser.isSet("cost-tn");
    for (int cell = 0; cell < 4; ++cell) {
        const QString& option = cellOptions[cell];
        if (!parser.isSet(option))
            continue;
        if (parser.isSet("losses"))
            throw UsageError("Give --losses or --" + option + ", not both.");
        Loss& loss = losses.at(cell / 2, cell % 2) = Loss::parse(parser.value(option), "--" + option, habits);
        if (!isFullMatrix)
            checkErrorCost(loss, "An error cost (--" + option + ')');
    }
    return parser.isSet("losses") ? matrixFrom(parser.value("losses"), habits) : losses;
}

RateTarget targetFrom(const QString& text) {
    for (const Metric metric : RateTarget::metrics)
        if (definitionOf(metric).key == text.section('=', 0, 0).trimmed().toLower())
            return {metric, RateTarget::parseRate(text.section('=', 1))};
    throw UsageError(QString("--target takes sensitivity, specificity or precision and a rate, such as "
                             "sensitivity=0.8, not %1.")
                         .arg(quoted(text)));
}

QString matrixText(const LossMatrix& losses) {
    static const QRegularExpression mark(markInMatrix);
    QStringList rows;
    for (std::size_t actual = 0; actual < losses.classCount(); ++actual) {
        QStringList cells;
        for (std::size_t decided = 0; decided < losses.classCount(); ++decided)
            cells << losses.at(actual, decided).text({}).replace(mark, R"(\\1)");
        rows << cells.join('|');
    }
    return rows.join(';');
}

QStringList twoClassCostArguments(const DecisionSettings& decision) {
    const LossMatrix losses = decision.lossesFor(2);
    QStringList arguments{"--cost-fp", losses.falseAlarm().text({}), "--cost-fn",
                          losses.missedClaim().text({})};
    // Only the full matrix takes profits.
    if (!losses.hasOnlyErrorCosts() || std::ranges::any_of(losses.cells(), [](const Loss& loss) {
            return loss.fixed < 0 || loss.share < 0;
        }))
        arguments << "--cost-tp" << losses.at(1, 1).text({}) << "--cost-tn" << losses.at(0, 0).text({});
    if (decision.capacity)
        arguments << "--capacity" << decision.capacity->text();
    if (!decision.sizeColumn.isEmpty())
        arguments << "--size-column" << decision.sizeColumn;
    return arguments;
}

QStringList thresholdArguments(const DecisionSettings& decision) {
    QStringList arguments;
    const double threshold = decision.handThreshold;
    if (decision.origin == ThresholdOrigin::Hand)
        arguments << "--threshold"
                  << (std::isinf(threshold) ? formatThreshold(threshold) : formatTyped(threshold));
    if (decision.origin == ThresholdOrigin::TrainingMinimum)
        arguments << "--threshold"
                  << "minimum";
    if (decision.origin == ThresholdOrigin::Target)
        arguments << "--target"
                  << definitionOf(decision.target.metric).key + '=' + formatExact(decision.target.atLeast);
    return arguments;
}

} // namespace

void addDecisionOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"cost-fp", "The cost of a false alarm (200). Any cost may vary by claim: \"50 + 40% of COLUMN\".",
         "COST"},
        {"cost-fn", "The cost of a missed claim (1200).", "COST"},
        {"cost-tp", "The cost of reviewing a positive claim (0). Negative is a profit.", "COST"},
        {"cost-tn", "The cost of passing a negative claim (0).", "COST"},
        {"losses",
         "The whole matrix, a row for each actual class: \"0|1|1; 2|0|1; 5|2|0\". In a column's name, put a "
         "backslash before ; or |.",
         "MATRIX"},
        {"capacity", "How many claims can be reviewed: a count, or a share such as 5%.", "N"},
        {"threshold", "A number, nothing, everything, or minimum for the least cost on training folds.", "X"},
        {"target", "Find the threshold on training folds, such as sensitivity=0.8.", "RATE=X"},
        {"size-column", "The column for the baseline \"largest claims first\".", "COLUMN"},
    });
    addWordingOptions(parser);
}

DecisionSettings decisionSettingsFrom(const QCommandLineParser& parser, DecimalHabits habits) {
    DecisionSettings settings{.losses = lossesFrom(parser, habits),
                              .sizeColumn = parser.value("size-column"),
                              .wording = wordingFrom(parser)};
    for (const char* option :
         {"cost-fp", "cost-fn", "cost-tp", "cost-tn", "losses", "capacity", "size-column"})
        if (settings.wording.countsErrors && parser.isSet(option))
            throw UsageError(QString("--preset textbook counts every mistake as one, so it takes no --%1. "
                                     "Leave out one of the two.")
                                 .arg(option));
    if (!settings.losses.varies())
        checkLosses(settings.losses);
    if (parser.isSet("capacity"))
        settings.capacity = Capacity::parse(parser.value("capacity"));
    if (parser.isSet("threshold") && parser.isSet("target"))
        throw UsageError("Give --threshold or --target, not both.");
    if (parser.isSet("target")) {
        settings.origin = ThresholdOrigin::Target;
        settings.target = targetFrom(parser.value("target"));
    } else if (parser.value("threshold").trimmed().toLower() == "minimum") {
        settings.origin = ThresholdOrigin::TrainingMinimum;
    } else if (parser.isSet("threshold")) {
        settings.origin = ThresholdOrigin::Hand;
        settings.handThreshold = parseThreshold(parser.value("threshold"), habits);
    }
    return settings;
}

QStringList decisionArguments(const DecisionSettings& settings, std::size_t classCount) {
    QStringList arguments = wordingArguments(settings.wording);
    if (!settings.wording.countsErrors)
        arguments << (classCount == 2 ? twoClassCostArguments(settings)
                                      : QStringList{"--losses", matrixText(settings.lossesFor(classCount))});
    if (classCount == 2)
        arguments << thresholdArguments(settings);
    return arguments;
}

void checkDecisionOptions(const QCommandLineParser& parser, const DecisionSettings& settings,
                          std::size_t classCount) {
    if (parser.isSet("losses") && settings.losses.classCount() != classCount)
        throw UsageError(
            QString("--losses needs a row for each of the outcome's %1 classes.").arg(classCount));
    for (const char* option :
         {"cost-fp", "cost-fn", "cost-tp", "cost-tn", "capacity", "threshold", "target", "size-column"})
        if (classCount > 2 && parser.isSet(option))
            throw UsageError(
                QString("--%1 is for two classes, and this outcome has %2. Give --positive, or --losses.")
                    .arg(option, formatCount(classCount)));
}

} // namespace claimlens
