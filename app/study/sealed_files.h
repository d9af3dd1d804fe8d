#pragma once

#include "engine/shape/step.h"
#include "engine/table/row_query.h"

namespace claimlens {

class OpenStudy;
struct StudyData;

// The study's own files hold its test claims too, and can be chosen wherever a file can.

/// Of the rows that were read, with appended ones after them, those from this file. None if it is not one of
/// the study's.
Rows rowsReadFrom(const QString& path, const StudyData& data, const Steps& steps);

/// Gives the sealed cells of a table read from `path` with any options. Empty if the file holds none.
std::function<SealedCells(const Table&)> sealOf(const QString& path, const OpenStudy& study);

} // namespace claimlens
