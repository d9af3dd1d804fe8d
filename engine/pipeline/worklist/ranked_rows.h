#pragma once

#include "engine/pipeline/worklist/claim_rank.h"
#include "engine/table/table_writer.h"

#include <QTemporaryFile>

namespace claimlens {

/// Takes a workbook's rows in any order and passes them on by rank. The cells wait in a temporary file.
class RankedRows : public TableWriter {
public:
    /// `workbook` is the path that errors name.
    explicit RankedRows(QString workbook);

    /// Comes before each row's cells.
    void beginRow(const ClaimRank& rank);
    void addCell(QByteArrayView utf8) override { add(CellKind::Text, 0, utf8); }
    void addNumber(double value, QByteArrayView written) override { add(CellKind::Number, value, written); }
    void addDate(double days, QByteArrayView written) override { add(CellKind::Date, days, written); }
    void endRow() override;

    void passOn(TableWriter& writer, const JobControl& job);

private:
    enum class CellKind : std::uint32_t { Text, Number, Date };
    /// Each cell's text follows it.
    struct CellHead {
        double value;
        CellKind kind;
        std::uint32_t length;
    };
    struct WaitingRow {
        ClaimRank rank;
        qint64 start = 0;
        qint64 length = 0;
    };

    void add(CellKind kind, double value, QByteArrayView written);
    void requireRoom(bool hasRoom) const;

    QString workbook_;
    QTemporaryFile file_;
    QByteArray row_;
    std::vector<WaitingRow> rows_;
};

} // namespace claimlens
