#pragma once

#include "engine/study/view_choices.h"

#include <QWidget>

#include <functional>

namespace claimlens {

/// A service that a window offers to all that is in it, as one of its direct children. Null if there is none.
template <class Service>
Service* serviceAbove(const QWidget* widget) {
    for (; widget; widget = widget->parentWidget())
        if (auto* service =
                widget->isWindow() ? widget->findChild<Service*>({}, Qt::FindDirectChildrenOnly) : nullptr)
            return service;
    return nullptr;
}

/// Where the views in a window keep what the user chose.
class ViewMemory : public QObject {
    Q_OBJECT

public:
    /// Both are saved with the study, but only work makes it ask to be saved.
    enum class Effort : std::uint8_t { Work, Glance };

    explicit ViewMemory(QWidget* window) : QObject(window) {}
    static ViewMemory* of(const QWidget* widget) { return serviceAbove<ViewMemory>(widget); }

    const ViewChoices& views() const { return views_; }
    void edit(const QString& view, const std::function<void(Choices&)>& change, Effort effort = Effort::Work);
    /// With those of another study.
    void replace(ViewChoices views);

Q_SIGNALS:
    void changed();
    /// Changed by the user.
    void edited(claimlens::ViewMemory::Effort effort);

private:
    ViewChoices views_;
};

} // namespace claimlens
