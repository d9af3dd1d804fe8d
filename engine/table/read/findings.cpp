#include "engine/table/read/findings.h"

#include "engine/core/text.h"
#include "engine/table/read/cells/cell_text.h"

namespace claimlens::reading {
namespace {

void reportRows(ImportReport& report, const RowNotes& rows, const Layout& layout) {
    using Kind = ImportNote::Kind;
    const auto add = [&](Kind kind, const LineTally& tally, const QStringList& texts = {}) {
        if (tally.count == 0)
            return;
        ImportNote note{.kind = kind,
                        .line = tally.lines.front(),
                        .count = tally.count,
                        .texts = texts,
                        .isSheet = layout.isSheet};
        for (const LineNumber line : tally.lines)
            note.examples.push_back({line});
        report.findings.push_back(std::move(note));
    };
    add(Kind::RowsSetAside, rows.setAside,
        {rows.setAsideTexts.empty() ? QString() : rows.setAsideTexts.front().text});
    add(Kind::ShortRows, rows.tooShort, {QString::number(layout.leastCells)});
    add(Kind::RowsInsideCell, rows.swallowing);
    add(Kind::TotalsKept, rows.likeTotals, {cellText(rows.firstTotalLabel)});
    // The rules and comments of other notations arrive as blank rows.
    if (report.notation == Notation::Separated)
        add(Kind::BlankRows, rows.blank);
}

void reportNames(ImportReport& report, const Survey& survey) {
    using Kind = ImportNote::Kind;
    const Layout& layout = survey.layout;
    const std::vector<std::size_t> inUse = survey.columnsInUse();
    if (inUse.size() < layout.width())
        report.findings.push_back(
            {.kind = Kind::UnnamedColumnsLeftOut, .count = layout.width() - inUse.size()});
    if (layout.headerLine == noHeader) {
        report.findings.push_back({Kind::NoHeader});
        return;
    }
    if (layout.groupLine)
        report.findings.push_back(
            {.kind = Kind::NamesJoined, .line = *layout.groupLine, .isSheet = layout.isSheet});
    for (const std::size_t column : inUse) {
        const QString& name = layout.names[static_cast<qsizetype>(column)];
        const QString written = layout.isUnnamed(column) ? QString() : cellText(layout.headerCells[column]);
        if (levelKey(written) != levelKey(name))
            report.findings.push_back({.kind = Kind::ColumnRenamed,
                                       .line = layout.headerLine,
                                       .column = name,
                                       .count = column + 1,
                                       .texts = written.isEmpty() ? QStringList() : QStringList(written)});
    }
}

} // namespace

ImportReport reportSurvey(const RowSource& source, const Survey& survey) {
    const Layout& layout = survey.layout;
    ImportReport report = source.format();
    report.headerLine = layout.headerLine;
    report.decimalMark = survey.settlement.decimalMark;
    report.dateOrder = survey.settlement.dateOrder;
    report.setAside = survey.rows.setAsideTexts;
    if (QStringList sheets = report.sheets; sheets.size() > 1) {
        sheets.move(sheets.indexOf(report.sheet), 0);
        report.findings.push_back({.kind = ImportNote::Kind::OtherSheets, .texts = sheets});
    }
    for (const auto& [column, cells] : source.declarations().uncalculated)
        if (column < layout.width())
            report.findings.push_back({.kind = ImportNote::Kind::Uncalculated,
                                       .line = cells.firstRow,
                                       .column = layout.names[static_cast<qsizetype>(column)],
                                       .count = cells.count,
                                       .isSheet = true});
    reportRows(report, survey.rows, layout);
    reportNames(report, survey);
    for (const std::size_t column : survey.columnsInUse())
        report.conventions[layout.names[static_cast<qsizetype>(column)]] =
            conventionsOf(survey.settlement.columns[column], survey.evidence[column]);
    return report;
}

} // namespace claimlens::reading
