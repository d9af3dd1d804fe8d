#pragma once

#include "engine/pipeline/matching/column_change.h"
#include "widgets/kit/panels.h"

class QCheckBox;
class QScrollArea;

namespace claimlens {

/// Says, column by column, why a file was refused, and lets the user accept it as it is. Hidden while empty.
class ChangesCard : public Card {
public:
    explicit ChangesCard(Wording wording);

    /// Takes back any acceptance.
    void showChanges(const ColumnChanges& changes);
    void clear() { showChanges({}); }
    OnChanges choice() const;

private:
    Wording wording_;
    QLabel* lead_;
    QScrollArea* list_;
    QCheckBox* accept_;
};

} // namespace claimlens
