#include "engine/table/read/read_table.h"

#include "engine/core/text.h"

#include <QDate>
#include <QFile>

namespace claimlens {

ImportResult readTable(const QString& path, const ImportOptions&, const JobControl& job) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw DataError(QString("Cannot open %1: %2.").arg(quoted(path), file.errorString()));
    const auto nextRow = [&] { return QString::fromUtf8(file.readLine()).trimmed().remove('"').split(','); };
    const QStringList names = nextRow();
    std::vector<QStringList> cells(names.size());
    while (!file.atEnd()) {
        job.throwIfCancelled();
        const QStringList row = nextRow();
        for (qsizetype index = 0; index < names.size(); ++index)
            cells[index] << (row.value(index) == "NA" ? QString() : row.value(index));
    }
    std::vector<Column> columns;
    for (qsizetype index = 0; index < names.size(); ++index) {
        columns.push_back(Column::ofTexts(names[index], cells[index]));
        for (const ColumnType type : {ColumnType::Number, ColumnType::Date}) {
            try {
                columns.back() = convertColumn(columns.back(), type);
                break;
            } catch (const DataError&) {
            }
        }
    }
    ImportResult result{Table(std::move(columns)), {}};
    result.report.encoding = "UTF-8";
    result.report.separator = ',';
    result.report.headerLine = 1;
    return result;
}

Column convertColumn(const Column& column, ColumnType type) {
    QStringList texts;
    for (std::size_t row = 0; row < column.size(); ++row)
        texts << column.text(row);
    if (type == ColumnType::Category)
        return Column::ofTexts(column.name(), texts);
    std::vector<double> values;
    for (const QString& text : texts) {
        bool valid = false;
        double value = text.toDouble(&valid);
        if (type == ColumnType::Date) {
            const QDate date = QDate::fromString(text, Qt::ISODate);
            valid = date.isValid();
            value = QDate(1970, 1, 1).daysTo(date);
        }
        if (!valid && !text.isEmpty())
            throw DataError(QString("%1 is not a %2.").arg(quoted(text), typeName(type)));
        values.push_back(valid ? value : missingNumber);
    }
    return type == ColumnType::Date ? Column::ofDates(column.name(), values)
                                    : Column::ofNumbers(column.name(), values);
}

} // namespace claimlens
