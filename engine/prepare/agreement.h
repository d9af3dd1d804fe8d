#pragma once

#include <cmath>

namespace claimlens {

/// A row is set beside a relative and a stranger. In how many such trios only the relative, only the
/// stranger, or neither agrees with the row.
struct Agreement {
    double onlyRelative = 0;
    double onlyStranger = 0;
    double neither = 0;

    void add(bool relativeAgrees, bool strangerAgrees) {
        // By arithmetic, since a branch on either could not be predicted.
        const int relative = relativeAgrees ? 1 : 0;
        const int stranger = strangerAgrees ? 1 : 0;
        onlyRelative += relative * (1 - stranger);
        onlyStranger += stranger * (1 - relative);
        neither += (1 - relative) * (1 - stranger);
    }
    /// Cohen's kappa: 0 if relatives agree only as strangers do, and 1 if they always agree. It is 0 too
    /// unless McNemar's test puts it beyond chance.
    double strength() const {
        constexpr double standardErrors = 4;
        const double lead = onlyRelative - onlyStranger;
        return lead > standardErrors * std::sqrt(onlyRelative + onlyStranger)
                   ? lead / (onlyRelative + neither)
                   : 0;
    }
};

} // namespace claimlens
