#include "engine/table/read/findings.h"

#include "engine/core/text.h"
#include "engine/table/read/cells/cell_text.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace claimlens::reading {
namespace {

using Kind = ImportNote::Kind;

/// "a and b" or, if they are only the first of `total`, "a, b and 7 more".
QString firstOf(const QStringList& items, std::size_t total) {
    const auto shown = static_cast<std::size_t>(items.size());
    return total > shown ? items.join(", ") + " and " + formatCount(total - shown) + " more"
                         : listed(items, items.size());
}

QString placeWord(const Layout& layout) {
    return layout.isSheet ? "row" : "line";
}

QString linesOf(const LineTally& tally, const Layout& layout) {
    QStringList numbers;
    for (const LineNumber line : tally.lines)
        numbers << QString::number(line);
    return placeWord(layout) + (tally.count == 1 ? " " : "s ") + firstOf(numbers, tally.count);
}

QString exampleOf(const Example& example, const Layout& layout) {
    return QString("%1 on %2 %3")
        .arg(quoted(cellText(example.text)), placeWord(layout), QString::number(example.line));
}

void reportRows(ImportReport& report, const RowNotes& rows, const Layout& layout) {
    const auto add = [&](Kind kind, const LineTally& tally, const char* noun, const char* pattern,
                         const QString& ending = {}) {
        if (tally.count > 0)
            report.findings.push_back(
                {kind,
                 tally.lines.front(),
                 {},
                 QString(pattern).arg(counted(tally.count, noun), linesOf(tally, layout)) + ending});
    };
    add(Kind::RowsSetAside, rows.setAside, "row",
        "Set aside %1 of titles, totals, notes or further names: %2.",
        rows.setAsideTexts.empty() ? QString()
                                   : " The first is " + quoted(rows.setAsideTexts.front().text) + '.');
    add(Kind::ShortRows, rows.tooShort, "row", "Found %1 with too few cells: %2.",
        QString(" The cells left out, up to column %1, were read as missing.").arg(layout.leastCells));
    add(Kind::RowsInsideCell, rows.swallowing, "quoted cell",
        "Found %1 with what look like whole rows inside: %2. A quote may have been left open.");
    add(Kind::BlankRows, rows.blank, "blank row", "Skipped %1: %2.");
}

void reportNames(ImportReport& report, const Survey& survey) {
    const Layout& layout = survey.layout;
    const std::vector<std::size_t> inUse = survey.columnsInUse();
    if (inUse.size() < layout.width())
        report.findings.push_back({Kind::EmptyColumn,
                                   0,
                                   {},
                                   QString("Left out %1 with no name and no values.")
                                       .arg(counted(layout.width() - inUse.size(), "column"))});
    if (layout.headerLine == noHeader) {
        report.findings.push_back(
            {Kind::NoHeader,
             0,
             {},
             "The file has no row of names, so its columns are column_1, column_2 and so on."});
        return;
    }
    for (const std::size_t column : inUse) {
        const QString& name = layout.names[static_cast<qsizetype>(column)];
        const QString written = layout.isUnnamed(column) ? QString() : cellText(layout.headerCells[column]);
        if (levelKey(written) != levelKey(name))
            report.findings.push_back(
                {Kind::ColumnRenamed, layout.headerLine, name,
                 QString("Column %1 %2, and is now %3.")
                     .arg(QString::number(column + 1), written.isEmpty() ? "has no name" : "repeats a name",
                          quoted(name))});
    }
}

class ColumnReporter {
public:
    ColumnReporter(ImportReport& report, QString name) : report_(report), name_(std::move(name)) {}

    void add(Kind kind, LineNumber line, const QString& clause) const {
        report_.findings.push_back({kind, line, name_, "In column " + quoted(name_) + ", " + clause});
    }

