#include "engine/table/csv_writer.h"

#include "engine/core/output_file.h"
#include "engine/table/read/cells/cell_reading.h"
#include "engine/table/read/cells/cell_text.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens {
namespace {

bool isSignedNumber(QByteArrayView cell) {
    static const QRegularExpression signedNumber(
        R"(\A\s*[+-]\s*(\p{Sc}?\s*[\d.,][\d.,\x{A0}\x{202F} ]*([eE][+-]?\d+)?[%\p{Sc}]?\s*)?\z)");
    const auto isDigitOrPoint = [](char c) { return (c >= '0' && c <= '9') || c == '.'; };
    // Most are plain, and the pattern is slow.
    if (std::ranges::all_of(cell.sliced(1), isDigitOrPoint))
        return true;
    return signedNumber.match(QString::fromUtf8(cell)).hasMatch() ||
           reading::readNumber(reading::trimCell({cell.data(), static_cast<std::size_t>(cell.size())}));
}

/// ="007" can only ever be its own text.
bool isGuardedCode(QByteArrayView cell) {
    static const QRegularExpression guardedCode(R"(\A="[\w .\-/]*"\z)");
    return guardedCode.match(QString::fromUtf8(cell)).hasMatch();
}

bool looksLikeFormula(QByteArrayView cell) {
    const auto* first =
        std::ranges::find_if(cell, [](char c) { return c != ' ' && c != '\t' && c != '\r' && c != '\n'; });
    if (first == cell.end())
        return false;
    if (*first == '+' || *first == '-')
        return !isSignedNumber(cell);
    return *first == '@' || (*first == '=' && !isGuardedCode(cell));
}

} // namespace

CsvWriter::CsvWriter(QIODevice& device, char separator) : device_(device), separator_(separator) {
    // A spreadsheet may split at a semicolon or a tab, and find a formula in the rest.
    for (const char mark : {'"', '\n', '\r', ';', '\t', separator})
        isQuoted_[static_cast<unsigned char>(mark)] = true;
}

void CsvWriter::addCell(QByteArrayView utf8) {
    if (std::exchange(rowHasCells_, true))
        row_ += separator_;
    // With no branch for each byte, since nearly every cell needs none.
    bool needsQuotes = false;
    for (const char byte : utf8)
        needsQuotes |= isQuoted_[static_cast<unsigned char>(byte)];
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
