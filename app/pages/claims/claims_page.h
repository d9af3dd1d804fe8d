#pragma once

#include "app/jobs/job_slot.h"
#include "app/pages/common/page.h"
#include "engine/study/claim_list.h"

class QComboBox;
class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace claimlens {

class ClaimPanel;
struct ScoringReceipt;
class TableBrowser;

/// The review list: a model's flagged claims by expected saving, or those of one cell of its matrix. The
/// claims of the file that was last scored have a tab beside it.
class ClaimsPage : public ResultsPage {
    Q_OBJECT

public:
    explicit ClaimsPage(OpenStudy& study);

    void showClaims(std::size_t model, const ClaimFilter& filter);
    /// Opens the dialog that scores a file.
    void askForNewClaims();

private:
    QLayout* tabsOver(QLayout* ownClaims);
    void showNewClaims(const ScoringReceipt& receipt, const QString& path);
    void forgetNewClaims();
    QWidget* listOverPanel();
    void keepSelection();
    void showChoices();
    void forgetList();
    void listChosenClaims();
    void showList(ClaimList list, std::size_t outcomeColumn);
    void showCount();
    void exportList();

    QComboBox* model_;
    QComboBox* filter_;
    QLabel* count_;
    QPushButton* score_;
    TableBrowser* browser_;
    ClaimPanel* panel_;
    QTabBar* sources_ = nullptr;
    QStackedWidget* lists_ = nullptr;
    std::vector<ClaimFilter> filters_;
    ClaimList list_;
    /// The claim to select, if the list that is on its way has it.
    std::optional<RowIndex> followed_;
    JobSlot listing_;
    JobSlot exporting_;
};

} // namespace claimlens
