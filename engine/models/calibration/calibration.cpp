#include "engine/models/calibration/calibration.h"

#include "engine/core/archive.h"
#include "engine/core/errors.h"
#include "engine/core/parallel.h"

#include <algorithm>

namespace claimlens {
namespace {

bool hasBothKinds(std::span<const ClassIndex> labels, ClassIndex positive) {
    const auto positives = std::ranges::count(labels, positive);
    return positives > 0 && positives < std::ssize(labels);
}

std::size_t curveCount(std::size_t classCount) {
    return classCount == 2 ? 1 : classCount;
}

} // namespace

const SettingSpec calibrationSetting{
    .key = "calibration",
    .label = "Calibration",
    .help = "Turns scores into probabilities that match how often the outcome happened in held-out training "
            "rows, which a calculated threshold relies on.",
    .kind = SettingSpec::Kind::Choice,
    .defaultValue = "on",
    .choices = {{"on", "Logistic"}, {"isotonic", "Isotonic"}, {"off", "Off"}},
};

Calibration::Curve Calibration::Curve::fit(CalibrationMethod method, std::span<const ScoreGroup> groups,
                                           ScoreScale scale) {
    if (method == CalibrationMethod::Isotonic)
        return {.isotonic = IsotonicCurve::fit(groups)};
    return {.logistic = LogisticCurve::fit(groups, scale)};
}

double Calibration::Curve::operator()(double score) const {
    if (logistic)
        return (*logistic)(score);
    return isotonic ? (*isotonic)(score) : score;
}

Calibration Calibration::fit(CalibrationMethod method, const Scores& heldOut,
                             std::span<const ClassIndex> labels) {
    Calibration calibration;
    if (method == CalibrationMethod::Off || labels.empty() || !hasBothKinds(labels, labels.front()))
        return calibration;
    calibration.curves_.resize(curveCount(heldOut.classCount));
    parallelFor(calibration.curves_.size(), [&](std::size_t index) {
        const auto positive = static_cast<ClassIndex>(heldOut.classCount == 2 ? 1 : index);
        if (hasBothKinds(labels, positive))
            calibration.curves_[index] = Curve::fit(
                method, groupByScore(heldOut.ofClass(positive), labels, positive), ScoreScale::Probability);
    });
    return calibration;
}

Scores Calibration::apply(Scores scores) const {
    if (isIdentity())
        return scores;
    constexpr std::size_t rowsPerBlock = 8192;
    parallelBlocks(scores.rowCount(), rowsPerBlock, [&](std::size_t begin, std::size_t end) {
        std::array<double, maxClasses> mapped{};
        for (std::size_t index = begin; index < end; ++index) {
            const std::span<double> row = scores.row(index);
            if (row.size() == 2) {
                row[1] = curves_.front()(row[1]);
                row[0] = 1 - row[1];
                continue;
            }
            double total = 0;
            for (std::size_t each = 0; each < row.size(); ++each)
                total += mapped[each] = curves_[each](row[each]);
            for (std::size_t each = 0; each < row.size() && total > 0; ++each)
                row[each] = mapped[each] / total;
        }
    });
    return scores;
}

Calibration Calibration::fitToVendorScore(CalibrationMethod method, std::span<const double> scores,
                                          std::span<const ClassIndex> labels) {
    if (!hasBothKinds(labels, 1))
        throw DataError(CalibrationNeedsBothOutcomes{});
    Calibration calibration;
    calibration.curves_ = {Curve::fit(method, groupByScore(scores, labels, 1), ScoreScale::AnyNumber)};
    return calibration;
}

Scores Calibration::applyToVendorScore(std::span<const double> scores) const {
    Scores both = Scores::zeros(scores.size(), 2);
    for (std::size_t row = 0; row < scores.size(); ++row) {
        both.row(row)[0] = 1 - scores[row];
        both.row(row)[1] = scores[row];
    }
    return apply(std::move(both));
}

Calibration Calibration::load(const ArchiveReader& archive, std::size_t classCount) {
    auto calibration = archive.take<Calibration>();
    ArchiveReader::require(calibration.isIdentity() || calibration.curves_.size() == curveCount(classCount));
    for (const Curve& curve : calibration.curves_)
        ArchiveReader::require((!curve.logistic || curve.logistic->isValid()) &&
                               (!curve.isotonic || curve.isotonic->isValid()));
    return calibration;
}

} // namespace claimlens
