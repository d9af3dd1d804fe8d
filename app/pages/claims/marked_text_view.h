#pragma once

#include "engine/explain/telling_words.h"

#include <QPlainTextEdit>

namespace claimlens {

/// A claim's own texts, as plain text, with the words that move its score marked. Hidden while there are
/// none.
class MarkedTextView : public QPlainTextEdit {
public:
    MarkedTextView();

    void showTexts(std::vector<MarkedText> texts);

protected:
    void changeEvent(QEvent* event) override;

private:
    void paintMarks();

    std::vector<MarkedText> texts_;
};

} // namespace claimlens
