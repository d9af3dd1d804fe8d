#include "app/cli/step_arguments.h"

#include "app/cli/accept_changes.h"
#include "app/cli/import_arguments.h"
#include "app/cli/option_values.h"
#include "engine/present/step_words.h"
#include "engine/shape/apply_steps.h"
#include "engine/shape/formula/expression.h"
#include "engine/shape/formula/writing.h"
#include "engine/shape/join.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens {
namespace {

struct GivenOption {
    QString name;
    QString value;
};

/// An option that begins a step, and those after it that describe the step.
struct GivenStep {
    GivenOption option;
    std::vector<GivenOption> details{};
};

QStringList summaryWords() {
    const auto names = savedNames(JoinSummary{});
    return {names.begin(), names.end()};
}

/// Where the steps that an option begins go, unless they are to stay as typed. None for other options.
std::optional<int> usualPlaceOf(const QString& option) {
    static const std::map<QString, int> places{{"append", 0},  {"drop-copies", 1}, {"join", 2}, {"derive", 3},
                                               {"replace", 3}, {"where", 4},       {"drop", 4}};
    const auto found = places.find(option);
    return found == places.end() ? std::nullopt : std::optional(found->second);
}

std::vector<GivenStep> stepsAsGiven(const QCommandLineParser& parser) {
    static const std::map<QString, QStringList> ownersOf{
        {"on", {"join"}},      {"summarise", {"join"}},           {"take", {"join"}},
        {"take-as", {"join"}}, {"read-with", {"join", "append"}}, {"ignoring", {"drop-copies"}}};
    std::vector<GivenStep> steps;
    std::map<QString, qsizetype> seen;
    for (const QString& name : parser.optionNames()) {
        const auto owners = ownersOf.find(name);
        if (!usualPlaceOf(name) && owners == ownersOf.end())
            continue;
        const GivenOption option{name, parser.values(name).value(seen[name]++)};
        if (usualPlaceOf(name)) {
            steps.push_back({option});
            continue;
        }
        const auto owner = std::find_if(steps.rbegin(), steps.rend(), [&](const GivenStep& step) {
            return owners->second.contains(step.option.name);
        });
        if (owner == steps.rend())
            throw UsageError(QString("--%1 belongs after a --%2.").arg(name, owners->second.front()));
        owner->details.push_back(option);
    }
    if (!parser.isSet("steps-as-typed"))
        std::ranges::stable_sort(steps, {},
                                 [](const GivenStep& step) { return usualPlaceOf(step.option.name); });
    return steps;
}

QStringList detailsNamed(const GivenStep& step, const QString& name) {
    QStringList values;
    for (const GivenOption& detail : step.details)
        if (detail.name == name)
            values << detail.value;
    return values;
}

ImportOptions readingOptionsOf(const GivenStep& step) {
    QStringList arguments{"claimlens"};
    for (const QString& value : detailsNamed(step, "read-with"))
        arguments << "--" + value;
    QCommandLineParser parser;
    addImportOptions(parser);
    if (!parser.parse(arguments))
        throw UsageError("--read-with takes an option for reading, such as sheet=Policies. " +
                         parser.errorText());
    return importOptionsFrom(parser);
}

/// A name in square brackets may hold commas and equals signs.
constexpr auto namePattern = R"(\s*(\[(?:[^\]]|\]\])*\]|[^=%1]+?)\s*)";

QString withoutBrackets(const QString& name) {
    return name.startsWith('[') && name.endsWith(']') ? name.mid(1, name.size() - 2).replace("]]", "]")
                                                      : name;
}

QString bracketedIfNeeded(const QString& name) {
    static const QRegularExpression plain(R"(\A[^\s\[=,]([^=,]*[^\s=,])?\z)");
    return name.contains(plain) ? name : formulaName(name);
}

FormulaStep formulaStepFrom(const GivenOption& option) {
    static const QRegularExpression start('^' + QString(namePattern).arg("") + '=');
    const QRegularExpressionMatch match = start.match(option.value);
    if (!match.hasMatch())
        throw UsageError(QString("--%1 takes NAME=FORMULA, not %2.").arg(option.name, quoted(option.value)));
    return {withoutBrackets(match.captured(1)), option.value.mid(match.capturedEnd()),
            option.name == "replace"};
}

std::vector<JoinKey> keysFrom(const QString& text) {
    static const QRegularExpression key(
        QString(R"(\G%1(?:=%1)?(?:,|\z))").arg(QString(namePattern).arg(',')));
    std::vector<JoinKey> keys;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : key.globalMatch(text)) {
        keys.push_back({withoutBrackets(match.captured(1)),
                        withoutBrackets(match.captured(match.hasCaptured(2) ? 2 : 1))});
        end = match.capturedEnd();
    }
    if (keys.empty() || end < text.size())
        throw UsageError(QString("--on takes columns such as A,B or A=ITS_A, not %1.").arg(quoted(text)));
    return keys;
}

