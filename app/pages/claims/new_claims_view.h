#pragma once

#include "app/jobs/job_slot.h"
#include "engine/pipeline/receipt.h"

#include <QWidget>

class QLabel;

namespace claimlens {

class ChartView;
class TableBrowser;

/// The first claims of a file that was just scored, and why the model scores the chosen one as it does.
class NewClaimsView : public QWidget {
public:
    /// The receipt has a shortlist.
    explicit NewClaimsView(const ScoringReceipt& receipt);

private:
    struct Explained;

    void showCount();
    void explain(RowIndex claim);
    void showExplanation(RowIndex claim, const Explained& explained);

    std::shared_ptr<const ShortlistOfClaims> shortlist_;
    std::size_t scoredCount_;
    QLabel* count_;
    TableBrowser* browser_;
    QWidget* panel_ = nullptr;
    QLabel* title_;
    QLabel* decision_;
    QLabel* figures_;
    QLabel* reasons_;
    ChartView* contributions_;
    JobSlot explaining_;
};

} // namespace claimlens
