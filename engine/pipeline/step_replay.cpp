#include "engine/pipeline/step_replay.h"

#include "engine/core/text.h"
#include "engine/pipeline/matching/matched_reader.h"
#include "engine/shape/formula/number_program.h"
#include "engine/shape/key_codes.h"
#include "engine/table/read/read_table.h"
#include "engine/table/stack.h"

#include <QFileInfo>

#include <algorithm>

namespace claimlens {
namespace {

Table columnsCalled(const Table& table, const QStringList& names) {
    std::vector<std::shared_ptr<const Column>> columns;
    for (const QString& name : names)
        columns.push_back(table.columns()[table.indexOf(name)]);
    return Table(std::move(columns));
}

/// Free text is not matched to the study's spellings, and the reader's own choice of one depends on the file.
Table comparableColumns(const Table& table, const QStringList& names) {
    auto columns = columnsCalled(table, names).columns();
    for (auto& column : columns) {
        if (!column->isCategory())
            continue;
        QStringList keys = column->levels();
        std::ranges::transform(keys, keys.begin(), levelKey);
        column = std::make_shared<const Column>(
            Column::ofCodes({}, {column->codes().begin(), column->codes().end()}, keys));
    }
    return Table(std::move(columns));
}

/// A claim's own number settles it, with its key and time, even if an amount has since been corrected.
/// Without one, a claim is the study's if it is alike in all that is read.
QStringList columnsThatIdentify(const FittedSteps& fitted, const Table& claims) {
    const QStringList names = claims.names();
    for (const QString& name : fitted.identifiers) {
        const Table numbers = columnsCalled(fitted.studyClaims, {name});
        if (names.contains(name) && kindsOfRows(numbers).firstRows.size() == numbers.rowCount())
            return QStringList{name} + fitted.readByHistory;
    }
    return names;
}

/// For each of the study's claims, whether it is among `claims`. Each of those stands for only one.
std::vector<bool> studyClaimsAmong(const FittedSteps& fitted, const Table& claims) {
    const QStringList names = columnsThatIdentify(fitted, claims);
    const RowKinds kinds = kindsOfRows(stackTables(
        std::array{comparableColumns(fitted.studyClaims, names), comparableColumns(claims, names)}));
    std::vector<bool> isAmong(fitted.studyClaims.rowCount());
    Rows inFile(kinds.firstRows.size());
    for (const LevelCode kind : std::span(kinds.codes).subspan(isAmong.size()))
        ++inFile[kind];
    for (std::size_t row = 0; row < isAmong.size(); ++row) {
        RowIndex& left = inFile[kinds.codes[row]];
        isAmong[row] = left > 0;
        left -= left > 0 ? 1 : 0;
    }
    return isAmong;
}

} // namespace

bool FittedSteps::isEmpty() const {
    return std::ranges::none_of(steps, &Step::isOn);
}

std::vector<StepFile> FittedSteps::joins() const {
    std::vector<StepFile> files;
    files.reserve(neededJoins.size());
    for (const ExpectedJoin& join : neededJoins)
        files.push_back(*steps[join.step].file());
    return files;
}

StepReplay::StepReplay(const FittedSteps& fitted, const QStringList& joinFiles, const JobControl& job)
    : fitted_(fitted), steps_(fitted.steps) {
    QStringList needed;
    for (const StepFile& file : fitted.joins()) {
        needed << file.name();
        joins_.push_back({file.name()});
    }
    const bool isOneForEach = joinFiles.size() == std::ssize(fitted.studyJoins);
    if (!joinFiles.isEmpty() && !isOneForEach && joinFiles.size() != needed.size())
        throw UsageError(WrongJoinCount{static_cast<std::size_t>(joinFiles.size()), needed});
    for (std::size_t join = 0; join < joins_.size(); ++join) {
        const auto inStudy = std::ranges::find(fitted.studyJoins, fitted.neededJoins[join].step);
        const QString path = joinFiles.value(isOneForEach ? inStudy - fitted.studyJoins.begin()
                                                          : static_cast<qsizetype>(join));
        if (!path.isEmpty())
            readJoinFile(join, path, job);
        else if (!fitted.joins()[join].contents)
            throw UsageError(WrongJoinCount{static_cast<std::size_t>(joinFiles.size()), needed});
    }
}

void StepReplay::readJoinFile(std::size_t join, const QString& path, const JobControl& job) {
    const ExpectedJoin& expected = fitted_.neededJoins[join];
    StepFile& file = *steps_[expected.step].file();
    const QString name = QFileInfo(path).fileName();
    // Another month's workbook has the table on the same sheet. A text file has no sheets.
    ImportOptions options;
    if (QFileInfo(path).suffix().startsWith("xls", Qt::CaseInsensitive))
        options.sheet = file.options.sheet;
    std::vector<Table> parts;
    try {
        MatchedReader reader(path, expected.file, options, job);
        FileMatch match =
            reader.read([&](const RowBatch&, const Table& part) { parts.push_back(part); }, job);
        for (ColumnChange& change : match.changes) {
            change.column = QString("%1 (%2)").arg(change.column, name);
            changesInJoins_.push_back(std::move(change));
        }
    } catch (const DataError& error) {
        throw DataError(JoinedFileUnreadable{name, error.cause()});
    }
    file = {path, options, {}, std::make_shared<const ImportResult>(ImportResult{stackTables(parts), {}})};
    joins_[join] = {file.name(), false};
}

ShapedClaims StepReplay::shape(const Table& claims, EarlierRows* earlier, const JobControl& job) {
    auto [table, shaping] = applySteps(claims, steps_, fitted_.types, job, {earlier, true});
    for (std::size_t join = 0; join < joins_.size(); ++join) {
        const JoinCounts counts = *shaping.effects[fitted_.neededJoins[join].step].join;
        joins_[join].counts.matched += counts.matched;
        joins_[join].counts.unmatched += counts.unmatched;
        joins_[join].counts.repeated += counts.repeated;
    }
    for (std::size_t step = 0; step < steps_.size(); ++step) {
        for (ZeroDivisions& each : shaping.effects[step].zeroDivisions) {
            each.firstRow += done_;
            tallyZeroDivisions(zeroDivisions_[step], each);
        }
    }
    return {table, shaping.origins.empty() ? allRows(table.rowCount()) : std::move(shaping.origins)};
}

void StepReplay::learnWholeFile(std::span<const Table> batches, const JobControl& job) {
    const Table claims = stackTables(batches);
    const std::vector<bool> isInFile = studyClaimsAmong(fitted_, claims);
    alsoInStudy_ = std::ranges::count(isInFile, true);
    EarlierRows earlier = fitted_.earlier.recalling(isInFile);
    whole_ = shape(claims, &earlier, job);
}

void StepReplay::rewind() {
    done_ = 0;
    if (whole_)
        return;
    zeroDivisions_.clear();
    for (JoinReplayed& join : joins_)
        join.counts = {};
}

ShapedClaims StepReplay::next(const Table& batch, const JobControl& job) {
    const auto end = static_cast<RowIndex>(done_ + batch.rowCount());
    ShapedClaims claims;
    if (whole_) {
        const Rows& places = whole_->places;
        Rows rows;
        for (auto place = std::ranges::lower_bound(places, done_); place != places.end() && *place < end;
             ++place) {
            rows.push_back(static_cast<RowIndex>(place - places.begin()));
            claims.places.push_back(*place - done_);
        }
        claims.table = whole_->table.select(rows);
    } else {
        claims = shape(batch, nullptr, job);
    }
    done_ = end;
    return claims;
}

ColumnChanges StepReplay::changes() const {
    // A few new policies are honest. A stale table, or another key, leaves many without their columns.
    constexpr std::size_t fewestUnmatched = 5;
    constexpr double honestExcess = 0.2;
    ColumnChanges changes = changesInJoins_;
    for (std::size_t join = 0; join < joins_.size(); ++join) {
        const ExpectedJoin& expected = fitted_.neededJoins[join];
        const JoinCounts& counts = joins_[join].counts;
        const std::size_t rowCount = counts.matched + counts.unmatched;
        const double mostShare =
            std::min(expected.unmatchedShare + honestExcess, (1 + expected.unmatchedShare) / 2);
        if (counts.unmatched >= fewestUnmatched &&
            static_cast<double>(counts.unmatched) > mostShare * static_cast<double>(rowCount))
            changes.push_back({steps_[expected.step].as<JoinStep>()->keys.front().here, rowCount,
                               ManyUnmatched{joins_[join].file, joins_[join].isStudyTable, counts.unmatched,
                                             expected.unmatchedShare}});
    }
    return changes;
}

Findings StepReplay::notes() const {
    Findings notes(joins_.begin(), joins_.end());
    if (whole_)
        notes.emplace_back(HistoryReplayed{alsoInStudy_});
    for (const auto& [step, divisions] : zeroDivisions_)
        for (const ZeroDivisions& each : divisions)
            notes.emplace_back(StepProblem{step, each});
    for (const QString& condition : fitted_.conditionsPassedOver)
        notes.emplace_back(ConditionPassedOver{condition});
    return notes;
}

} // namespace claimlens
