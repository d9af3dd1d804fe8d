#pragma once

#include "engine/shape/formula/expression.h"

#include <tao/pegtl.hpp>

// A spreadsheet's grammar, in which -2^2 is 4. No rule is left once it has begun to build, so the parser
// never has anything to undo.

namespace claimlens::formula_grammar {

namespace peg = tao::pegtl;
using Fault = FormulaFault::Kind;

/// Reaching it is the fault.
template <Fault Kind>
struct Refuse : peg::success {};
template <class Rule, Fault Kind>
struct Required : peg::sor<Rule, Refuse<Kind>> {};

struct Spaces : peg::star<peg::space> {};
struct Comparing;

struct Digits : peg::plus<peg::digit> {};
struct Exponent : peg::seq<peg::one<'e', 'E'>, peg::opt<peg::one<'+', '-'>>, Digits> {};
struct Mantissa : peg::sor<peg::seq<Digits, peg::opt<peg::one<'.'>, peg::star<peg::digit>>>,
                           peg::seq<peg::one<'.'>, Digits>> {};
struct NumberToken : peg::seq<Mantissa, peg::opt<Exponent>> {};

/// A closing mark is doubled to stand for itself.
template <char Open, char Close>
struct Enclosed
    : peg::seq<peg::one<Open>, peg::star<peg::sor<peg::two<Close>, peg::not_one<Close>>>, peg::one<Close>> {};
struct TextToken : peg::sor<Enclosed<'"', '"'>, Enclosed<'\'', '\''>> {};
struct BracketedName : Enclosed<'[', ']'> {};
struct Unclosed : peg::sor<peg::seq<peg::at<peg::one<'"', '\''>>, Refuse<Fault::UnclosedText>>,
                           peg::seq<peg::at<peg::one<'['>>, Refuse<Fault::UnclosedName>>> {};

struct Word : peg::seq<peg::identifier_first, peg::star<peg::sor<peg::identifier_other, peg::one<'.'>>>> {};
struct BareName : Word {};
struct FunctionName : peg::seq<Word, peg::at<Spaces, peg::one<'('>>> {};

struct Opening : peg::one<'('> {};
struct Closing : peg::one<')'> {};
struct MustClose
    : peg::sor<Closing, peg::seq<peg::eof, Refuse<Fault::UnclosedBracket>>, Refuse<Fault::Unexpected>> {};
struct Argument : peg::seq<Comparing> {};
struct Arguments : peg::sor<peg::at<peg::one<')'>>, peg::list<Argument, peg::one<',', ';'>>> {};
struct Call : peg::seq<FunctionName, Spaces, Opening, Spaces, Arguments, MustClose> {};
struct Bracketed : peg::seq<Opening, Comparing, MustClose> {};

struct Operand : peg::sor<NumberToken, TextToken, BracketedName, Unclosed, Call, BareName, Bracketed> {};
struct PercentSign : peg::one<'%'> {};
struct Signed : peg::seq<peg::star<peg::sor<peg::space, peg::one<'+', '-'>>>,
                         Required<Operand, Fault::ValueExpected>, Spaces, peg::opt<PercentSign, Spaces>> {};

/// A sign and what follows it, to be applied to what came before.
template <Operation Applied, class Sign, class Right>
struct Infix : peg::seq<Sign, Right> {};

struct Raising : peg::seq<Signed, peg::star<Infix<Operation::Power, peg::one<'^'>, Signed>>> {};
struct Multiplying
    : peg::seq<Raising, peg::star<peg::sor<Infix<Operation::Multiply, peg::one<'*'>, Raising>,
                                           Infix<Operation::Divide, peg::one<'/'>, Raising>>>> {};
struct Adding
    : peg::seq<Multiplying, peg::star<peg::sor<Infix<Operation::Add, peg::one<'+'>, Multiplying>,
                                               Infix<Operation::Subtract, peg::one<'-'>, Multiplying>>>> {};
struct Joining : peg::seq<Adding, peg::star<Infix<Operation::Concat, peg::one<'&'>, Adding>>> {};
struct Relation
    : peg::sor<Infix<Operation::Unequal, peg::sor<peg::string<'<', '>'>, peg::string<'!', '='>>, Joining>,
               Infix<Operation::AtMost, peg::string<'<', '='>, Joining>,
               Infix<Operation::AtLeast, peg::string<'>', '='>, Joining>,
               Infix<Operation::Less, peg::one<'<'>, Joining>,
               Infix<Operation::Greater, peg::one<'>'>, Joining>,
               Infix<Operation::Equal, peg::rep_min_max<1, 2, peg::one<'='>>, Joining>> {};
/// A spreadsheet takes 1 < a < 5, but not to mean what its writer did.
struct Chained : peg::seq<peg::at<peg::one<'<', '>', '='>>, Refuse<Fault::ChainedComparison>> {};
struct Comparing : peg::seq<Joining, peg::opt<Relation, peg::opt<Chained>>> {};

struct Whole : peg::seq<Spaces, peg::opt<peg::one<'='>>, Comparing, Required<peg::eof, Fault::Unexpected>> {};

} // namespace claimlens::formula_grammar
