#pragma once

#include <QString>

namespace claimlens {

/// The answer to a lesson's question, as the engine works it out.
struct Answer {
    double value = 0;
    double tolerance = 0;
    /// What the commonest mistake comes to.
    double slip = 0;
    QString working;
    /// Whether 25 can only mean 25%.
    bool isShare = false;
};

enum class Mark : std::uint8_t { Right, Slip, TooLow, TooHigh, Unreadable };

/// Reads 0.25, 25%, 1/4 and 1,200.
Mark markAnswer(const QString& typed, const Answer& answer);

} // namespace claimlens
