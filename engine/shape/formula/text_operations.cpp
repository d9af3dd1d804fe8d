#include "engine/shape/formula/text_operations.h"

#include <algorithm>

namespace claimlens {
namespace {

/// That of a spreadsheet's cell. Without a limit, a few SUBSTITUTEs could fill the memory.
constexpr qsizetype longestCellText = 32'767;

FormulaCell truthCell(bool holds) {
    return {holds ? 1.0 : 0.0};
}

FormulaCell textCell(const QString& text) {
    return {missingNumber, text.size() > longestCellText ? QString() : text};
}

/// `length` characters from `start`, counted from 0, or from the end if `isFromEnd`.
FormulaCell partOfText(const QString& text, double start, double length, bool isFromEnd = false) {
    if (!(start >= 0 && length >= 0))
        return {};
    const std::u32string letters = text.toStdU32String();
    const auto size = static_cast<double>(letters.size());
    const auto count = static_cast<std::size_t>(std::min(length, size));
    const auto first = isFromEnd ? letters.size() - count : static_cast<std::size_t>(std::min(start, size));
    return textCell(QString::fromStdU32String(letters.substr(first, count)));
}

FormulaCell substituted(QString text, const QString& old, const QString& fresh) {
    if (old.isEmpty())
        return textCell(text);
    const bool growsTooLong = text.count(old) * (fresh.size() - old.size()) > longestCellText;
    return growsTooLong ? FormulaCell() : textCell(text.replace(old, fresh));
}

FormulaCell comparedTexts(Operation operation, const QString& left, const QString& right) {
    if (right.isEmpty())
        return {};
    const int order = left.compare(right, Qt::CaseInsensitive);
    switch (operation) {
    case Operation::Equal:
        return truthCell(order == 0);
    case Operation::Unequal:
        return truthCell(order != 0);
    case Operation::Less:
        return truthCell(order < 0);
    case Operation::AtMost:
        return truthCell(order <= 0);
    case Operation::Greater:
        return truthCell(order > 0);
    default:
        return truthCell(order >= 0);
    }
}

/// Those that give a gap for a gap. The first argument is none.
FormulaCell applyToPresentText(Operation operation, std::span<const FormulaCell> arguments) {
    using enum Operation;
    const QString& text = arguments[0].text;
    const double count = arguments.size() > 1 ? arguments[1].number : 1;
    switch (operation) {
    case In:
        return truthCell(std::ranges::any_of(arguments.subspan(1), [&](const FormulaCell& other) {
            return text.compare(other.text, Qt::CaseInsensitive) == 0;
        }));
    case Length:
        return {static_cast<double>(text.toUcs4().size())};
    case Left:
        return partOfText(text, 0, count);
    case Right:
        return partOfText(text, 0, count, true);
    case Mid:
        return partOfText(text, count - 1, arguments[2].number);
    case Upper:
        return textCell(text.toUpper());
    case Lower:
        return textCell(text.toLower());
    case Trim:
        return textCell(text.simplified());
    case Contains:
        return truthCell(text.contains(arguments[1].text, Qt::CaseInsensitive));
    case Substitute:
        return substituted(text, arguments[1].text, arguments[2].text);
    case Value: {
        bool isNumber = false;
        const double number = text.toDouble(&isNumber);
        return {isNumber && std::isfinite(number) ? number : missingNumber};
    }
    default:
        return comparedTexts(operation, text, arguments[1].text);
    }
}

} // namespace

bool worksOnText(const Expression& expression) {
    const bool readsText =
        expression.operation == Operation::Length || expression.operation == Operation::Contains;
    return readsText || expression.type == ValueType::Text ||
           std::ranges::count(expression.arguments, ValueType::Text, &Expression::type) > 0;
}

FormulaCell applyToTexts(Operation operation, std::span<const FormulaCell> arguments) {
    const FormulaCell& first = arguments[0];
    switch (operation) {
    case Operation::If:
        return std::isnan(first.number) ? FormulaCell() : arguments[first.number != 0 ? 1 : 2];
    case Operation::IsBlank:
        return truthCell(first.text.isEmpty());
    case Operation::Coalesce:
        for (const FormulaCell& each : arguments)
            if (!each.text.isEmpty())
                return each;
        return {};
    case Operation::Concat: {
        QString whole;
        for (std::size_t index = 0; index < arguments.size() && whole.size() <= longestCellText; ++index)
            whole += arguments[index].text;
        return textCell(whole);
    }
    case Operation::Recode:
        for (std::size_t index = 1; index < arguments.size(); index += 2)
            if (arguments[index].text == first.text)
                return arguments[index + 1];
        return first;
    default:
        return first.text.isEmpty() ? FormulaCell() : applyToPresentText(operation, arguments);
    }
}

} // namespace claimlens
