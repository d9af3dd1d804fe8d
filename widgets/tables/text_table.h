#pragma once

#include "engine/core/job_control.h"
#include "engine/present/figure_table.h"
#include "engine/table/table.h"

#include <functional>

class QAbstractItemModel;

namespace claimlens {

/// A table on its way out, to the clipboard or a file. It holds copies, so any thread may read it.
struct TextTable {
    QString title;
    QStringList header;
    /// For each column, whether it holds figures, which stand to the right.
    std::vector<bool> isFigures{};
    std::size_t rowCount = 0;
    std::function<QStringList(std::size_t)> row{};

    /// Itself. Throws UsageError if it is too large for a clipboard.
    const TextTable& checkedForCopying() const;
};

/// With numbers in full, and missing cells empty.
TextTable textTableOf(const QString& title, const Table& table);
TextTable textTableOf(const FigureTable& figures);
/// As a small model shows it, less the columns that `shows` denies.
TextTable textTableOf(const QString& title, const QAbstractItemModel& model,
                      const std::function<bool(int column)>& shows);

enum class TableMarkup : std::uint8_t { Tabs, Html, Latex, Markdown };

/// In each of them, what the cells say stays text. Throws as checkedForCopying does.
QString markedUp(const TextTable& table, TableMarkup markup);

/// So that it pastes as a table into a spreadsheet or a word processor. Throws likewise.
void copyAsTable(const TextTable& table);

/// As LaTeX if the path ends in .tex, as Markdown if in .md, and otherwise as writeTable does.
void writeTextTable(const QString& path, const TextTable& table, const JobControl& job = {});

} // namespace claimlens
