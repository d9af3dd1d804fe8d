#pragma once

#include "app/study/open_study.h"
#include "widgets/kit/panels.h"

namespace claimlens {

class RatioSlider;

/// The costs, the slider, the threshold and the capacity. Where errors are counted, only the threshold.
class CostBar : public Card {
public:
    explicit CostBar(OpenStudy& study);

private:
    using Edit = std::function<void(DecisionSettings&, const QString& text)>;

    void onTyped(QLineEdit* field, const Edit& edit);
    void apply(const std::function<void(DecisionSettings&)>& edit);
    void connectControls();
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
    QLabel* note_;
    QLabel* missedLabel_;
    QWidget* twoClassCosts_;
    QWidget* twoClassRule_;
    QWidget* thresholdSlider_;
    QWidget* capacityRow_;
    QPushButton* matrix_;
};

/// New costs bring a threshold that was set by hand back to the formula.
void setLosses(DecisionSettings& decision, const LossMatrix& losses);

} // namespace claimlens
