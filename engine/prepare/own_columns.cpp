#include "engine/prepare/own_columns.h"

#include <QRegularExpression>

namespace claimlens {

std::set<std::size_t> ownColumnsOf(const Table& table) {
    static const QRegularExpression score(R"(^(probability|score)$)");
    static const QRegularExpression decision(R"(^decision$)");
    static const QRegularExpression saving(R"(^(expected_saving|margin)$)");
    static const QRegularExpression detail(R"(^(probability_.+|reason_\d+|unseen_levels|expected_saving)$)");
    QStringList names = table.names();
    for (QString& name : names)
        name = name.toLower().replace(' ', '_').remove("claimlens_");
    std::set<std::size_t> own;
    for (qsizetype first = 0; first < names.size(); ++first) {
        qsizetype last = first + (names.value(first + 1).contains(saving) ? 2 : 1);
        if (!names[first].contains(score) || table.column(first).type() != ColumnType::Number ||
            !names.value(last).contains(decision))
            continue;
        while (names.value(last + 1).contains(detail))
            ++last;
        for (qsizetype index = first; index <= last; ++index)
            own.insert(index);
    }
    return own;
}

} // namespace claimlens
