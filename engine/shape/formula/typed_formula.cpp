#include "engine/core/errors.h"
#include "engine/shape/formula/calendar.h"
#include "engine/shape/formula/functions.h"

#include <algorithm>

namespace claimlens {
namespace {

bool isNumeric(ValueType type) {
    return type == ValueType::Number || type == ValueType::Truth;
}

ValueType typeLettered(char letter) {
    switch (letter) {
    case 'c':
        return ValueType::Truth;
    case 'd':
        return ValueType::Date;
    case 't':
        return ValueType::Text;
    default:
        return ValueType::Number;
    }
}

bool fitsLetter(ValueType type, char letter) {
    if (type == ValueType::Blank || letter == 'a' || letter == 's')
        return true;
    if (letter == 'o' || letter == 'r')
        return type != ValueType::Text;
    return letter == 'n' || letter == 'c' ? isNumeric(type) : type == typeLettered(letter);
}

/// Lets "2020-01-31" stand where a date is wanted.
void readAsDate(Expression& expression) {
    if (!expression.isConstant() || expression.type != ValueType::Text)
        return;
    if (const double days = daysOfIsoDate(expression.text); !std::isnan(days))
        expression = {Operation::Constant, expression.place, ValueType::Date, days};
}

class FormulaTyping {
public:
    FormulaTyping(const QString& formula, const Table& table, const QString& ownName)
        : formula_(formula), table_(table), names_(table.names()), ownName_(ownName) {}

    void settle(Expression& expression, bool mayBeKey = false) const {
        if (expression.operation == Operation::Key && !mayBeKey)
            refuse(Kind::MisplacedKey, expression);
        for (Expression& argument : expression.arguments)
            settle(argument, expression.readsEarlierRows() && &argument == &expression.arguments.front());
        if (expression.operation == Operation::ColumnValue)
            settleColumn(expression);
        else if (!expression.isConstant())
            settleOperation(expression);
    }

private:
    using Kind = FormulaFault::Kind;

    [[noreturn]] void refuse(Kind kind, const Expression& at, const QString& other = {},
                             ValueType wanted = ValueType::Blank) const {
        const QString subject = formula_.mid(at.place.start, at.place.length);
        throw DataError(FormulaFault{kind, at.place, subject, other, at.type, wanted});
    }

    void settleColumn(Expression& column) const {
        const std::optional<std::size_t> index = findName(names_, column.text);
        const bool isOwnName = !ownName_.isEmpty() && nameKey(column.text) == nameKey(ownName_);
        if (isOwnName && (!index || column.text == ownName_))
            throw DataError(FormulaFault{Kind::SelfReference, column.place, column.text});
        if (!index)
            throw DataError(FormulaFault{Kind::UnknownColumn, column.place, column.text,
                                         nearestName(column.text, names_)});
        const Column& found = table_.column(*index);
        column.text = found.name();
        if (found.isCategory())
            column.type = ValueType::Text;
        else
            column.type = found.type() == ColumnType::Date ? ValueType::Date : ValueType::Number;
    }

    void settleOperation(Expression& expression) const {
        using enum Operation;
        if (const FunctionSignature* function = functionNamed(expression.text)) {
            settleBy(expression, function->takes, function->gives);
            checkConstants(expression);
            if (expression.operation == If)
                expression.arguments.resize(3);
        } else if (expression.operation == Add || expression.operation == Subtract) {
            settleSum(expression);
        } else if (expression.operation == Concat) {
            settleBy(expression, "a", 't');
        } else if (expression.operation >= Equal && expression.operation <= AtLeast) {
            settleBy(expression, "s", 'c');
            turnIntoGapTest(expression);
        } else {
            settleBy(expression, "n", 'n');
        }
        if (expression.operation == Divide || expression.operation == Mod)
            if (const Expression& divisor = expression.arguments[1];
                divisor.isConstant() && divisor.number == 0)
                refuse(Kind::AlwaysDividesByZero, divisor);
    }

    void settleBy(Expression& call, std::string_view takes, char gives) const {
        std::vector<Expression*> alike;
        for (std::size_t index = 0; index < call.arguments.size(); ++index) {
            Expression& argument = call.arguments[index];
            const char letter = takes[std::min(index, takes.size() - 1)];
            if (letter == 'd' || letter == 'r')
                readAsDate(argument);
            if (!fitsLetter(argument.type, letter))
                refuse(Kind::WrongType, argument, call.text, typeLettered(letter));
            if (letter == 's' || letter == 'r')
                alike.push_back(&argument);
        }
        const ValueType shared = sharedType(alike, call);
        call.type = gives == 's' ? shared : typeLettered(gives);
    }

    ValueType sharedType(const std::vector<Expression*>& alike, const Expression& call) const {
        if (std::ranges::count(alike, ValueType::Date, &Expression::type) > 0)
            for (Expression* each : alike)
                readAsDate(*each);
        ValueType shared = ValueType::Blank;
        for (const Expression* each : alike) {
            if (each->type == ValueType::Blank || each->type == shared)
                continue;
            if (shared != ValueType::Blank && !(isNumeric(shared) && isNumeric(each->type)))
                refuse(Kind::MixedTypes, *each, call.text, shared);
            shared = shared == ValueType::Blank ? each->type : ValueType::Number;
        }
        return shared;
    }

