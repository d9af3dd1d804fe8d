#pragma once

#include "engine/table/read/source/row_source.h"

#include <QIODevice>

namespace claimlens::reading {

/// The rows of a text file, read in memory that does not grow with it.
std::unique_ptr<RowSource> openText(std::unique_ptr<QIODevice> file, const ImportOptions& options,
                                    std::size_t blockBytes);

} // namespace claimlens::reading
