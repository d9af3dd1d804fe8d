#pragma once

#include "widgets/tables/text_table.h"

namespace claimlens {

// A table as LaTeX, in three parts so that its rows can be streamed. What the cells say stays text.

/// Up to and including the header.
QString latexOpening(const TextTable& table);
QString latexRow(const TextTable& table, const QStringList& cells);
QString latexClosing(const TextTable& table);

} // namespace claimlens
