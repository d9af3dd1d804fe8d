#include "engine/pipeline/worklist/ranked_rows.h"

#include "engine/table/workbook_writer.h"

#include <QDir>

#include <algorithm>
#include <cstring>

namespace claimlens {

RankedRows::RankedRows(QString workbook) : workbook_(std::move(workbook)) {
    requireRoom(file_.open());
}

void RankedRows::requireRoom(bool hasRoom) const {
    if (!hasRoom)
        throw DataError(NoRoomForWorkbook{workbook_, QDir::tempPath()});
}

void RankedRows::beginRow(const ClaimRank& rank) {
    rows_.push_back({rank, file_.pos()});
    requireSheetHolds(workbook_, rows_.size());
}

void RankedRows::add(CellKind kind, double value, QByteArrayView written) {
    const CellHead head{value, kind, static_cast<std::uint32_t>(written.size())};
    row_.append(reinterpret_cast<const char*>(&head), sizeof head).append(written);
}

void RankedRows::endRow() {
    requireRoom(file_.write(row_) == row_.size());
    rows_.back().length = row_.size();
    row_.resize(0);
}

void RankedRows::passOn(TableWriter& writer, const JobControl& job) {
    constexpr std::size_t rowsBetweenReports = 256;
    requireRoom(file_.flush());
    // The rows are read out of order, so reading ahead would only be wasted.
    QFile unbuffered;
    requireRoom(unbuffered.open(file_.handle(), QIODevice::ReadOnly | QIODevice::Unbuffered));
    std::stable_sort(rows_.begin(), rows_.end(),
                     [](const WaitingRow& a, const WaitingRow& b) { return a.rank < b.rank; });
    for (std::size_t done = 0; done < rows_.size(); ++done) {
        if (done % rowsBetweenReports == 0)
            job.advanceTo(static_cast<double>(done) / static_cast<double>(rows_.size()));
        requireRoom(unbuffered.seek(rows_[done].start));
        const QByteArray cells = unbuffered.read(rows_[done].length);
        requireRoom(cells.size() == rows_[done].length);
        for (QByteArrayView rest(cells); !rest.isEmpty();) {
            CellHead head{};
            std::memcpy(&head, rest.data(), sizeof head);
            const QByteArrayView written = rest.sliced(sizeof head, head.length);
            rest = rest.sliced(sizeof head).sliced(head.length);
            if (head.kind == CellKind::Text)
                writer.addCell(written);
            else if (head.kind == CellKind::Number)
                writer.addNumber(head.value, written);
            else
                writer.addDate(head.value, written);
        }
        writer.endRow();
    }
}

} // namespace claimlens
