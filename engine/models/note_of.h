#pragma once

#include "engine/core/archive.h"
#include "engine/models/fit_note.h"

namespace claimlens {

/// Enrolled as the program starts, for every type that noteOf is used with, so no list of them is kept.
template <Fact Value>
inline const SavedFact::Kind* const savedKindOf = SavedFact::enrol(
    {.name = Value::savedName,
     .save = [](const Finding& fact, ArchiveWriter& archive) { archive.fieldsOf(*fact.as<Value>()); },
     .load = [](const ArchiveReader& archive) { return Finding(archive.take<Value>()); }});

/// `Value` has a `savedName` of its own, such as "forest.summary", and `fields` unless it is empty.
template <Fact Value>
FitNote noteOf(Value fact) {
    return SavedFact(std::move(fact), savedKindOf<Value>);
}

} // namespace claimlens