JoinStep joinStepFrom(const GivenStep& given) {
    JoinStep step{StepFile::read(given.option.value, readingOptionsOf(given))};
    for (const auto& [name, value] : given.details) {
        if (name == "on") {
            std::ranges::copy(keysFrom(value), std::back_inserter(step.keys));
        } else if (name == "take") {
            step.columns.push_back({value});
        } else if (name == "take-as") {
            if (step.columns.empty())
                throw UsageError("--take-as belongs after a --take.");
            step.columns.back().name = value;
        } else if (name == "summarise") {
            const auto summary = chosenWord<JoinSummary>(name, value, summaryWords());
            (step.columns.empty() ? step.summary : step.columns.back().summary) = summary;
            step.summary = step.summary.value_or(summary);
        }
    }
    return step;
}

Step stepFrom(const GivenStep& given, const QCommandLineParser& parser, const StudyData& data) {
    const auto& [name, value] = given.option;
    if (name == "append")
        return {AppendStep{data.readToAppend(value, readingOptionsOf(given), {}, onChangesFrom(parser))}};
    if (name == "drop-copies")
        return {DropCopiesStep{detailsNamed(given, "ignoring")}};
    if (name == "join")
        return {joinStepFrom(given)};
    if (name == "derive" || name == "replace")
        return {formulaStepFrom(given.option)};
    return {FilterStep{value, name == "drop"}};
}

/// With the option that mends it, where there is one.
QString withWayToMend(const StepProblem& problem) {
    QString words = inWords(problem, {});
    if (problem.cause.as<RepeatedKey>())
        words += " --summarise takes " + summaryWords().join(", ") + '.';
    if (const auto* fault = problem.cause.as<FormulaFault>();
        fault && fault->kind == FormulaFault::Kind::SelfReference)
        words += " --replace does that.";
    return words;
}

QStringList fileArguments(const QString& option, const StepFile& file) {
    QStringList arguments{option, file.path};
    const QStringList reading = importArguments(file.options);
    const QStringList switches{"--keep-rows", "--drop-totals"};
    for (qsizetype index = 0; index < reading.size(); ++index) {
        QString word = reading[index].mid(2);
        if (!switches.contains(reading[index]))
            word += '=' + reading[++index];
        arguments << "--read-with" << word;
    }
    return arguments;
}

QStringList joinArguments(const JoinStep& step) {
    QStringList keys;
    for (const auto& [here, there] : step.keys)
        keys << bracketedIfNeeded(here) + (here == there ? QString() : '=' + bracketedIfNeeded(there));
    QStringList arguments = fileArguments("--join", step.file) << "--on" << keys.join(',');
    const auto addSummary = [&](std::optional<JoinSummary> summary) {
        if (summary)
            arguments << "--summarise" << summaryWords()[static_cast<qsizetype>(*summary)];
    };
    addSummary(step.summary);
    for (const JoinedColumn& column : step.columns) {
        arguments << "--take" << column.there;
        if (!column.name.isEmpty())
            arguments << "--take-as" << column.name;
        addSummary(column.summary);
    }
    return arguments;
}

