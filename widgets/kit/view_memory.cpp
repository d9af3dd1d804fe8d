#include "widgets/kit/view_memory.h"

namespace claimlens {

void ViewMemory::edit(const QString& view, const std::function<void(Choices&)>& change, Effort effort) {
    const Choices before = choicesOf(views_, view);
    Choices after = before;
    change(after);
    if (after == before)
        return;
    if (after.empty())
        views_.erase(view);
    else
        views_[view] = std::move(after);
    Q_EMIT edited(effort);
    Q_EMIT changed();
}

void ViewMemory::replace(ViewChoices views) {
    views_ = std::move(views);
    Q_EMIT changed();
}

} // namespace claimlens
