#include "engine/pipeline/scored_file.h"

#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/table/read/cells/cell_text.h"

namespace claimlens {
namespace {

std::vector<std::optional<reading::ColumnPlan>> plansOfUnreadValues(const MatchedReader& input,
                                                                    const FittedPipeline& pipeline) {
    std::vector<std::optional<reading::ColumnPlan>> plans = input.plans();
    QStringList others = pipeline.identifierColumns;
    for (const ExpectedColumn& column : input.expected().columns)
        others << column.name;
    const QStringList names = input.names();
    for (const QString& name : others)
        if (const std::optional<std::size_t> place = findName(names, name))
            plans[*place].reset();
    for (std::optional<reading::ColumnPlan>& plan : plans)
        if (plan && (plan->type == ColumnType::Category || !plan->unit.empty()))
            plan.reset();
    return plans;
}

double unreadValue(const reading::ColumnPlan& plan, std::string_view cell) {
    const std::string_view trimmed = reading::trimCell(cell);
    if (plan.isMissing(trimmed))
        return missingNumber;
    // A bound such as <5, or a time such as 1:30, says more than the number that it is read as.
    const auto found =
        plan.type == ColumnType::Date ? reading::readDate(trimmed) : reading::readNumber(trimmed);
    return found ? plan.valueOf(*found) : missingNumber;
}

} // namespace

ScoredFile::ScoredFile(TableWriter& writer, const QString& path, const FittedPipeline& pipeline,
                       const MatchedReader& input, ScoredLayout layout)
    : writer_(writer), pipeline_(pipeline), layout_(std::move(layout)),
      valuesAt_(input.names().size()), receipt_{pipeline.title, pipeline.policy, pipeline.decisionNames,
                                                std::vector<std::uint64_t>(pipeline.decisionNames.size())} {
    const QStringList names = input.names();
    const ExpectedFile& expected = input.expected();
    for (std::size_t index = 0; index < expected.columns.size(); ++index) {
        const ExpectedColumn& column = expected.columns[index];
        if (column.type != ColumnType::Category && expected.conventionsOf(column.name).unit.isEmpty())
            valuesAt_[requireName(names, column.name)] = index;
    }
    unreadPlans_.resize(valuesAt_.size());
    if (namesWorkbook(path))
        unreadPlans_ = plansOfUnreadValues(input, pipeline);
    for (std::size_t index = 0; index < pipeline.baselines.size(); ++index)
        watches_.emplace_back(pipeline.preparation.predictors()[index], pipeline.baselines[index]);
    if (layout_.contents.isRanked)
        ranked_ = std::make_unique<RankedRows>(path);
    if (layout_.contents.reasonCount > 0)
        finder_ = std::make_unique<ReasonFinder>(pipeline);
}

void ScoredFile::keepShortlist(const QStringList& inputNames) {
    const std::optional<std::size_t> identifier = layout_.leading.identifier;
    keeper_ = std::make_unique<ShortlistKeeper>(
        pipeline_, identifier ? inputNames[static_cast<qsizetype>(*identifier)] : QString());
}

std::vector<QStringList> ScoredFile::watch(const Table& claims) {
    std::vector<QStringList> unseenIn(claims.rowCount());
    const Table predictors = predictorTable(claims, pipeline_.predictors);
    const Rows rows = allRows(claims.rowCount());
    for (std::size_t index = 0; index < watches_.size(); ++index) {
        const Rows unseen = pipeline_.preparation.unseenRows(predictors, index, rows);
        watches_[index].add(predictors.column(index), unseen);
        for (const RowIndex row : unseen)
            unseenIn[row] << predictors.column(index).name();
    }
    return unseenIn;
}

std::vector<QStringList> ScoredFile::explain(const Table& claims, const JudgedClaims& judged,
                                             const JobControl& job) const {
    const ScoredContents& contents = layout_.contents;
    const bool explainsAll = contents.explainsPassed && contents.keepsPassed;
    const Rows wanted = rowsWhere(judged.decided.size(),
                                  [&](RowIndex claim) { return explainsAll || judged.decided[claim] == 1; });
    const std::vector<ClaimReasons> found =
        finder_->explain(claims, judged, wanted, contents.reasonCount, job);
    std::vector<QStringList> sentences(judged.decided.size());
    parallelFor(wanted.size(), [&](std::size_t place) {
        for (const Reason& reason : found[place].reasons)
            sentences[wanted[place]] << inWords(reason, pipeline_.wording());
    });
    return sentences;
}

void ScoredFile::shortlist(const RowBatch& batch, const ShapedClaims& claims, const BatchFigures& found) {
    std::vector<ShortlistKeeper::Entry> entries;
    for (RowIndex claim = 0; claim < claims.places.size(); ++claim) {
        const RowIndex row = claims.places[claim];
        const ClaimRank rank = ClaimRank::of(found.judged, claim, found.savings[claim], batch.lines[row]);
        if (!keeper_->wouldKeep(rank))
            continue;
        const std::optional<std::size_t> place = layout_.leading.identifier;
        const QByteArrayView identifier = place ? batch.cellsOf(row)[*place] : std::string_view();
        entries.push_back({rank, claim, QString::fromUtf8(identifier), found.savings[claim]});
    }
    if (!entries.empty())
        keeper_->add(claims.table, found.judged, entries);
}

void ScoredFile::writeOwnCell(const RowBatch& batch, std::size_t row, std::size_t place,
                              std::string_view cell) {
    ColumnType type = ColumnType::Category;
    double value = missingNumber;
    if (const std::optional<std::size_t> index = valuesAt_[place]) {
        const Column& values = batch.table.column(*index);
        type = values.type();
        value = values.isCategory() ? missingNumber : values.numbers()[row];
    } else if (const std::optional<reading::ColumnPlan>& plan = unreadPlans_[place]) {
        type = plan->type;
        value = unreadValue(*plan, cell);
    }
    if (std::isnan(value))
        rows().addCell(cell);
    else if (type == ColumnType::Date)
        rows().addDate(value, cell);
    else
        rows().addNumber(value, cell);
}

void ScoredFile::writeFigure(const ScoredColumn& column, double value) {
    if (std::isnan(value)) {
        rows().addCell({});
    } else if (const std::optional<int> decimals = layout_.decimalsOf(column)) {
        const double scale = std::pow(10.0, *decimals);
        rows().addNumber(std::round(value * scale) / scale, formatFixed(value, *decimals).toUtf8());
    } else {
        rows().addExact(value);
    }
}

void ScoredFile::writeAddedCell(const ScoredColumn& column, const BatchFigures& found, std::size_t claim) {
    using Kind = ScoredColumn::Kind;
    const ClassIndex decided = found.judged.decided[claim];
    switch (column.kind) {
    case Kind::Score:
        return writeFigure(column, shownScore(found.judged, claim));
    case Kind::Saving:
        return writeFigure(column, found.savings[claim]);
    case Kind::ClassScore:
        return writeFigure(column, found.judged.scores.row(claim)[column.index]);
    case Kind::Decision:
        return rows().addText(decided == JudgedClaims::undecided ? undecidedDecision
                                                                 : pipeline_.decisionNames.at(decided));
    case Kind::NthReason:
        return rows().addText(found.reasons[claim].value(static_cast<qsizetype>(column.index)));
    case Kind::Unseen:
        return rows().addText(found.unseenIn[claim].join("; "));
    case Kind::Own:
    case Kind::Line:
        break;
    }
}

void ScoredFile::writeRow(const RowBatch& batch, std::size_t row, const BatchFigures& found,
                          std::optional<std::size_t> claim) {
    using Kind = ScoredColumn::Kind;
    const LineNumber line = batch.lines[row];
    if (ranked_)
        ranked_->beginRow(claim ? ClaimRank::of(found.judged, *claim, found.savings[*claim], line)
                                : ClaimRank{.line = line});
    const std::span<const std::string_view> cells = batch.cellsOf(row);
    for (const ScoredColumn& column : layout_.columns) {
        if (column.kind == Kind::Own)
            writeOwnCell(batch, row, column.index, cells[column.index]);
        else if (column.kind == Kind::Line)
            rows().addExact(static_cast<double>(line));
        else if (claim)
            writeAddedCell(column, found, *claim);
        else
            rows().addText(column.kind == Kind::Decision ? notScoredDecision : "");
    }
    rows().endRow();
}

void ScoredFile::count(ClassIndex decided, bool hasUnseenLevel, LineNumber line) {
    constexpr std::size_t mostLines = 10;
    if (decided == JudgedClaims::undecided)
        ++receipt_.undecided;
    else
        ++receipt_.decided[decided];
    if (!hasUnseenLevel)
        return;
    ++receipt_.claimsWithUnseenLevels;
    if (receipt_.unseenLines.size() < mostLines)
        receipt_.unseenLines.push_back(line);
}

void ScoredFile::add(const RowBatch& batch, const ShapedClaims& claims, const JudgedClaims& judged,
                     const JobControl& job) {
    BatchFigures found{judged, watch(claims.table)};
    if (ranked_ || keeper_)
        found.savings = expectedSavings(pipeline_, claims.table, judged);
    if (finder_)
        found.reasons = explain(claims.table, judged, job);
    if (keeper_)
        shortlist(batch, claims, found);

    std::size_t next = 0;
    for (std::size_t row = 0; row < batch.lines.size(); ++row) {
        std::optional<std::size_t> claim;
        if (next < claims.places.size() && claims.places[next] == row) {
            count(judged.decided[next], !found.unseenIn[next].isEmpty(), batch.lines[row]);
            claim = next++;
        } else {
            ++receipt_.leftOut;
        }
        if (layout_.contents.keepsPassed || (claim && judged.decided[*claim] == 1))
            writeRow(batch, row, found, claim);
    }
}

ScoringReceipt ScoredFile::finish(const JobControl& job) {
    if (ranked_)
        ranked_->passOn(writer_, job);
    ScoringReceipt receipt = receipt_;
    for (const PredictorWatch& each : watches_)
        receipt.predictors.push_back(each.check());
    if (keeper_)
        receipt.shortlist = std::make_shared<const ShortlistOfClaims>(keeper_->finish());
    return receipt;
}

} // namespace claimlens
