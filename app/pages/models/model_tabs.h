#pragma once

#include "engine/study/results.h"

#include <QTabBar>

namespace claimlens {

/// A tab for each of the study's models, with its colour.
class ModelTabs : public QTabBar {
public:
    explicit ModelTabs(const QString& name);

    /// Stays on the model that was last chosen, whenever it is among them. Emits nothing.
    void showModels(const StudyResults& results);

protected:
    void changeEvent(QEvent* event) override;

private:
    void paintSwatches();

    std::vector<std::uint32_t> series_;
    QString wanted_;
};

/// Replaces the tabs only if they differ, and emits nothing. Without a `current`, the first is.
void setTabs(QTabBar& bar, const QStringList& titles, int current);

} // namespace claimlens
