#pragma once

#include "engine/lessons/matrix_experiment.h"

#include <QWidget>

class QLineEdit;

namespace claimlens {

/// A share typed as 0.2, 20% or 20. Empty, and marked as wrong if there is any text, where it is none.
std::optional<double> typedShare(QLineEdit* field);

/// Fields for a sensitivity, a specificity and a prevalence.
class TypedRates : public QWidget {
    Q_OBJECT

public:
    TypedRates();

    /// Empty until all three can be read.
    std::optional<StatedRates> rates();
    bool hasMistake() const;
    void clear();

Q_SIGNALS:
    void changed();

private:
    std::vector<QLineEdit*> fields_;
};

} // namespace claimlens
