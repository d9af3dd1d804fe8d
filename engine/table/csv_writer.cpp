#include "engine/table/csv_writer.h"

#include "engine/core/output_file.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens {
namespace {

bool looksLikeFormula(QByteArrayView cell) {
    static const QRegularExpression signedNumber(
        R"(\A\s*[+-]\s*(\p{Sc}?\s*[\d.,][\d.,\x{A0}\x{202F} ]*([eE][+-]?\d+)?[%\p{Sc}]?\s*)?\z)");
    const auto* first =
        std::ranges::find_if(cell, [](char c) { return c != ' ' && c != '\t' && c != '\r' && c != '\n'; });
    if (first == cell.end())
        return false;
    if (*first == '+' || *first == '-')
        return !signedNumber.match(QString::fromUtf8(cell)).hasMatch();
    return *first == '=' || *first == '@';
}

} // namespace

void CsvWriter::addCell(QByteArrayView utf8) {
    if (std::exchange(rowHasCells_, true))
        row_ += separator_;
    // A semicolon or a tab is quoted too: a spreadsheet may split there, and find a formula in the rest.
    const bool needsQuotes = std::ranges::any_of(utf8, [&](char c) {
        return c == separator_ || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t';
    });
    if (needsQuotes)
        row_ += '"';
    if (looksLikeFormula(utf8))
        row_ += '\'';
    if (needsQuotes)
        row_ += utf8.toByteArray().replace('"', "\"\"").toStdString() + '"';
    else
        row_.append(utf8.data(), utf8.size());
}

void CsvWriter::endRow() {
    row_ += '\n';
    writeOrThrow(device_, row_);
    row_.clear();
    rowHasCells_ = false;
}

} // namespace claimlens
