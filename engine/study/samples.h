#pragma once

#include "engine/study/study.h"

namespace claimlens {

/// A built-in synthetic table.
struct BuiltInSample {
    /// For the command line.
    QString key;
    QString title;
    std::size_t rows;
    Table (*table)(std::size_t rows, std::uint64_t seed);
    /// Ready to train.
    Study (*study)();
};

/// The claims come first.
const std::vector<BuiltInSample>& samples();

struct UnknownSample {
    QString key;
    QStringList known;
};
QString inWords(const UnknownSample& fact, const Wording& wording);

/// Throws UsageError if there is none.
const BuiltInSample& sampleNamed(const QString& key);

} // namespace claimlens
