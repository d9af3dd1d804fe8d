#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace claimlens {

class FigureView;
class OpenStudy;

/// The sealed test set: one model and threshold are fixed, then revealed, and every look is listed.
class TestSetPanel : public QWidget {
public:
    explicit TestSetPanel(OpenStudy& study);

private:
    void refresh();
    void confirmReveal();

    OpenStudy& study_;
    QLabel* state_;
    QLabel* caveat_;
    QComboBox* model_;
    QPushButton* reveal_;
    QPushButton* details_;
    FigureView* looks_;
};

} // namespace claimlens
