#include "engine/pipeline/matching/matched_reader.h"

#include "engine/core/parallel.h"
#include "engine/pipeline/matching/column_matcher.h"
#include "engine/table/read/cells/cell_text.h"

#include <set>

namespace claimlens {
namespace {

ImportOptions withLastingOptions(ImportOptions chosen, const ImportOptions& study) {
    if (chosen.encoding.isEmpty())
        chosen.encoding = study.encoding;
    if (!chosen.headerLine)
        chosen.headerLine = study.headerLine;
    chosen.keepAllRows = chosen.keepAllRows || study.keepAllRows;

    const std::map<QString, ColumnOptions> asked = std::exchange(chosen.columns, study.columns);
    QStringList names;
    for (const auto& entry : study.columns)
        names << entry.first;
    for (const auto& [name, wish] : asked) {
        const std::optional<std::size_t> index = findName(names, name);
        ColumnOptions& column = chosen.columns[index ? names[static_cast<qsizetype>(*index)] : name];
        column.type = wish.type;
        if (wish.missingMarkers)
            column.missingMarkers = wish.missingMarkers;
    }
    return chosen;
}

/// Finds what a file showed of a column, by the study's name for it.
class ShownConventions {
public:
    explicit ShownConventions(const ImportReport& report) : byName_(report.conventions) {
        for (const auto& [name, conventions] : report.conventions)
            byKey_.emplace(nameKey(name), conventions);
    }

    ColumnConventions of(const QString& name) const {
        if (const auto exact = byName_.find(name); exact != byName_.end())
            return exact->second;
        const auto found = byKey_.find(nameKey(name));
        return found == byKey_.end() ? ColumnConventions() : found->second;
    }

private:
    std::map<QString, ColumnConventions> byName_;
    std::map<QString, ColumnConventions> byKey_;
};

/// Where one column rules out the study's decimal mark or date order, the file was written in another way,
/// and its other columns are no longer held to it either. Returns whether any was let go.
template <class Way>
bool dropRuledOut(ImportOptions& options, const ShownConventions& shown,
                  std::optional<Way> ColumnConventions::*way) {
    std::set<Way> ruledOut;
    for (const auto& [name, column] : options.columns) {
        const std::optional<Way> inStudy = column.conventions.value_or(ColumnConventions()).*way;
        const std::optional<Way> inFile = shown.of(name).*way;
        if (inStudy && inFile && inStudy != inFile)
            ruledOut.insert(*inStudy);
    }
    bool changesAny = false;
    for (auto& [name, column] : options.columns) {
        if (!column.conventions)
            continue;
        std::optional<Way>& inStudy = *column.conventions.*way;
        if (!inStudy || !ruledOut.contains(*inStudy))
            continue;
        changesAny = changesAny || shown.of(name).*way == inStudy;
        inStudy.reset();
    }
    return changesAny;
}

CellTally tallyOfStrays(const reading::Strays& strays) {
    if (strays.count == 0)
        return {};
    return {strays.count, strays.first.front().line, reading::cellText(strays.first.front().text)};
}

} // namespace

ImportReport FileMatch::reportWithChanges() const {
    // A saved note has ready words, which must suit whatever the study comes to call its rows.
    const Wording neutral{.row = "row", .rows = "rows"};
    ImportReport whole = report;
    for (const ColumnChange& change : changes)
        whole.findings.push_back({ImportNote::Kind::UnlikeStudy, 0, change.column, inWords(change, neutral)});
    return whole;
}

MatchedReader::MatchedReader(const QString& path, ExpectedFile expected, const ImportOptions& chosen,
                             const JobControl& job)
    : expected_(std::move(expected)) {
    ImportOptions options = withLastingOptions(chosen, expected_.options);
    std::vector<RequiredColumn> required;
    required.reserve(expected_.columns.size());
    for (const ExpectedColumn& column : expected_.columns)
        required.push_back({column.name, column.type, column.levels});
    reader_ = std::make_unique<BatchReader>(path, options, required, job);

    const ShownConventions shown(reader_->report());
    const bool hasOtherMark = dropRuledOut(options, shown, &ColumnConventions::decimalMark);
    const bool hasOtherOrder = dropRuledOut(options, shown, &ColumnConventions::dateOrder);
    bool hasWordedFlag = false;
    for (std::size_t index = 0; index < required.size(); ++index) {
        if (expected_.columns[index].isFlag() && reader_->hasWords(index)) {
            required[index].type = ColumnType::Category;
            hasWordedFlag = true;
        }
    }
    if (hasOtherMark || hasOtherOrder || hasWordedFlag) {
        // A workbook is held whole, so the first reader goes before the second comes.
        reader_.reset();
        reader_ = std::make_unique<BatchReader>(path, options, required, job.withoutProgress());
    }
}

FileMatch MatchedReader::read(const Consumer& consume, const JobControl& job) {
    const ImportReport opened = reader_->report();
    std::vector<ColumnMatcher> matchers;
    matchers.reserve(expected_.columns.size());
    for (const ExpectedColumn& column : expected_.columns) {
        ColumnConventions conventions = expected_.conventionsOf(column.name);
        conventions.decimalMark = opened.decimalMark ? opened.decimalMark : conventions.decimalMark;
        conventions.dateOrder = opened.dateOrder ? opened.dateOrder : conventions.dateOrder;
        matchers.emplace_back(column, conventions);
    }

    const auto matchBatch = [&](const RowBatch& batch) {
        auto columns = batch.table.columns();
        parallelFor(columns.size(), [&](std::size_t index) {
            columns[index] =
                matchers[index].match(columns[index], tallyOfStrays(batch.strays[index]), batch.lines);
        });
        consume(batch, Table(std::move(columns)));
    };
    FileMatch match{reader_->read(matchBatch, job)};

    const ShownConventions shown(match.report);
    for (const ColumnMatcher& matcher : matchers) {
        const QString& name = matcher.matched().column;
        if (!matcher.matched().spellings.empty())
            match.report.findings.push_back(
                {ImportNote::Kind::LevelsMerged, 0, name, inWords(matcher.matched(), {})});
        if (auto change = matcher.watch().change(expected_.conventionsOf(name), shown.of(name)))
            match.changes.push_back(std::move(*change));
    }
    return match;
}

} // namespace claimlens
