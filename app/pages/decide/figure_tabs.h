#pragma once

#include <QTabWidget>

namespace claimlens {

class OpenStudy;
class SavingsWatch;

/// The tables above the matrices. Only the one on screen is kept up to date.
class FigureTabs : public QTabWidget {
public:
    FigureTabs(OpenStudy& study, const SavingsWatch& savings);

    /// Whether the table on screen is a long one, which needs the matrices' room too.
    bool needsFullHeight() const { return longTabs_.contains(currentIndex()); }
    /// Or a panel's wrapping text would take room from the matrices.
    bool hasHeightForWidth() const override { return false; }

private:
    QList<int> longTabs_;
};

} // namespace claimlens
