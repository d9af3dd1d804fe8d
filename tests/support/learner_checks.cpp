#include "tests/support/learner_checks.h"

#include "engine/core/archive.h"
#include "engine/core/random.h"

#include <hwy/targets.h>

#include <QScopeGuard>

#include <algorithm>

namespace claimlens::testing {

void onEveryVectorTarget(const std::function<void()>& work) {
    const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        work();
    }
}

QByteArray savedBytes(const Model& model) {
    ArchiveWriter writer;
    model.save(writer);
    return writer.finish();
}

bool survivesDamage(const Learner& learner, const Model& model, const Sample& sample) {
    const QByteArray whole = savedBytes(model);
    Random random(1);
    for (qsizetype at = 0; at < whole.size(); ++at) {
        for (const std::uint32_t byte : {0x00U, 0x7FU, 0xFFU, random.below(256)}) {
            QByteArray damaged = whole;
            damaged[at] = static_cast<char>(byte);
            try {
                ArchiveReader reader(damaged);
                const auto loaded = learner.load(reader, sample.features.schema, sample.classCount());
                if (!areProbabilities(loaded->predict(sample.features, {})))
                    return false;
            } catch (const DataError&) {
                continue;
            }
        }
    }
    return true;
}

bool areProbabilities(const Scores& scores) {
    for (std::size_t index = 0; index < scores.rowCount(); ++index) {
        const std::span<const double> row = scores.row(index);
        if (!(std::abs(std::accumulate(row.begin(), row.end(), 0.0) - 1) < 1e-9) || std::ranges::min(row) < 0)
            return false;
    }
    return true;
}

} // namespace claimlens::testing
