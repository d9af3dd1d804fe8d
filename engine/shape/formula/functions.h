#pragma once

#include "engine/shape/formula/expression.h"

#include <string_view>

namespace claimlens {

/// What a function takes and gives. Each is a letter:
///
///     n number   c condition   d date   t text   o number or date   a anything
///     s anything, of one type with the other s       r as s, but a number or a date
struct FunctionSignature {
    static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

    std::string_view name;
    Operation operation;
    /// The last letter stands for any further arguments.
    std::string_view takes;
    char gives;
    std::size_t fewest;
    std::size_t most;
};

/// By name.
std::span<const FunctionSignature> functionSignatures();

/// Whatever its case. Null if there is none.
const FunctionSignature* functionNamed(const QString& name);

} // namespace claimlens
