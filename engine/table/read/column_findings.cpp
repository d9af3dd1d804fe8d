#include "engine/table/read/findings.h"

#include "engine/core/text.h"
#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/faults.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens::reading {
namespace {

constexpr std::size_t levelsShownInNote = 5;

bool looksLikeDaysAsNumbers(const Column& column) {
    static const QRegularExpression dateWord("(^|[^A-Za-z])(date|DATE)($|[^A-Za-z])|Date($|[^a-z])");
    return column.type() == ColumnType::Number && column.name().contains(dateWord) &&
           std::ranges::all_of(column.numbers(), [](double number) {
               return std::isnan(number) || (number >= 3000 && !std::isnan(dateFromNumber(number)));
           });
}

class ColumnReporter {
public:
    using Kind = ImportNote::Kind;

    ColumnReporter(ImportReport& report, const Survey& survey, std::size_t column)
        : report_(report), survey_(survey), name_(survey.layout.names[static_cast<qsizetype>(column)]),
          settled_(survey.settlement.columns[column]), plan_(settled_.plan),
          evidence_(survey.evidence[column]) {}

    void addEvidence(const Strays& strays) {
        if (strays.count > 0)
            add(Kind::StrayValues, strays.first).count = strays.count;
        addMarkers();
        if (evidence_.blanks == survey_.rows.dataRows)
            add(Kind::EmptyColumn);
        else if (plan_.type != ColumnType::Category)
            addConventions();
        else if (!plan_.isTypeChosen)
            addWhyText();
    }

    void addMissingCodes(const std::vector<MarkerCount>& codes) {
        std::vector<ImportNote::Example> missing;
        for (const MarkerCount& code : codes) {
            if (code.readAsMissing) {
                missing.push_back({.text = code.text, .count = code.count});
                report_.conventions[name_].missingCodes << code.text;
            }
            if (!evidence_.markers.contains(code.text.toStdString()))
                report_.markers[name_].push_back(code);
        }
        if (!missing.empty())
            add(Kind::MissingCodes).examples = missing;
    }

    void addValues(const BuiltColumn& built) {
        report_.conventions[name_].keepsSpellings = built.keepsSpellings;
        if (built.keptSomeApart)
            add(Kind::CodesKeptApart);
        if (!built.mergedSpellings.empty()) {
            ImportNote& note = add(Kind::LevelsMerged);
            note.count = built.mergedSpellings.size();
            for (const QStringList& spellings : built.mergedSpellings)
                if (note.examples.size() < levelsShownInNote)
                    note.examples.push_back({.text = spellings.first(), .meanings = spellings.mid(1)});
        }
        addLevelsApartByAStop(built.column.levels());
        if (looksLikeDaysAsNumbers(built.column))
            add(Kind::MayBeDates);
    }

private:
    ImportNote& add(Kind kind, const std::vector<Example>& cells = {}) {
        ImportNote note{.kind = kind,
                        .line = cells.empty() ? 0 : cells.front().line,
                        .column = name_,
                        .type = plan_.type,
                        .isSheet = survey_.layout.isSheet};
        for (const Example& cell : cells)
            note.examples.push_back({cell.line, cellText(cell.text)});
        return report_.findings.emplace_back(std::move(note));
    }

    void addMarkers() {
        std::vector<ImportNote::Example> missing;
        for (const auto& [text, count] : evidence_.markers) {
            const MarkerCount marker{cellText(text), count, plan_.isMissing(text)};
            report_.markers[name_].push_back(marker);
            if (marker.readAsMissing)
                missing.push_back({.text = marker.text, .count = count});
            else if (!plan_.chosenMarkers)
                add(Kind::MarkerIsLevel).texts = {marker.text};
        }
        if (!missing.empty())
            add(Kind::MissingMarkers).examples = missing;
    }

