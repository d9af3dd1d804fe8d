#include "app/cli/decision_arguments.h"

#include "app/cli/wording_arguments.h"
#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "engine/decide/business_costs.h"
#include "engine/present/decision_words.h"
#include "engine/study/breakdown.h"
#include "engine/study/study_volume.h"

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

const QStringList cellOptions{"cost-tn", "cost-fp", "cost-fn", "cost-tp"};
const QStringList businessOptions{"review-cost", "recovery"};
/// They mean something only where there is money and there are two classes.
const QStringList twoClassMoneyOptions =
    cellOptions + businessOptions + QStringList{"capacity", "size-column", "reviewer"};

LossMatrix businessLossesFrom(const QCommandLineParser& parser, DecimalHabits habits) {
    for (const QString& option : cellOptions + QStringList("losses"))
        if (parser.isSet(option))
            throw UsageError("--review-cost and --recovery state all the costs, so leave out --" + option +
                             '.');
    BusinessCosts costs{LossMatrix().falseAlarm(), LossMatrix().missedClaim()};
    if (parser.isSet("review-cost"))
        costs.review = Loss::parse(parser.value("review-cost"), "--review-cost", habits);
    checkErrorCost(costs.review, "--review-cost");
    if (parser.isSet("recovery"))
        costs.recovery =
            parseRecovery(parser.value("recovery"), "--recovery", parser.value("size-column"), habits);
    return costs.matrix();
}

/// As typed with a cost, or else as the file has it.
QString currencyFrom(const QCommandLineParser& parser, const LossMatrix& losses, const StudyData& data) {
    QStringList typed;
    for (const QString& option : cellOptions + businessOptions + QStringList("losses")) {
        QString text = parser.value(option);
        for (const Loss& loss : losses.cells())
            text.remove(loss.column);
        typed << currencyTypedIn(text, {});
    }
    typed.removeAll(QString());
    typed.removeDuplicates();
    if (typed.size() > 1)
        throw UsageError("The costs are in " + listed(typed) + ". Give them all in one currency.");
    const auto varying = std::ranges::find_if(losses.cells(), &Loss::varies);
    return typed.value(0, data.currency(varying == losses.cells().end() ? QString() : varying->column));
}

/// "sex", or with cuts, "age=over 65".
Grouping groupingFrom(const QString& text, const Table& table, DecimalHabits habits) {
    const qsizetype sign = table.find(text) ? -1 : text.indexOf('=');
    Grouping grouping =
        Grouping::parse(sign < 0 ? text : text.left(sign), sign < 0 ? QString() : text.mid(sign + 1), habits);
    grouping.column = columnOf(table, grouping).name();
    return grouping;
}

LossMatrix lossesFrom(const QCommandLineParser& parser, DecimalHabits habits) {
    if (parser.isSet("review-cost") || parser.isSet("recovery"))
        return businessLossesFrom(parser, habits);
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

QStringList cellArguments(const LossMatrix& losses) {
    const bool hasProfits = std::ranges::any_of(
        losses.cells(), [](const Loss& loss) { return loss.fixed < 0 || loss.share < 0; });
    if (const auto costs = BusinessCosts::of(losses); costs && !hasProfits && !losses.hasOnlyErrorCosts())
        return {"--review-cost", costs->review.text({}), "--recovery", costs->recovery.text({})};
    QStringList arguments{"--cost-fp", losses.falseAlarm().text({}), "--cost-fn",
                          losses.missedClaim().text({})};
    // Only the full matrix takes profits.
    if (!losses.hasOnlyErrorCosts() || hasProfits)
        arguments << "--cost-tp" << losses.at(1, 1).text({}) << "--cost-tn" << losses.at(0, 0).text({});
    return arguments;
}

QStringList twoClassCostArguments(const DecisionSettings& decision) {
    QStringList arguments = cellArguments(decision.lossesFor(2));
    if (decision.capacity)
        arguments << "--capacity" << decision.capacity->text().replace(" a ", "/");
    if (decision.reviewer != DecisionSettings().reviewer)
        arguments << "--reviewer" << decision.reviewer.text().replace(" a ", "/");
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
        {"cost-fp",
         "The cost of a false alarm. By default 200. Any cost may vary by claim: \"50 + 40% of COLUMN\".",
         "COST"},
        {"cost-fn", "The cost of a missed claim. By default 1200.", "COST"},
        {"cost-tp", "The cost of reviewing a positive claim. By default 0. Below zero it is a profit.",
         "COST"},
        {"cost-tn", "The cost of passing a negative claim. By default 0.", "COST"},
        {"losses",
         "The whole matrix, a row for each actual class: \"0|1|1; 2|0|1; 5|2|0\". In a column's name, put a "
         "backslash before ; or |.",
         "MATRIX"},
        {"review-cost", "In place of the costs above: what every review costs, whatever it finds.", "COST"},
        {"recovery", "With --review-cost: what catching a claim saves: \"70% of COLUMN\", or an amount.",
         "COST"},
        {"capacity", "How many claims can be reviewed: 40/week, a share such as 5%, or a count.", "N"},
        {"volume", "How many claims arrive: 500/week, or a date column to count them from.", "N/PERIOD"},
        {"reviewer", "How many claims one reviewer gets through. By default 20/week.", "N/PERIOD"},
        {"breakdown",
         "Compare the results for a column's groups, and find predictors that stand in for it. Cut a number "
         "with \"age=over "
         "65\" or \"age=25; 65\". Repeat it for several.",
         "COLUMN"},
        {"threshold",
         "In place of the threshold that the costs give: a number, nothing, everything, or minimum for the "
         "one that cost least in training.",
         "X"},
        {"target", "Use the threshold that reached a rate in training, such as sensitivity=0.8.", "RATE=X"},
        {"size-column", "The column for the baseline \"largest claims first\".", "COLUMN"},
    });
}

