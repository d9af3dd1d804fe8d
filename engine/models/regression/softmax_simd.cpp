#include "engine/models/regression/softmax_simd.h"

#include <numbers>

// Vectors whose size is unknown when compiling cannot stand in arrays.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/regression/softmax_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, productTile> rowDoubles;
constexpr hn::RebindToUnsigned<decltype(rowDoubles)> rowBits;
using RowDoubles = hn::Vec<decltype(rowDoubles)>;

/// Of a power that is not positive, to the last digit or so. Highway's own fuses its steps on some
/// processors.
HWY_INLINE RowDoubles exponentialOf(RowDoubles power) {
    constexpr double leastPower = -700;
    constexpr int mantissaBits = 52;
    // Adding this rounds to a whole number, which then stands in the lowest bits.
    constexpr double rounder = 0x1.8p52;
    // The logarithm of 2 in two parts, the first so short that its multiples are exact.
    constexpr double logTwoHead = 0x1.62e42feep-1;
    constexpr double logTwoTail = 0x1.a39ef35793c76p-33;
    const auto all = [](double value) HWY_ATTR { return hn::Set(rowDoubles, value); };
    const RowDoubles held = hn::Max(power, all(leastPower));
    const RowDoubles rounded = hn::Add(hn::Mul(held, all(std::numbers::log2e)), all(rounder));
    const RowDoubles doublings = hn::Sub(rounded, all(rounder));
    const RowDoubles rest =
        hn::Sub(hn::Sub(held, hn::Mul(doublings, all(logTwoHead))), hn::Mul(doublings, all(logTwoTail)));
    RowDoubles series = all(1.0 / 479001600);
    HWY_UNROLL(12)
    for (const double factorial : {39916800, 3628800, 362880, 40320, 5040, 720, 120, 24, 6, 2, 1, 1})
        series = hn::Add(hn::Mul(series, rest), all(1 / factorial));
    const auto exponent = hn::ShiftLeft<mantissaBits>(hn::BitCast(rowBits, rounded));
    return hn::BitCast(rowDoubles, hn::Add(hn::BitCast(rowBits, series), exponent));
}

PanelFit fitRows(const PanelOutcomes& outcomes, std::span<PanelValues> logOdds, PanelValues* residuals) {
    // A class this close to the true one is still its rival.
    constexpr double tiedLogOddsWithin = 1e-6;
    const RowDoubles zero = hn::Zero(rowDoubles);
    const RowDoubles one = hn::Set(rowDoubles, 1);
    PanelFit fit;
    for (std::size_t row = 0; row < rowsPerPanel; row += hn::Lanes(rowDoubles)) {
        const auto load = [row](const PanelValues& values)
                              HWY_ATTR { return hn::LoadU(rowDoubles, &values[row]); };
        const RowDoubles places = load(outcomes.places);
        const auto isOwn = [&](std::size_t each) HWY_ATTR {
            return hn::Eq(places, hn::Set(rowDoubles, static_cast<double>(each)));
        };
        RowDoubles highest = zero;
        RowDoubles own = zero;
        for (std::size_t each = 1; each < logOdds.size(); ++each) {
            highest = hn::Max(highest, load(logOdds[each]));
            own = hn::IfThenElse(isOwn(each), load(logOdds[each]), own);
        }
        own = hn::Sub(own, highest);
        const RowDoubles leastOfRival = hn::Sub(own, hn::Set(rowDoubles, tiedLogOddsWithin));
        RowDoubles total = zero;
        RowDoubles rivals = zero;
        for (PanelValues& ofClass : logOdds) {
            const RowDoubles behind = hn::Sub(load(ofClass), highest);
            rivals = hn::Add(rivals, hn::IfThenElseZero(hn::Gt(behind, leastOfRival), one));
            const RowDoubles odds = exponentialOf(behind);
            hn::StoreU(odds, rowDoubles, &ofClass[row]);
            total = hn::Add(total, odds);
        }
        for (std::size_t each = 1; each < logOdds.size(); ++each) {
            const RowDoubles probability = hn::Div(load(logOdds[each]), total);
            const RowDoubles residual = hn::Sub(hn::IfThenElseZero(isOwn(each), one), probability);
            hn::StoreU(probability, rowDoubles, &logOdds[each][row]);
            hn::StoreU(hn::Mul(residual, load(outcomes.weights)), rowDoubles, &residuals[each][row]);
        }
        fit.wrong += hn::CountTrue(rowDoubles, hn::And(hn::Gt(rivals, one), hn::Ge(places, zero)));
        hn::StoreU(own, rowDoubles, &fit.ownLogOdds[row]);
        hn::StoreU(total, rowDoubles, &fit.totals[row]);
    }
    return fit;
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(fitRows);

PanelFit fitPanel(const PanelOutcomes& outcomes, std::span<PanelValues> logOdds, PanelValues* residuals) {
    return HWY_DYNAMIC_DISPATCH(fitRows)(outcomes, logOdds, residuals);
}

} // namespace claimlens
#endif
