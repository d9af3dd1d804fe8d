#pragma once

#include "app/jobs/job_slot.h"
#include "app/pages/data/steps/editors/clicked_condition.h"
#include "app/pages/data/steps/step_preview.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace claimlens {

/// One line of a filter: a column, a test and a value.
class ClauseRow : public QWidget {
    Q_OBJECT

public:
    /// `number` counts from 1, and tells the rows' controls apart.
    ClauseRow(int number, StepInputPointer input, const Clause& clause);

    Clause clause() const;
    /// Offers the column's commonest levels, or says its range. Sealed cells have no part in either.
    void showValues(StepInputPointer input);
    void markValue(bool isWrong);

Q_SIGNALS:
    void edited();
    void submitted();
    void removalRequested();

private:
    void showTests(Clause::Test wanted);

    StepInputPointer input_;
    std::vector<Clause::Test> tests_;
    QComboBox* column_;
    QComboBox* test_;
    QComboBox* level_;
    QLineEdit* amount_;
    JobSlot listing_;
};

} // namespace claimlens
