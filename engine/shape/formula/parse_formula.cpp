#include "engine/core/errors.h"
#include "engine/shape/formula/functions.h"
#include "engine/shape/formula/grammar.h"

#include <QRegularExpression>

namespace claimlens {
namespace formula_grammar {

/// Builds the tree on a stack, as the grammar's rules match.
class TreeBuilder {
public:
    explicit TreeBuilder(const QString& formula) : formula_(formula) {}

    Expression finish() { return pop().expression; }

    [[noreturn]] void refuse(Fault kind, qsizetype start) const {
        static const QRegularExpression token(R"(\w+|.)", QRegularExpression::UseUnicodePropertiesOption);
        if (kind == Fault::UnclosedBracket)
            start = openings_.back();
        const bool runsToEnd = kind == Fault::UnclosedText || kind == Fault::UnclosedName;
        const QString rest = formula_.mid(start);
        const QString subject = runsToEnd ? rest : token.match(rest).captured();
        throw DataError(FormulaFault{kind, {start, subject.size()}, subject});
    }

    void addNumber(FormulaPlace place) {
        bool isRead = false;
        const double number = textAt(place).toDouble(&isRead);
        if (!isRead)
            refuse(Fault::NumberTooLarge, place.start);
        stack_.push_back({{Operation::Constant, place, ValueType::Number, number}});
    }

    /// An empty text is a gap, so that IF(a > 0, a, "") works as in a spreadsheet.
    void addText(FormulaPlace place) {
        const QString text = enclosedAt(place);
        const ValueType type = text.isEmpty() ? ValueType::Blank : ValueType::Text;
        stack_.push_back({{Operation::Constant, place, type, missingNumber, text}});
    }

    void addBracketedName(FormulaPlace place) {
        stack_.push_back({{.operation = Operation::ColumnValue, .place = place, .text = enclosedAt(place)}});
    }

    void addBareName(FormulaPlace place) {
        const QString name = textAt(place);
        if (const QString capitals = name.toUpper(); capitals == "TRUE" || capitals == "FALSE")
            stack_.push_back(
                {{Operation::Constant, place, ValueType::Truth, capitals == "TRUE" ? 1.0 : 0.0}});
        else
            stack_.push_back({{.operation = Operation::ColumnValue, .place = place, .text = name}});
    }

    void beginCall(FormulaPlace place) {
        const QString name = textAt(place);
        if (const FunctionSignature* function = functionNamed(name)) {
            stack_.push_back({{.operation = function->operation, .place = place, .text = name.toUpper()}});
            return;
        }
        QStringList names;
        for (const FunctionSignature& function : functionSignatures())
            names << QString::fromUtf8(function.name);
        throw DataError(FormulaFault{Fault::UnknownFunction, place, name, nearestName(name, names)});
    }

    /// Gives the top of the stack to what lies under it.
    void addArgument() {
        Built argument = pop();
        Built& call = stack_.back();
        call.height = std::max(call.height, argument.height + 1);
        if (call.height > longestChain)
            refuse(Fault::TooDeep, argument.expression.place.start);
        call.expression.arguments.push_back(std::move(argument.expression));
    }

    void endCall(FormulaPlace place) {
        Expression& call = stack_.back().expression;
        const FunctionSignature& function = *functionNamed(call.text);
        const std::size_t count = call.arguments.size();
        const bool lacksPair = call.operation == Operation::Recode && count % 2 == 0;
        if (count < function.fewest || count > function.most || lacksPair)
            throw DataError(FormulaFault{Fault::ArgumentCount, place, textAt(place), call.text});
        call.place = place;
        if (call.isConstant() && function.gives == 'c')
            call = {Operation::Constant, place, ValueType::Truth, call.text == "TRUE" ? 1.0 : 0.0};
        else if (call.isConstant())
            call.text.clear();
    }

    void open(FormulaPlace place) {
        openings_.push_back(place.start);
        if (std::ssize(openings_) > deepestBrackets)
            refuse(Fault::TooDeep, place.start);
    }
    void close(FormulaPlace /*place*/) { openings_.pop_back(); }
    void widen(FormulaPlace place) { stack_.back().expression.place = place; }

    void addPercent(FormulaPlace place) {
        stack_.push_back({{Operation::Constant, place, ValueType::Number, 100}});
        addInfix(Operation::Divide, place);
    }

    /// `place` begins with any signs, and the operand is on the stack.
    void addSigns(FormulaPlace place) {
        const FormulaPlace operand = stack_.back().expression.place;
        const QString signs = formula_.mid(place.start, operand.start - place.start);
        if (signs.count('-') % 2 == 0)
            return;
        const qsizetype start = place.start + signs.indexOf('-');
        const FormulaPlace whole{start, operand.start + operand.length - start};
        if (Expression& top = stack_.back().expression; top.isConstant() && top.type == ValueType::Number) {
            top.number = -top.number;
            top.place = whole;
            return;
        }
        Built argument = pop();
        stack_.push_back({{.operation = Operation::Negate, .place = whole, .text = "-"}});
        give(std::move(argument));
    }

