#pragma once

#include "engine/study/test_set.h"

#include <QDialog>

namespace claimlens {

/// All that the latest look at the test set showed: its ROC curve, its matrix and every rate.
class TestLookDialog : public QDialog {
public:
    /// `ledger` has a look.
    TestLookDialog(const TestLedger& ledger, const Wording& wording, QWidget* parent);
};

} // namespace claimlens
