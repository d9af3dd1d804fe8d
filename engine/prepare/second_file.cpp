#include "engine/prepare/second_file.h"

#include "engine/core/parallel.h"

#include <QHash>

namespace claimlens {
namespace {

/// Gathers columns of one type, one below another.
class ColumnStack {
public:
    explicit ColumnStack(const Column& top) : top_(top) { add(top); }

    void add(const Column& column) {
        numbers_.insert(numbers_.end(), column.numbers().begin(), column.numbers().end());
        std::vector<LevelCode> recoded;
        for (const QString& level : column.levels()) {
            const LevelCode code = codeOfLevel_.value(level, static_cast<LevelCode>(levels_.size()));
            if (code == levels_.size()) {
                codeOfLevel_.insert(level, code);
                levels_ << level;
            }
            recoded.push_back(code);
        }
        for (const LevelCode code : column.codes())
            codes_.push_back(code == missingCode ? missingCode : recoded[code]);
    }

    Column finish() && {
        if (top_.isCategory())
            return Column::ofCodes(top_.name(), std::move(codes_), std::move(levels_));
        return (top_.type() == ColumnType::Date ? Column::ofDates : Column::ofNumbers)(top_.name(),
                                                                                       std::move(numbers_));
    }

private:
    const Column& top_;
    std::vector<double> numbers_;
    std::vector<LevelCode> codes_;
    QStringList levels_;
    QHash<QString, LevelCode> codeOfLevel_;
};

} // namespace

Table withSecondFile(const Table& first, std::span<const Table> second, SecondFileUse use) {
    const QStringList secondNames = second.front().names();
    auto columns = first.columns();
    parallelFor(columns.size(), [&](std::size_t index) {
        const Column& top = first.column(index);
        const qsizetype place = secondNames.indexOf(top.name());
        ColumnStack stack(top);
        for (const Table& part : second) {
            if (place >= 0)
                stack.add(part.column(place));
            else
                stack.add(top.select(Rows(part.rowCount(), 0)));
        }
        columns[index] = std::make_shared<const Column>(std::move(stack).finish());
    });
    QString name = "file_part";
    while (first.find(name))
        name += '2';
    std::vector<LevelCode> parts(first.rowCount(), 0);
    parts.resize(columns.front()->size(), 1);
    columns.push_back(std::make_shared<const Column>(Column::ofCodes(
        name, std::move(parts), {"train", use == SecondFileUse::Test ? "test" : "validation"})));
    return Table(std::move(columns));
}

} // namespace claimlens
