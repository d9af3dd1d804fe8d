#pragma once

#include <QListWidget>

namespace claimlens {

/// One step as the list shows it.
struct StepLine {
    QString title;
    /// Such as "Drops 320 rows", or why it cannot be done.
    QString effect;
    bool isOn = true;
    bool hasFailed = false;
    /// It is still being written, and is no part of the study.
    bool isDraft = false;
};

/// The steps in their order, each with a switch and its effect. It only asks for changes: its owner makes
/// them, and shows the list again.
class StepList : public QListWidget {
    Q_OBJECT

public:
    StepList();

    /// Emits nothing.
    void showLines(const std::vector<StepLine>& lines, int current);

Q_SIGNALS:
    void switched(int row, bool isOn);
    void moveRequested(int from, int to);
    void removalRequested(int row);
    void editRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void dropEvent(QDropEvent* event) override;
};

} // namespace claimlens
