#include "engine/prepare/resampling.h"

#include "engine/core/random.h"

#include <algorithm>

namespace claimlens {

const SettingSpec resamplingSetting{
    .key = "prepare.imbalance",
    .label = "Rare outcomes",
    .help = "Evens the classes in training rows only. Probabilities are corrected back afterwards.",
    .kind = SettingSpec::Kind::Choice,
    .defaultValue = "none",
    .choices = {{"none", "Leave as they are"},
                {"undersample", "Undersample"},
                {"oversample", "Oversample"},
                {"weight", "Weight the classes"}}};

Sample resample(Features features, Labels labels, std::size_t classCount, Resampling method,
                std::uint64_t seed, const Rows* drawn) {
    Sample sample{std::move(features), std::move(labels), std::vector(classCount, 1.0),
                  std::vector(classCount, 1.0)};
    if (method == Resampling::None || sample.labels.empty())
        return sample;

    std::vector<Rows> members(classCount);
    for (RowIndex row = 0; row < sample.rowCount(); ++row)
        members[sample.labels[row]].push_back(row);
    std::vector<std::size_t> sizes = countClasses(sample.labels, classCount);
    std::erase(sizes, 0);
    // Weights average 1, so that a penalty or a leaf size means what it does without them.
    const double target = method == Resampling::Undersample ? static_cast<double>(std::ranges::min(sizes))
                          : method == Resampling::Oversample
                              ? static_cast<double>(std::ranges::max(sizes))
                              : static_cast<double>(sample.rowCount()) / static_cast<double>(sizes.size());
    Random random(seed);
    Rows kept = drawn ? *drawn : Rows();
    for (std::size_t label = 0; label < classCount; ++label) {
        Rows& rows = members[label];
        if (rows.empty())
            continue;
        sample.priorFactors[label] = static_cast<double>(rows.size()) / target;
        if (method == Resampling::Weight) {
            sample.classWeights[label] = target / static_cast<double>(rows.size());
        } else if (!drawn) {
            random.shuffle(rows);
            for (std::size_t draw = 0; draw < static_cast<std::size_t>(target); ++draw)
                kept.push_back(rows[draw % rows.size()]);
        }
    }
    if (method != Resampling::Weight) {
        std::ranges::sort(kept);
        sample.features = sample.features.select(kept);
        sample.labels = gather(sample.labels, kept);
        sample.origins = std::move(kept);
    }
    return sample;
}

} // namespace claimlens
