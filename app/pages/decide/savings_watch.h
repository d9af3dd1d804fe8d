#pragma once

#include "app/study/open_study.h"
#include "engine/study/baselines.h"

#include <QTimer>

namespace claimlens {

/// Works out, in the background and once the costs have come to rest, what is too slow to follow the slider.
class SavingsWatch : public QObject {
    Q_OBJECT

public:
    explicit SavingsWatch(OpenStudy& study);

    /// The models that the verdict weighs: those that the user ticked, or else all, drawn or not. May be
    /// null.
    const ComparisonPointer& comparison() const;
    /// For that comparison. Empty until they are ready.
    std::span<const SavingIntervals> intervals() const;
    /// Null until it is ready, or without a size column.
    const SizeRanking* sizes() const;

Q_SIGNALS:
    void ready();

private:
    void start();

    OpenStudy& study_;
    ComparisonPointer measured_;
    std::shared_ptr<const SizeRanking> sizes_;
    std::vector<SavingIntervals> intervals_;
    QTimer rest_;
    JobSlot job_;
};

} // namespace claimlens
