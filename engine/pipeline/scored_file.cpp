#include "engine/pipeline/scored_file.h"

#include "engine/core/text.h"
#include "engine/table/unused_name.h"

namespace claimlens {

ScoredFile::ScoredFile(QIODevice& device, const ClaimJudge& judge, const QStringList& names, bool marksUnseen,
                       const JobControl& job)
    : writer_(device), plan_(judge.plan()),
      marksUnseen_(marksUnseen), receipt_{judge.model().title,
                                          {},
                                          decisionNames(plan_.outcome, Wording()),
                                          std::vector<std::uint64_t>(plan_.outcome.classCount())} {
    QStringList added{judge.model().givesProbabilities ? "probability" : "score", "decision"};
    if (!plan_.outcome.isBinary())
        for (const QString& name : plan_.outcome.classNames)
            added << "probability_" + name;
    if (marksUnseen_)
        added << "unseen_levels";
    QStringList header = names;
    for (const QString& name : added)
        header << unusedName(name, header);
    writer_.writeRow(header);

    if (judge.model().isScoreColumn())
        return;
    const Table predictors = predictorTable(plan_.table, plan_.predictors);
    for (std::size_t index = 0; index < predictors.columnCount(); ++index) {
        job.throwIfCancelled();
        watches_.emplace_back(plan_.preparation.predictors()[index], predictors.column(index),
                              plan_.split.training);
    }
}

std::vector<QStringList> ScoredFile::watch(const RowBatch& batch) {
    std::vector<QStringList> unseenIn(batch.lines.size());
    if (watches_.empty())
        return unseenIn;
    const Table predictors = predictorTable(batch.table, plan_.predictors);
    const Rows rows = allRows(batch.lines.size());
    for (std::size_t index = 0; index < watches_.size(); ++index) {
        const Rows unseen = plan_.preparation.unseenRows(predictors, index, rows);
        watches_[index].add(predictors.column(index), unseen);
        for (const RowIndex row : unseen)
            unseenIn[row] << predictors.column(index).name();
    }
    return unseenIn;
}

void ScoredFile::add(const RowBatch& batch, const JudgedClaims& claims) {
    constexpr std::size_t mostLines = 10;
    const bool isBinary = plan_.outcome.isBinary();
    const std::vector<QStringList> unseenIn = watch(batch);
    for (std::size_t row = 0; row < batch.lines.size(); ++row) {
        const ClassIndex decided = claims.decided[row];
        for (const std::string_view cell : batch.cellsOf(row))
            writer_.addCell(cell);
        writer_.addText(formatExact(claims.scores.row(row)[isBinary ? 1 : decided]));
        writer_.addText(receipt_.decisionNames.at(decided));
        if (!isBinary)
            for (const double probability : claims.scores.row(row))
                writer_.addText(formatExact(probability));
        if (marksUnseen_)
            writer_.addText(unseenIn[row].join("; "));
        writer_.endRow();

        ++receipt_.decided[decided];
        if (!unseenIn[row].isEmpty() && ++receipt_.claimsWithUnseenLevels <= mostLines)
            receipt_.unseenLines.push_back(batch.lines[row]);
    }
}

ScoringReceipt ScoredFile::receipt() const {
    ScoringReceipt receipt = receipt_;
    for (const PredictorWatch& each : watches_)
        receipt.predictors.push_back(each.check());
    return receipt;
}

} // namespace claimlens
