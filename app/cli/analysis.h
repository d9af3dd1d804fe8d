#pragma once

#include "engine/present/decision_tables.h"
#include "engine/study/disparity.h"
#include "engine/study/stand_ins.h"
#include "engine/study/test_set.h"

#include <QJsonObject>

namespace claimlens {

struct Breakdown {
    QString column;
    std::vector<GroupResult> groups;
    StandIns standIns;
};
struct LaterCheck;

/// All that `train` and `evaluate` print.
struct Analysis {
    Comparison comparison;
    std::shared_ptr<const SizeRanking> sizes{};
    std::vector<SavingIntervals> savings{};
    /// The model of the breakdown, the claim list and the test look.
    std::size_t chosenModel = 0;
    std::vector<Breakdown> breakdowns{};
    TestLedger ledger{};
    double loadSeconds = 0;
};

QString analysisText(const Analysis& analysis);
QJsonObject analysisJson(const Analysis& analysis);
/// With the keys that one of the models has there, and what was promised, the months and the drift.
QJsonObject laterCheckJson(const LaterCheck& check, const Wording& wording);

} // namespace claimlens