    void addBounds() {
        std::vector<ImportNote::Example> bounds;
        for (const auto& [text, count] : evidence_.bounds) {
            const double value = plan_.valueOf(plan_.read(text));
            if (std::isnan(value))
                continue;
            bounds.push_back({0, cellText(text), count, {formatExact(value)}});
            report_.markers[name_].push_back({cellText(text), count, false});
        }
        if (!bounds.empty())
            add(Kind::Bounds).examples = bounds;
    }

    void addWhyText() {
        if (2 * evidence_.words >= evidence_.present() ||
            2 * evidence_.measures.total() >= evidence_.present())
            return;
        if (evidence_.firstCode.line > 0)
            add(Kind::KeptAsCodes, {evidence_.firstCode});
        else if (holdsCodes(plan_, evidence_))
            add(Kind::KeptAsCodes);
        else if (evidence_.words > 0)
            add(Kind::KeptAsText, {evidence_.firstWord}).count = evidence_.words;
        else
            add(Kind::KeptAsText);
    }

    void addConventions() {
        const bool isDate = plan_.type == ColumnType::Date;
        const int way = isDate ? static_cast<int>(plan_.order) : static_cast<int>(plan_.mark);
        // A decimal point among commas that separate is what everyone expects.
        const bool isObvious = settled_.doubt && !isDate && plan_.mark == DecimalMark::Point &&
                               settled_.doubt->text.find(',') == std::string::npos;
        if (settled_.doubt && !isObvious)
            add(Kind::Convention, {*settled_.doubt}).examples.front().meanings = {
                settled_.question(name_).readings[way]};
        if (isDate) {
            if (evidence_.months > 0)
                add(Kind::Months);
            if (evidence_.shortYears > 0)
                add(Kind::ShortYears);
            if (report_.dateOrder != plan_.order && evidence_.dates.oneWayOnly[way] > 0)
                add(Kind::OtherDateOrder);
            return;
        }
        addBounds();
        if (report_.decimalMark != plan_.mark && evidence_.numbers.oneWayOnly[way] > 0)
            add(Kind::OtherDecimalMark);
        const ColumnConventions& conventions = report_.conventions[name_];
        if (!conventions.unit.isEmpty())
            add(Kind::Unit).texts = {conventions.unit};
        if (conventions.currencies.size() > 1)
            add(Kind::MixedCurrencies).texts = conventions.currencies;
    }

    /// Pairs such as "Yes" and "Yes.", which are kept apart since a sign may matter.
    void addLevelsApartByAStop(const QStringList& levels) {
        constexpr qsizetype mostLevels = 1000;
        std::vector<ImportNote::Example> stopped;
        for (qsizetype index = 0; levels.size() <= mostLevels && index < levels.size(); ++index)
            if (levels[index].endsWith('.') && levels.contains(levels[index].chopped(1), Qt::CaseInsensitive))
                stopped.push_back({.text = levels[index]});
        if (stopped.empty())
            return;
        ImportNote& note = add(Kind::SimilarLevels);
        note.count = stopped.size();
        stopped.resize(std::min(stopped.size(), levelsShownInNote));
        note.examples = std::move(stopped);
    }

    ImportReport& report_;
    const Survey& survey_;
    QString name_;
    const SettledColumn& settled_;
    const ColumnPlan& plan_;
    const Evidence& evidence_;
};

} // namespace

void reportColumn(ImportReport& report, const Survey& survey, std::size_t column, const Strays& strays,
                  const std::vector<MarkerCount>& missingCodes) {
    ColumnReporter reporter(report, survey, column);
    reporter.addEvidence(strays);
    reporter.addMissingCodes(missingCodes);
}

void reportValues(ImportReport& report, const Survey& survey, std::size_t column, const BuiltColumn& built) {
    ColumnReporter(report, survey, column).addValues(built);
}

void requireSomeValue(const Survey& survey, std::size_t column, const Strays& strays) {
    if (strays.count > 0 && strays.count == survey.evidence[column].present())
        throw DataError(NoCellOfType{survey.layout.names[static_cast<qsizetype>(column)],
                                     survey.planOf(column).type, strays.first.front().line,
                                     cellText(strays.first.front().text), survey.layout.isSheet});
}

} // namespace claimlens::reading
