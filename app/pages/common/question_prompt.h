#pragma once

#include <QString>

#include <functional>
#include <vector>

class QWidget;

namespace claimlens {

struct PromptAnswer {
    QString text;
    std::function<void()> act;
    /// An answer that loses something is never the one that Enter gives.
    bool losesSomething = false;
};

/// A question that does not block, in plain text. Cancel is added, and does nothing.
void askBeforeLoss(QWidget* parent, const QString& title, const QString& question, const QString& detail,
                   const std::vector<PromptAnswer>& answers);

} // namespace claimlens
