#pragma once

#include "app/pages/common/page.h"
#include "app/pages/decide/savings_watch.h"
#include "engine/study/claim_list.h"

class QComboBox;
class QLabel;

namespace claimlens {

class MatrixView;

/// Costs at the top, the verdict at the foot, and between them everything that follows the slider.
class DecidePage : public ResultsPage {
    Q_OBJECT

public:
    explicit DecidePage(OpenStudy& study);

Q_SIGNALS:
    void claimsRequested(std::size_t model, const claimlens::ClaimFilter& filter);

private:
    void showClaimsOf(std::size_t shownModel, const ClaimFilter& filter);
    void showComparison();
    void showMatrices(const Comparison& comparison);

    SavingsWatch savings_;
    QLabel* subject_;
    QComboBox* model_;
    QComboBox* figures_;
    QLabel* reach_;
    MatrixView* matrices_;
    QLabel* verdict_;
};

} // namespace claimlens
