#pragma once

#include "engine/present/decision_tables.h"

#include <QJsonObject>

namespace claimlens {

/// All that `train` and `evaluate` print.
struct Analysis {
    Comparison comparison;
    std::shared_ptr<const SizeRanking> sizes{};
    std::vector<SavingIntervals> savings{};
    /// The model of the breakdown, the claim list and the test look.
    std::size_t chosenModel = 0;
    QString breakdownColumn{};
    std::vector<GroupResult> breakdown{};
    TestLedger ledger{};
    double loadSeconds = 0;
};

QString analysisText(const Analysis& analysis);
QJsonObject analysisJson(const Analysis& analysis);

} // namespace claimlens
