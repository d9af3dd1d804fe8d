#pragma once

#include "app/study/open_study.h"
#include "widgets/kit/panels.h"

namespace claimlens {

class RatioSlider;

/// The costs in either form, the slider, the threshold, the capacity and the volume. Where errors are
/// counted, only the threshold.
class CostBar : public Card {
public:
    explicit CostBar(OpenStudy& study);

private:
    using Edit = std::function<void(DecisionSettings&, const QString& text)>;

    void onTyped(QLineEdit* field, const Edit& edit);
    void apply(const std::function<void(DecisionSettings&)>& edit);
    void connectControls();
    void takeCost(DecisionSettings& decision, const QLineEdit* field) const;
    void switchForm();
    void showCosts(const Comparison& comparison);
    void showVolume(const Comparison& comparison);
    void chooseOrigin(int choice);
    void fitCostFields();
    void showWording(const Wording& wording);
    void showDecision();

    OpenStudy& study_;
    QLineEdit* falseAlarm_;
    QLineEdit* missedClaim_;
    RatioSlider* slider_;
    QLineEdit* threshold_;
    QComboBox* origin_;
    QLineEdit* target_;
    QLineEdit* capacity_;
    QLineEdit* volume_;
    QLabel* note_;
    QLabel* cells_;
    QLabel* falseAlarmLabel_;
    QLabel* missedLabel_;
    QWidget* twoClassCosts_;
    QWidget* twoClassRule_;
    QWidget* thresholdSlider_;
    QWidget* capacityRow_;
    QWidget* cellsRow_;
    QPushButton* otherForm_;
    QPushButton* matrix_;
    /// Whether the two fields are a review's cost and what a catch saves. Where a review is free, the matrix
    /// does not tell.
    bool isBusinessForm_ = false;
    /// What the capacity's field last held, even if the study refused it.
    std::optional<Capacity> typedCapacity_;
};

} // namespace claimlens
