#pragma once

#include "engine/table/table.h"

namespace claimlens {

inline constexpr std::size_t defaultEmailRows = 600;
inline constexpr std::size_t defaultFruitRows = 300;

/// Synthetic e-mails, about a third of them with `kind` = spam.
Table sampleEmails(std::size_t rows = defaultEmailRows, std::uint64_t seed = 1);

/// Synthetic fruit, whose `fruit` is apple, lemon or orange in turn. Apples and oranges overlap.
Table sampleFruit(std::size_t rows = defaultFruitRows, std::uint64_t seed = 1);

} // namespace claimlens
