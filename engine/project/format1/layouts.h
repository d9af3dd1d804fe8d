#pragma once

#include "engine/project/format1/reader.h"

namespace claimlens::format1 {

/// Reads one value of format 1, and writes it as format 2.
using Layout = std::function<void(Reader&, ArchiveWriter&)>;

struct Field {
    const char* name;
    Layout layout;
};

/// In format 1's order, under format 2's names.
using Fields = std::vector<Field>;

void copyFields(const Fields& fields, Reader& in, ArchiveWriter& out);

/// Every stretch of a format 1 file whose layout does not depend on values outside it.
struct Layouts {
    Layouts();

    /// All but the settings' values, which follow.
    Fields settings;
    Fields decisionAndLedger;
    Fields sources;
    Fields column;
    Fields categories;
    Fields numbers;
    Fields uses;
    Fields outcomeStart;
    Fields outcomeEnd;
    Fields preparation;
    /// A model's, after its name and before its fitted form.
    Fields modelHead;
    /// By learner. A forest's trees follow, as many as its options say.
    std::map<QString, Fields> fitted;
    Layout forestTree;
    Fields calibrationAndScores;
    Layout scores;
};

} // namespace claimlens::format1
