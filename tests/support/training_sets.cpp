#include "tests/support/training_sets.h"

#include "engine/core/random.h"

#include <algorithm>

namespace claimlens::testing {

TrainingSet LabelledTable::trainingSet(const TrainingOptions& options) const {
    return {predictors, labels, classCount, Folds::stratified(labels, 10, options.seed), options};
}

TrainingSet trainingSetOf(std::vector<Column> predictors, const Labels& labels,
                          const TrainingOptions& options) {
    const std::size_t classCount = std::max<std::size_t>(2, std::ranges::max(labels) + 1U);
    return LabelledTable{Table(std::move(predictors)), labels, classCount}.trainingSet(options);
}

LabelledTable randomTable(std::size_t rows, std::size_t classCount, std::uint64_t seed) {
    Random random(seed);
    std::vector<double> signal(rows);
    std::vector<double> steps(rows);
    std::vector<double> noise(rows);
    std::vector<LevelCode> kinds(rows);
    std::vector<LevelCode> colours(rows);
    Labels labels(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        signal[row] = random.normal();
        const double step = random.below(5);
        steps[row] = random.below(10) == 0 ? missingNumber : step;
        noise[row] = 1000 * random.uniform();
        kinds[row] = static_cast<LevelCode>(random.below(6));
        colours[row] = static_cast<LevelCode>(random.below(4)) + missingCode;
        const double latent =
            signal[row] + 0.3 * (step - 2) + (kinds[row] % 2 == 0 ? -0.6 : 0.6) + random.normal();
        const auto classes = static_cast<double>(classCount);
        labels[row] = static_cast<ClassIndex>(std::min(classes - 1, classes / (1 + std::exp(0.5 - latent))));
    }
    return {Table({Column::ofNumbers("signal", signal), Column::ofNumbers("steps", steps),
                   Column::ofNumbers("noise", noise),
                   Column::ofCodes("kind", kinds, {"a", "b", "c", "d", "e", "f"}),
                   Column::ofCodes("colour", colours, {"red", "green", "blue"})}),
            labels, classCount};
}

} // namespace claimlens::testing
