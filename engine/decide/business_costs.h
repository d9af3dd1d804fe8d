#pragma once

#include "engine/decide/losses.h"

#include <optional>

namespace claimlens {

/// Two classes' costs as a business states them: every review is paid for, whatever it finds, and catching a
/// claim saves what missing it would lose.
struct BusinessCosts {
    Loss review{};
    Loss recovery{};

    /// Empty unless the matrix has this form.
    static std::optional<BusinessCosts> of(const LossMatrix& losses);
    LossMatrix matrix() const;
};

/// As Loss::parse, but a bare "70%" is a share of `amountColumn`, and nothing is below zero.
Loss parseRecovery(const QString& text, const QString& field, const QString& amountColumn,
                   DecimalHabits habits);

struct ShareOfNoColumn {
    QString field;
    QString text;
};
QString inWords(const ShareOfNoColumn& fact, const Wording& wording);

/// The sign or code in the text that `loss` was read from, such as £ or CHF. Empty if there is none.
QString currencyTypedIn(const QString& text, const Loss& loss);

/// With the study's currency, wherever the text still reads back.
QString textWithCurrency(const Loss& loss, const Wording& wording, DecimalHabits habits = {.point = true});

} // namespace claimlens