    void addMarkers(const Evidence& evidence, const ColumnPlan& plan) const {
        QStringList missing;
        for (const auto& [text, count] : evidence.markers) {
            const MarkerCount marker{cellText(text), count, plan.isMissing(text)};
            report_.markers[name_].push_back(marker);
            if (marker.readAsMissing)
                missing << QString("%1 (%2)").arg(quoted(marker.text), counted(count, "cell"));
            else if (!plan.chosenMarkers)
                add(Kind::MissingMarkers, 0,
                    quoted(marker.text) + " is a level like the others, and not missing.");
        }
        if (!missing.isEmpty())
            add(Kind::MissingMarkers, 0,
                listed(missing) + (missing.size() == 1 ? " means" : " mean") + " missing.");
    }

    void addWhyText(const Evidence& evidence, const Layout& layout) const {
        if (2 * evidence.words >= evidence.present() || 2 * evidence.measures.total() >= evidence.present())
            return;
        if (evidence.codes > 0)
            add(Kind::KeptAsText, evidence.firstCode.line,
                "codes such as " + exampleOf(evidence.firstCode, layout) +
                    " keep all their digits, as categories.");
        else if (evidence.words > 0)
            add(Kind::KeptAsText, evidence.firstWord.line,
                QString("most cells are numbers or dates, but not %1, such as %2, so it is a category.")
                    .arg(formatCount(evidence.words), exampleOf(evidence.firstWord, layout)));
        else
            add(Kind::KeptAsText, 0,
                "numbers or dates are written in ways that conflict, so it is a category of their texts.");
    }

    void addConventions(const SettledColumn& settled, const Evidence& evidence, const Layout& layout) const {
        const ColumnPlan& plan = settled.plan;
        const bool isDate = plan.type == ColumnType::Date;
        // A decimal point among commas that separate is what everyone expects.
        const bool isObvious = settled.doubt && !isDate && plan.mark == DecimalMark::Point &&
                               settled.doubt->text.find(',') == std::string::npos;
        if (settled.doubt && !isObvious)
            add(Kind::Convention, settled.doubt->line,
                QString("%1 was read as %2.")
                    .arg(exampleOf(*settled.doubt, layout),
                         settled.question(name_)
                             .readings[isDate ? static_cast<int>(plan.order) : static_cast<int>(plan.mark)]));
        if (isDate) {
            if (evidence.shortYears > 0)
                add(Kind::Convention, 0, "years of two digits were read as 1930 to 2029.");
            if (report_.dateOrder != plan.order &&
                evidence.dates.oneWayOnly[static_cast<int>(plan.order)] > 0)
                add(Kind::Convention, 0,
                    "day and month are in the other order than in the rest of the file.");
            return;
        }
        if (report_.decimalMark != plan.mark && evidence.numbers.oneWayOnly[static_cast<int>(plan.mark)] > 0)
            add(Kind::Convention, 0, "the decimal mark differs from that of the rest of the file.");
        if (plan.unit == "%")
            add(Kind::Convention, 0, "percentages were read as fractions, so that 50% is 0.5.");
        else if (!plan.unit.empty())
            add(Kind::Convention, 0,
                "the unit " + quoted(cellText(plan.unit)) + " was left off the numbers.");
        QStringList currencies;
        for (const std::string& currency : evidence.currencies)
            currencies << cellText(currency);
        if (currencies.size() > 1)
            add(Kind::MixedCurrencies, 0,
                "amounts are in " + listed(currencies) + ", and none was converted.");
    }

private:
    ImportReport& report_;
    QString name_;
};

/// Pairs such as "Yes" and "Yes.", which are kept apart since a sign may matter.
QStringList levelsApartByAStop(const QStringList& levels) {
    constexpr qsizetype mostLevels = 1000;
    QStringList pairs;
    for (qsizetype index = 0; levels.size() <= mostLevels && index < levels.size(); ++index)
        if (levels[index].endsWith('.') && levels.contains(levels[index].chopped(1), Qt::CaseInsensitive))
            pairs << quoted(levels[index]) + " beside " + quoted(levels[index].chopped(1));
    return pairs;
}

bool looksLikeDaysAsNumbers(const Column& column) {
    static const QRegularExpression dateWord("(^|[^A-Za-z])(date|DATE)($|[^A-Za-z])|Date($|[^a-z])");
    return column.type() == ColumnType::Number && column.name().contains(dateWord) &&
           std::ranges::all_of(column.numbers(), [](double number) {
               return std::isnan(number) || (number >= 3000 && !std::isnan(dateFromNumber(number)));
           });
}

} // namespace

