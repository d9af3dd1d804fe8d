#pragma once

#include <QString>

#include <string>
#include <vector>

namespace claimlens::reading {

/// What a cell's number format says of its meaning.
class NumberFormat {
public:
    NumberFormat() = default;
    explicit NumberFormat(const QString& code);
    /// One of those that ECMA-376 numbers and a workbook does not spell out.
    static NumberFormat builtIn(int id);

    /// A number, a date in ISO 8601, a time, or a code as the sheet shows it. Empty for the day 0 that a
    /// formula makes of a blank date.
    std::string spell(double number, bool countsFrom1904, bool isFormula) const;

private:
    enum class Shows : std::uint8_t { Number, Date, Time, Code };
    /// A code's picture, for the numbers up to `most`. Digits go where it has `zeroSlot` or `digitSlot`.
    struct Picture {
        QString text;
        double most = 0;
    };

    explicit NumberFormat(Shows shows) : shows_(shows) {}

    Shows shows_ = Shows::Number;
    std::vector<Picture> pictures_;
};

} // namespace claimlens::reading
