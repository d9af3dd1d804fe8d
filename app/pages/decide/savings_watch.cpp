#include "app/pages/decide/savings_watch.h"

namespace claimlens {

SavingsWatch::SavingsWatch(OpenStudy& study) : study_(study) {
    rest_.setSingleShot(true);
    rest_.setInterval(150);
    connect(&rest_, &QTimer::timeout, this, &SavingsWatch::start);
    connect(&study, &OpenStudy::comparisonChanged, this, [this] {
        job_.cancel();
        rest_.start();
    });
}

const ComparisonPointer& SavingsWatch::comparison() const {
    return study_.runs().ticks.empty() ? study_.comparison() : study_.shownComparison();
}

std::span<const SavingIntervals> SavingsWatch::intervals() const {
    return measured_ == comparison() ? std::span(intervals_) : std::span<const SavingIntervals>();
}

const SizeRanking* SavingsWatch::sizes() const {
    const ComparisonPointer& now = comparison();
    const bool stillHolds = sizes_ && now && now->results().plan == measured_->results().plan &&
                            sizeColumnOf(now->plan(), now->settings()) == sizes_->column;
    return stillHolds ? sizes_.get() : nullptr;
}

void SavingsWatch::start() {
    const ComparisonPointer compared = comparison();
    if (!compared) {
        measured_ = nullptr;
        sizes_ = nullptr;
        return;
    }
    const auto work = [compared, known = sizes() ? sizes_ : nullptr](const Job& job) {
        const auto ranked = known ? known : SizeRanking::of(*compared);
        return std::pair(ranked, bootstrapSavings(*compared, ranked.get(), job));
    };
    job_.start({}, work, [this, compared](auto found) {
        measured_ = compared;
        std::tie(sizes_, intervals_) = std::move(found);
        Q_EMIT ready();
    });
}

} // namespace claimlens