QStringList argumentsOfStep(const Step& step) {
    if (const std::optional<FormulaStep> formula = step.asFormula())
        return {formula->replaces ? "--replace" : "--derive",
                bracketedIfNeeded(formula->name) + '=' + formula->formula};
    if (const auto* filter = step.as<FilterStep>())
        return {filter->drops ? "--drop" : "--where", filter->condition};
    if (const auto* joining = step.as<JoinStep>())
        return joinArguments(*joining);
    if (const auto* appending = step.as<AppendStep>())
        return fileArguments("--append", appending->file);
    QStringList arguments{"--drop-copies"};
    for (const QString& name : step.as<DropCopiesStep>()->ignored)
        arguments << "--ignoring" << name;
    return arguments;
}

} // namespace

void addStepOptions(QCommandLineParser& parser) {
    parser.addOptions({
        {"append", "Add the rows of a file with the same columns.", "FILE"},
        {"drop-copies", "Keep only the first of rows that are alike."},
        {"ignoring", "After --drop-copies: a column in which copies may differ.", "COLUMN"},
        {"join", "Add the columns of another table.", "FILE"},
        {"on",
         "After --join: its keys, as A,B, or as A=OTHER where the other table names one differently. By "
         "default the likeliest.",
         "KEYS"},
        {"summarise",
         "After --join or --take: where a key repeats, take the first, last, sum, mean, min or max.", "HOW"},
        {"take", "After --join: a column to bring. By default all.", "COLUMN"},
        {"take-as", "After --take: its new name.", "NAME"},
        {"read-with", "After --join or --append: an option for reading that file, such as sheet=Policies.",
         "OPTION"},
        {"derive", "Make a column by a formula, as in a spreadsheet.", "NAME=FORMULA"},
        {"replace", "Replace a column by a formula, which may read its old values.", "NAME=FORMULA"},
        {"where", "Keep the rows where a condition is true.", "FORMULA"},
        {"drop", "Drop the rows where a condition is true.", "FORMULA"},
        {"steps-as-typed", "Apply the steps in the order given. Otherwise appends and copies come first, "
                           "then joins, formulas and filters."},
    });
}

QStringList stepPathsFrom(const QCommandLineParser& parser) {
    return parser.values("join") + parser.values("append");
}

Table applyStepOptions(const QCommandLineParser& parser, const StudyData& data, StudySettings& settings,
                       const Console& console) {
    Steps& steps = settings.steps;
    for (const GivenStep& given : stepsAsGiven(parser)) {
        Step step;
        try {
            step = stepFrom(given, parser, data);
        } catch (const DataError& error) {
            throw DataError(withWayToAccept(error, {}));
        }
        if (const StepFile* file = step.file())
            printFindings(file->contents->report, console.err);
        if (auto* joining = std::get_if<JoinStep>(&step.action); joining && joining->keys.empty())
            joining->keys =
                suggestKeys(draftSteps(data.table, steps, settings.types).table, joining->file.table());
        steps.push_back(std::move(step));
    }
    if (steps.empty())
        return data.table;
    const auto [table, shaping] = draftSteps(data.table, steps, settings.types);
    if (shaping.problem)
        throw DataError(withWayToMend(*shaping.problem));
    for (const QString& sentence : describeSteps(steps, shaping, {}))
        console.err << sentence << Qt::endl;
    return table;
}

QStringList stepArguments(const Steps& steps) {
    QStringList arguments;
    std::vector<std::optional<int>> places;
    for (const Step& step : steps) {
        if (!step.isOn)
            continue;
        const QStringList own = argumentsOfStep(step);
        places.push_back(usualPlaceOf(own.front().mid(2)));
        arguments += own;
    }
    if (!std::ranges::is_sorted(places))
        arguments.prepend("--steps-as-typed");
    return arguments;
}

} // namespace claimlens
