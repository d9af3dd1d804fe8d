#include "engine/pipeline/reasons/usual_values.h"

#include "engine/core/random.h"
#include "engine/core/text.h"

#include <algorithm>
#include <numeric>

namespace claimlens {

UsualValues::UsualValues(const FittedPipeline& pipeline, std::size_t predictor)
    : source_(pipeline.predictors[predictor]), fitted_(pipeline.preparation.predictors()[predictor]),
      baseline_(pipeline.baselines[predictor]),
      rowCount_(std::max(1.0, std::reduce(baseline_.counts.begin(), baseline_.counts.end()))) {
    std::map<QString, QString> spellings;
    if (fitted_.feature >= 0)
        for (const QString& level : pipeline.preparation.schema()[fitted_.feature].levels)
            if (fitted_.levelOf.contains(fitted_.keyOf(level)))
                spellings.try_emplace(levelKey(level), level);
    for (const auto& [key, place] : baseline_.commonest)
        levels_.push_back({key, spellings[key], baseline_.valueCount(place) / rowCount_});
    std::ranges::stable_sort(levels_, std::greater(), &CommonLevel::share);
}

double UsualValues::numberAt(double share) const {
    // So that rounding cannot decide a count that is exactly the share.
    constexpr double margin = 0.01;
    const double wanted = share * (rowCount_ - baseline_.gapCount()) + margin;
    double atOrBelow = 0;
    for (std::size_t bin = 0; bin < baseline_.edges.size(); ++bin) {
        atOrBelow += baseline_.valueCount(bin);
        if (atOrBelow > wanted)
            return baseline_.edges[bin];
    }
    return baseline_.edges.empty() ? fitted_.fill : baseline_.edges.back();
}

QString UsualValues::levelAt(double share) const {
    // Any level that training never saw is prepared as the rare ones are.
    static const auto rare = QStringLiteral("(any rare level)");
    double covered = baseline_.gapCount() / rowCount_;
    if (share < covered)
        return {};
    for (const CommonLevel& level : levels_) {
        covered += level.share;
        if (share < covered)
            return level.spelling.isEmpty() ? rare : level.spelling;
    }
    return rare;
}

LevelBesideUsual UsualValues::besideLevels(const QString& level) const {
    LevelBesideUsual found{level};
    const auto own = std::ranges::find(levels_, levelKey(level), &CommonLevel::key);
    if (own != levels_.end() && !own->spelling.isEmpty())
        found.share = own->share;
    if (own != levels_.begin())
        found.commonest = levels_.front().spelling;
    return found;
}

Reason UsualValues::beside(const Column& column, RowIndex row) const {
    constexpr double fifth = 0.2;
    if (column.isMissing(row))
        return {source_, GapBesideUsual{baseline_.gapCount() / rowCount_}};
    if (source_.isText)
        return {source_, OwnWording{}};
    if (column.isCategory())
        return {source_, besideLevels(column.text(row))};
    return {source_, NumberBesideUsual{column.numbers()[row], numberAt(fifth), numberAt(0.5),
                                       numberAt(1 - fifth), fitted_.minimum, fitted_.maximum}};
}

Column UsualValues::standIns(std::size_t count) const {
    std::vector<double> shares(count);
    for (std::size_t index = 0; index < count; ++index)
        shares[index] = (static_cast<double>(index) + 0.5) / static_cast<double>(count);
    std::uint64_t seed = 0;
    for (const QChar letter : fitted_.name)
        seed = Random::derive(seed, letter.unicode());
    Random(seed).shuffle(shares);

    if (!fitted_.isCategory && !source_.isText) {
        for (double& share : shares)
            share = numberAt(share);
        return Column::ofNumbers(fitted_.name, std::move(shares));
    }
    QStringList texts;
    for (const double share : shares)
        texts << (source_.isText ? QString() : levelAt(share));
    return Column::ofTexts(fitted_.name, texts);
}

} // namespace claimlens