    /// Days are added to a date or taken from it, and one date less another is days.
    void settleSum(Expression& sum) const {
        Expression& left = sum.arguments[0];
        Expression& right = sum.arguments[1];
        readAsDate(left);
        readAsDate(right);
        const bool isFromDate = left.type == ValueType::Date;
        const bool mayBeDate = isFromDate == (sum.operation == Operation::Subtract);
        settleBy(sum, mayBeDate ? "oo" : "on", 'n');
        if (isFromDate != (right.type == ValueType::Date))
            sum.type = ValueType::Date;
    }

    /// a = "" asks whether a is a gap, as in a spreadsheet.
    static void turnIntoGapTest(Expression& comparison) {
        const bool asksEqual = comparison.operation == Operation::Equal;
        auto& sides = comparison.arguments;
        const auto gap = std::ranges::find_if(
            sides, [](const Expression& side) { return side.isConstant() && side.type == ValueType::Blank; });
        if (gap == sides.end() || (!asksEqual && comparison.operation != Operation::Unequal))
            return;
        sides.erase(gap);
        comparison.operation = Operation::IsBlank;
        if (asksEqual)
            return;
        Expression negated{Operation::Not, comparison.place, ValueType::Truth};
        negated.arguments.push_back(std::move(comparison));
        comparison = std::move(negated);
    }

    void checkConstants(const Expression& call) const {
        const std::vector<Expression>& arguments = call.arguments;
        const auto requireNumber = [&](std::size_t index, double least, double most) {
            if (index >= arguments.size())
                return;
            const Expression& argument = arguments[index];
            if (!argument.isConstant() || !(argument.number >= least && argument.number <= most))
                refuse(Kind::ConstantExpected, argument, call.text);
        };
        if (call.readsEarlierRows())
            requireNumber(call.operation == Operation::EarlierSum ? 3 : 2, 0, HUGE_VAL);
        if (call.operation == Operation::Weekday)
            requireNumber(1, 1, 3);
        for (std::size_t index = 1; call.operation == Operation::Bands && index < arguments.size(); ++index) {
            requireNumber(index, -HUGE_VAL, HUGE_VAL);
            if (index > 1 && arguments[index].number <= arguments[index - 1].number)
                refuse(Kind::CutsOutOfOrder, arguments[index]);
        }
    }

    const QString& formula_;
    const Table& table_;
    QStringList names_;
    const QString& ownName_;
};

void gatherColumns(const Expression& expression, bool isInOtherRows, Lineage& read) {
    if (expression.operation == Operation::ColumnValue) {
        read.values << expression.text;
        if (isInOtherRows)
            read.inOtherRows << expression.text;
    }
    for (const Expression& argument : expression.arguments)
        gatherColumns(argument, isInOtherRows || expression.readsEarlierRows(), read);
}

qsizetype editsBetween(const QString& first, const QString& second) {
    std::vector<qsizetype> edits(second.size() + 1);
    std::iota(edits.begin(), edits.end(), 0);
    for (const QChar letter : first) {
        qsizetype diagonal = edits[0]++;
        for (qsizetype place = 1; place <= second.size(); ++place) {
            const qsizetype replacing = diagonal + (letter == second[place - 1] ? 0 : 1);
            diagonal = edits[place];
            edits[place] = std::min({replacing, edits[place] + 1, edits[place - 1] + 1});
        }
    }
    return edits.back();
}

} // namespace

Expression typedFormula(const QString& formula, const Table& table, const QString& ownName) {
    Expression expression = parseFormula(formula);
    FormulaTyping(formula, table, ownName).settle(expression);
    return expression;
}

Lineage columnsReadBy(const Expression& expression) {
    Lineage read;
    gatherColumns(expression, false, read);
    read.values.removeDuplicates();
    read.inOtherRows.removeDuplicates();
    read.all = read.values;
    return read;
}

QString nearestName(const QString& name, const QStringList& names) {
    constexpr qsizetype lettersCompared = 80;
    constexpr double furthest = 0.6;
    const QString wanted = nameKey(name.left(lettersCompared));
    QString nearest;
    double least = furthest;
    for (const QString& each : names) {
        const QString key = nameKey(each.left(lettersCompared));
        const auto longer = static_cast<double>(std::max<qsizetype>({key.size(), wanted.size(), 1}));
        double distance = static_cast<double>(editsBetween(wanted, key)) / longer;
        // A part of a name, or its letters in another order, is a likelier slip than the edits suggest.
        const bool isPart = key.contains(wanted) || wanted.contains(key);
        if (wanted.size() > 2 && key.size() > 2 && (isPart || std::ranges::is_permutation(key, wanted)))
            distance /= 2;
        if (distance < least) {
            least = distance;
            nearest = each;
        }
    }
    return nearest;
}

} // namespace claimlens
