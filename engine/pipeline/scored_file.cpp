#include "engine/pipeline/scored_file.h"

#include "engine/table/unused_name.h"

namespace claimlens {

QStringList AddedColumns::headerAfter(QStringList own, const FittedPipeline& pipeline) const {
    QStringList wanted{holdsProbabilities ? "probability" : "score", "decision"};
    if (!pipeline.isBinary())
        for (const QString& name : pipeline.decisionNames)
            wanted << "probability_" + name;
    if (marksUnseen)
        wanted << "unseen_levels";
    for (const QString& name : wanted)
        own << unusedName(name, own);
    return own;
}

ScoredFile::ScoredFile(TableWriter& writer, const FittedPipeline& pipeline, const MatchedReader& input,
                       AddedColumns added)
    : writer_(writer), pipeline_(pipeline), added_(added),
      valuesAt_(input.names().size()), receipt_{pipeline.title, pipeline.policy, pipeline.decisionNames,
                                                std::vector<std::uint64_t>(pipeline.decisionNames.size())} {
    const QStringList names = input.names();
    const ExpectedFile& expected = input.expected();
    for (std::size_t index = 0; index < expected.columns.size(); ++index) {
        const ExpectedColumn& column = expected.columns[index];
        if (column.type != ColumnType::Category && expected.conventionsOf(column.name).unit.isEmpty())
            valuesAt_[requireName(names, column.name)] = index;
    }
    for (std::size_t index = 0; index < pipeline.baselines.size(); ++index)
        watches_.emplace_back(pipeline.preparation.predictors()[index], pipeline.baselines[index]);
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

void ScoredFile::writeOwnCells(const RowBatch& batch, std::size_t row) {
    const std::span<const std::string_view> cells = batch.cellsOf(row);
    for (std::size_t place = 0; place < cells.size(); ++place) {
        const std::optional<std::size_t> index = valuesAt_[place];
        const Column* values = index ? &batch.table.column(*index) : nullptr;
        if (!values || values->isCategory() || values->isMissing(row))
            writer_.addCell(cells[place]);
        else if (values->type() == ColumnType::Date)
            writer_.addDate(values->numbers()[row], cells[place]);
        else
            writer_.addNumber(values->numbers()[row], cells[place]);
    }
}

void ScoredFile::writeJudgement(std::span<const double> scores, ClassIndex decided) {
    const auto writeScore = [&](double score) {
        if (std::isnan(score))
            writer_.addCell({});
        else
            writer_.addExact(score);
    };
    const bool isDecided = decided != JudgedClaims::undecided;
    if (pipeline_.isBinary())
        writeScore(scores[1]);
    else
        writeScore(isDecided ? scores[decided] : missingNumber);
    writer_.addText(isDecided ? pipeline_.decisionNames.at(decided) : "undecided");
    if (!pipeline_.isBinary())
        for (const double score : scores)
            writeScore(score);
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

void ScoredFile::writeNotScored() {
    writer_.addCell({});
    writer_.addText(QString("not scored"));
    const qsizetype classColumns = pipeline_.isBinary() ? 0 : pipeline_.decisionNames.size();
    for (qsizetype column = 0; column < classColumns + (added_.marksUnseen ? 1 : 0); ++column)
        writer_.addCell({});
    ++receipt_.leftOut;
}

void ScoredFile::add(const RowBatch& batch, const ShapedClaims& claims, const JudgedClaims& judged) {
    const std::vector<QStringList> unseenIn = watch(claims.table);
    std::size_t claim = 0;
    for (std::size_t row = 0; row < batch.lines.size(); ++row) {
        writeOwnCells(batch, row);
        if (claim < claims.places.size() && claims.places[claim] == row) {
            writeJudgement(judged.scores.row(claim), judged.decided[claim]);
            if (added_.marksUnseen)
                writer_.addText(unseenIn[claim].join("; "));
            count(judged.decided[claim], !unseenIn[claim].isEmpty(), batch.lines[row]);
            ++claim;
        } else {
            writeNotScored();
        }
        writer_.endRow();
    }
}

ScoringReceipt ScoredFile::receipt() const {
    ScoringReceipt receipt = receipt_;
    for (const PredictorWatch& each : watches_)
        receipt.predictors.push_back(each.check());
    return receipt;
}

} // namespace claimlens
