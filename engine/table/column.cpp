#include "engine/table/column.h"

#include "engine/core/text.h"
#include "engine/table/date_text.h"

#include <QHash>

namespace claimlens {

QString typeName(ColumnType type) {
    return type == ColumnType::Number ? "number" : type == ColumnType::Category ? "category" : "date";
}

QString formatDate(double days) {
    return QString::fromStdString(dateText(days));
}

Column Column::ofNumbers(QString name, std::vector<double> values) {
    Column column(std::move(name), ColumnType::Number);
    column.numbers_ = std::move(values);
    return column;
}

Column Column::ofDates(QString name, std::vector<double> days) {
    Column column(std::move(name), ColumnType::Date);
    column.numbers_ = std::move(days);
    return column;
}

Column Column::ofCodes(QString name, std::vector<LevelCode> codes, QStringList levels) {
    Column column(std::move(name), ColumnType::Category);
    column.codes_ = std::move(codes);
    column.levels_ = std::move(levels);
    return column;
}

Column Column::ofTexts(QString name, const QStringList& texts) {
    QHash<QString, LevelCode> known{{QString(), missingCode}};
    QStringList levels;
    std::vector<LevelCode> codes;
    for (const QString& text : texts) {
        if (!known.contains(text)) {
            known.insert(text, static_cast<LevelCode>(levels.size()));
            levels << text;
        }
        codes.push_back(known.value(text));
    }
    return ofCodes(std::move(name), std::move(codes), std::move(levels));
}

QString Column::text(std::size_t row) const {
    if (isMissing(row))
        return {};
    if (isCategory())
        return levels_[codes_[row]];
    return type_ == ColumnType::Date ? formatDate(numbers_[row]) : formatExact(numbers_[row]);
}

Column Column::select(std::span<const RowIndex> rows) const {
    if (isCategory())
        return ofCodes(name_, gather(codes_, rows), levels_);
    Column column(name_, type_);
    column.numbers_ = gather(numbers_, rows);
    return column;
}

} // namespace claimlens