    /// `place` begins with the sign.
    void addInfix(Operation operation, FormulaPlace place) {
        Built right = pop();
        Built left = pop();
        const qsizetype start = left.expression.place.start;
        const FormulaPlace last = right.expression.place;
        stack_.push_back({{.operation = operation,
                           .place = {start, last.start + last.length - start},
                           .text = formula_.mid(place.start, last.start - place.start).trimmed()}});
        give(std::move(left));
        give(std::move(right));
    }

private:
    struct Built {
        Expression expression;
        int height = 0;
    };

    Built pop() {
        Built top = std::move(stack_.back());
        stack_.pop_back();
        return top;
    }
    void give(Built argument) {
        stack_.push_back(std::move(argument));
        addArgument();
    }
    QString textAt(FormulaPlace place) const { return formula_.mid(place.start, place.length); }
    QString enclosedAt(FormulaPlace place) const {
        const QString written = textAt(place);
        return written.mid(1, written.size() - 2).replace(QString(2, written.back()), written.back());
    }

    const QString& formula_;
    std::vector<Built> stack_;
    std::vector<qsizetype> openings_;
};

template <class Input>
FormulaPlace placeOf(const Input& matched) {
    return {matched.begin() - matched.input().begin(), static_cast<qsizetype>(matched.size())};
}

template <void (TreeBuilder::*Method)(FormulaPlace)>
struct Calling {
    static void apply(const auto& matched, TreeBuilder& builder) { (builder.*Method)(placeOf(matched)); }
};

// clang-format off
template <class Rule> struct Building : peg::nothing<Rule> {};
template <> struct Building<NumberToken> : Calling<&TreeBuilder::addNumber> {};
template <> struct Building<TextToken> : Calling<&TreeBuilder::addText> {};
template <> struct Building<BracketedName> : Calling<&TreeBuilder::addBracketedName> {};
template <> struct Building<BareName> : Calling<&TreeBuilder::addBareName> {};
template <> struct Building<FunctionName> : Calling<&TreeBuilder::beginCall> {};
template <> struct Building<Call> : Calling<&TreeBuilder::endCall> {};
template <> struct Building<Opening> : Calling<&TreeBuilder::open> {};
template <> struct Building<Closing> : Calling<&TreeBuilder::close> {};
template <> struct Building<Bracketed> : Calling<&TreeBuilder::widen> {};
template <> struct Building<PercentSign> : Calling<&TreeBuilder::addPercent> {};
template <> struct Building<Signed> : Calling<&TreeBuilder::addSigns> {};
// clang-format on

template <>
struct Building<Argument> {
    static void apply0(TreeBuilder& builder) { builder.addArgument(); }
};

template <Operation Applied, class Sign, class Right>
struct Building<Infix<Applied, Sign, Right>> {
    static void apply(const auto& matched, TreeBuilder& builder) {
        builder.addInfix(Applied, placeOf(matched));
    }
};

template <Fault Kind>
struct Building<Refuse<Kind>> {
    static void apply(const auto& matched, TreeBuilder& builder) {
        builder.refuse(Kind, placeOf(matched).start);
    }
};

} // namespace formula_grammar

namespace {

/// One byte for each QChar, so that the grammar's places are the formula's. Only the kind of a character
/// matters to the grammar, since texts and names are taken from the formula itself.
std::string asciiShadowOf(const QString& formula) {
    constexpr char16_t lastAscii = 127;
    std::string shadow;
    for (const QChar each : formula) {
        if (each.unicode() <= lastAscii)
            shadow += each.toLatin1();
        else if (each.isSpace())
            shadow += ' ';
        else
            shadow += each.isLetterOrNumber() || each.isMark() ? 'x' : '?';
    }
    return shadow;
}

} // namespace

Expression parseFormula(const QString& formula) {
    namespace grammar = formula_grammar;
    if (formula.trimmed().isEmpty())
        throw DataError(FormulaFault{FormulaFault::Kind::Empty});
    if (formula.size() > longestFormula)
        throw DataError(FormulaFault{FormulaFault::Kind::TooLong, {longestFormula, 1}});
    const std::string shadow = asciiShadowOf(formula);
    grammar::peg::memory_input<grammar::peg::tracking_mode::lazy> input(shadow, "");
    grammar::TreeBuilder builder(formula);
    grammar::peg::parse<grammar::Whole, grammar::Building>(input, builder);
    return builder.finish();
}

} // namespace claimlens
