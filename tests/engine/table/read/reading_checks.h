#pragma once

#include "engine/table/read/read_table.h"

namespace claimlens::testing {

/// Reads these bytes as a file.
ImportResult readBytes(const QByteArray& bytes, const ImportOptions& options = {});

/// As above, cut into blocks of about `blockBytes`.
ImportResult readInBlocksOf(std::size_t blockBytes, const QByteArray& bytes,
                            const ImportOptions& options = {});

/// "age:number=30|41| region:category=EU||NA": each column's name, type and cells.
QString spelledOut(const Table& table);

/// The messages of the findings of one kind, a line each.
QString messagesOf(const ImportResult& result, ImportNote::Kind kind);

} // namespace claimlens::testing
