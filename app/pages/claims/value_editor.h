#pragma once

#include "engine/explain/claim_values.h"

#include <QTableWidget>

namespace claimlens {

/// A claim's values, each of which can be typed over or, for a category, chosen.
class ValueEditor : public QTableWidget {
    Q_OBJECT

public:
    ValueEditor();

    /// Marks the values that are edited or that followed an edit, and levels that training never saw.
    void showValues(std::vector<ClaimValue> values, const ClaimEdits& edits, QStringList followed);
    const std::vector<ClaimValue>& values() const { return values_; }

Q_SIGNALS:
    void edited(const QString& column, const QString& text);

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fill();

    std::vector<ClaimValue> values_;
    ClaimEdits edits_;
    QStringList followed_;
};

} // namespace claimlens