ImportReport reportSurvey(const RowSource& source, const Survey& survey) {
    ImportReport report = source.format();
    report.headerLine = survey.layout.headerLine;
    report.decimalMark = survey.settlement.decimalMark;
    report.dateOrder = survey.settlement.dateOrder;
    report.setAside = survey.rows.setAsideTexts;
    reportRows(report, survey.rows, survey.layout);
    reportNames(report, survey);
    return report;
}

void reportColumn(ImportReport& report, const Survey& survey, std::size_t column, const Strays& strays) {
    const ColumnReporter reporter(report, survey.layout.names[static_cast<qsizetype>(column)]);
    const SettledColumn& settled = survey.settlement.columns[column];
    const Evidence& evidence = survey.evidence[column];
    if (strays.count > 0) {
        QStringList examples;
        for (const Example& example : strays.first)
            examples << exampleOf(example, survey.layout);
        reporter.add(Kind::StrayValues, strays.first.front().line,
                     QString("%1 not a %2, and read as missing: %3.")
                         .arg(counted(strays.count, "cell is", "cells are"), typeName(settled.plan.type),
                              firstOf(examples, strays.count)));
    }
    reporter.addMarkers(evidence, settled.plan);
    if (evidence.blanks == survey.rows.dataRows)
        reporter.add(Kind::EmptyColumn, 0, "every cell is blank.");
    else if (settled.plan.type != ColumnType::Category)
        reporter.addConventions(settled, evidence, survey.layout);
    else if (!settled.plan.isTypeChosen)
        reporter.addWhyText(evidence, survey.layout);
}

void reportValues(ImportReport& report, const BuiltColumn& built) {
    const ColumnReporter reporter(report, built.column.name());
    QStringList merges;
    for (std::size_t index = 0; index < std::min<std::size_t>(built.mergedSpellings.size(), 5); ++index) {
        QStringList spellings = built.mergedSpellings[index];
        std::ranges::transform(spellings, spellings.begin(),
                               [](const QString& text) { return quoted(text); });
        merges << listed(spellings.mid(1)) + " with " + spellings.first();
    }
    if (!merges.isEmpty())
        reporter.add(Kind::LevelsMerged, 0,
                     "spellings that differ only in case or spacing were joined: " +
                         firstOf(merges, built.mergedSpellings.size()) + '.');
    if (const QStringList pairs = levelsApartByAStop(built.column.levels()); !pairs.isEmpty())
        reporter.add(Kind::SimilarLevels, 0,
                     "levels that differ only by a full stop were kept apart: " + listed(pairs) + '.');
    if (looksLikeDaysAsNumbers(built.column))
        reporter.add(
            Kind::Convention, 0,
            "the numbers could be dates, saved as day numbers or as yyyymmdd. If so, set its type to date.");
}

void requireSomeValue(const Survey& survey, std::size_t column, const Strays& strays) {
    if (strays.count > 0 && strays.count == survey.evidence[column].present())
        throw DataError(
            QString("Column %1 cannot be read as a %2: none of its cells is one, starting with %3.")
                .arg(quoted(survey.layout.names[static_cast<qsizetype>(column)]),
                     typeName(survey.planOf(column).type), exampleOf(strays.first.front(), survey.layout)));
}

} // namespace claimlens::reading
