#pragma once

#include "app/study/open_study.h"
#include "widgets/kit/panels.h"

class QCheckBox;

namespace claimlens {

class CheckList;

/// Defines the outcome, and shows its class counts.
class OutcomeCard : public Card {
public:
    explicit OutcomeCard(OpenStudy& study);

private:
    void showSettings();
    void showValues();
    void tickValues(const QStringList& values);
    void showPlan();
    void chooseColumn(int index);
    void chooseValues();
    void chooseThreshold();

    OpenStudy& study_;
    QComboBox* column_;
    QComboBox* kind_;
    CheckList* values_;
    QCheckBox* undecidedAreNegative_;
    QLineEdit* threshold_;
    QLabel* summary_;
    /// Why the typed threshold was not taken.
    QString refusal_;
    /// The outcome whose threshold was last put in the field.
    std::optional<OutcomeDefinition> shown_;
    /// The column whose values are listed.
    std::shared_ptr<const Column> listed_;
    JobSlot suggesting_;
    JobSlot listing_;
};

} // namespace claimlens
