#pragma once

#include "app/study/open_study.h"
#include "widgets/kit/panels.h"

class QListWidget;

namespace claimlens {

/// Defines the outcome, and shows its class counts.
class OutcomeCard : public Card {
public:
    explicit OutcomeCard(OpenStudy& study);

private:
    void showSettings();
    void showValues();
    void showPlan();
    void chooseColumn(int index);
    void chooseValues();
    void chooseThreshold();

    OpenStudy& study_;
    QComboBox* column_;
    QComboBox* kind_;
    QListWidget* values_;
    QLineEdit* threshold_;
    QLabel* summary_;
    /// The column whose values are listed.
    std::shared_ptr<const Column> listed_;
    JobSlot suggesting_;
    JobSlot listing_;
};

/// A list of names to tick. Only the user's own ticks emit itemChanged.
QListWidget* makeCheckList(const QString& name);
void showChecks(QListWidget* list, const QStringList& names, const QStringList& ticked);

} // namespace claimlens