DecisionSettings decisionSettingsFrom(const QCommandLineParser& parser, const StudyData& data) {
    const DecimalHabits habits = data.decimalHabits();
    DecisionSettings settings{.losses = lossesFrom(parser, habits),
                              .sizeColumn = parser.value("size-column"),
                              .wording = wordingFrom(parser)};
    if (!parser.isSet("currency"))
        settings.wording.currency = currencyFrom(parser, settings.losses, data);
    for (const QString& option : twoClassMoneyOptions + QStringList{"losses", "volume"})
        if (settings.wording.countsErrors && parser.isSet(option))
            throw UsageError(QString("--preset textbook counts every mistake as one, so it takes no --%1. "
                                     "Leave out one of the two.")
                                 .arg(option));
    if (!settings.losses.varies())
        checkLosses(settings.losses);
    if (parser.isSet("capacity"))
        settings.capacity = Capacity::parse(parser.value("capacity"));
    if (parser.isSet("reviewer"))
        settings.reviewer = Pace::parse(parser.value("reviewer"), "--reviewer");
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

void addChoicesOfColumns(const QCommandLineParser& parser, const StudyPlan& plan, DecimalHabits habits,
                         DecisionSettings& settings) {
    setVolume(settings, parser.value("volume"), "--volume", plan);
    for (const QString& text : parser.values("breakdown")) {
        settings.keptBreakdowns = settings.breakdowns();
        settings.breakdown = groupingFrom(text, plan.table, habits);
    }
    if (const auto capacity = settings.lastingCapacity(); capacity && !volumeOf(plan, settings))
        throw UsageError(inWords(CapacityNeedsVolume{capacity->text()}, settings.wording) + " Use --volume.");
}

QStringList decisionArguments(const DecisionSettings& settings, std::size_t classCount) {
    QStringList arguments = wordingArguments(settings.wording);
    if (!settings.wording.countsErrors)
        arguments << (classCount == 2 ? twoClassCostArguments(settings)
                                      : QStringList{"--losses", matrixText(settings.lossesFor(classCount))});
    if (classCount == 2)
        arguments << thresholdArguments(settings);
    if (!settings.wording.countsErrors && (settings.volume || !settings.dateColumn.isEmpty()))
        arguments << "--volume"
                  << (settings.volume ? settings.volume->text().replace(" a ", "/") : settings.dateColumn);
    for (const Grouping& grouping : settings.breakdowns())
        arguments << "--breakdown"
                  << grouping.column + (grouping.cuts.empty() ? QString() : '=' + grouping.cutsText());
    return arguments;
}

void checkDecisionOptions(const QCommandLineParser& parser, const DecisionSettings& settings,
                          std::size_t classCount) {
    if (parser.isSet("losses") && settings.losses.classCount() != classCount)
        throw UsageError(
            QString("--losses needs a row for each of the outcome's %1 classes.").arg(classCount));
    for (const QString& option : twoClassMoneyOptions + QStringList{"threshold", "target"})
        if (classCount > 2 && parser.isSet(option))
            throw UsageError(
                QString("--%1 is for two classes, and this outcome has %2. Give --positive, or --losses.")
                    .arg(option, formatCount(classCount)));
}

} // namespace claimlens
