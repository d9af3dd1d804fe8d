#pragma once

#include "engine/study/results.h"

#include <QTabBar>

namespace claimlens {

/// A tab for each of the study's models, with its colour.
class ModelTabs : public QTabBar {
public:
    /// Where room is tight, more than a few tabs go without their colours and stand closer.
    enum class Room : std::uint8_t { Ample, Tight };

    explicit ModelTabs(const QString& name, Room room = Room::Ample);

    /// Stays on the model that was last chosen, whenever it is among them. Emits nothing.
    void showModels(const StudyResults& results);

protected:
    void changeEvent(QEvent* event) override;

private:
    void paintSwatches();

    Room room_;
    std::vector<std::uint32_t> series_;
    QString wanted_;
};

/// Replaces the tabs only if they differ, and emits nothing. Without a `current`, the first is.
void setTabs(QTabBar& bar, const QStringList& titles, int current);

} // namespace claimlens
