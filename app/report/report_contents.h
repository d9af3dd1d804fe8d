#pragma once

#include "app/report/report.h"
#include "engine/study/study.h"

namespace claimlens::report {

/// Whether the report may show single claims: the top of the review list, and levels that only one claim has.
enum class ClaimData : bool { LeftOut, Included };

/// Works out every figure, on any thread. The charts are not yet drawn. Throws DataError without results.
Report composeReport(const Study& study, ClaimData claimData, const JobControl& job = {});

} // namespace claimlens::report
