#pragma once

#include "engine/core/job_control.h"
#include "engine/shape/formula/expression.h"

namespace claimlens {

/// Operations on numbers, run over small blocks of rows so that nothing in between leaves the cache.
class NumberProgram {
public:
    /// Stands for the values that an instruction gives.
    using Slot = std::size_t;

    Slot addConstant(double value);
    Slot addColumn(std::shared_ptr<const Column> numbers);
    /// `values` has one for a gap, and then one for each code of `category`.
    Slot addLookup(std::shared_ptr<const Column> category, std::vector<double> values);
    /// `expression` outlives the program.
    Slot addOperation(const Expression& expression, std::vector<Slot> arguments);

    struct Tally {
        std::size_t gaps = 0;
        /// Only where the result is a gap, so that none in a branch not taken counts. They lack their words.
        std::vector<ZeroDivisions> zeroDivisions{};
    };
    /// Is given the last instruction's values from row `begin`, which is a multiple of 64, on any thread.
    using Taker = std::function<void(std::size_t begin, std::span<const double> values)>;
    Tally run(std::size_t rowCount, const Taker& take, const JobControl& job) const;

private:
    struct Instruction {
        const Expression* expression = nullptr;
        std::vector<Slot> arguments{};
        std::shared_ptr<const Column> column{};
        /// A lookup's values, or a block of the constant.
        std::vector<double> values{};
    };
    class Runner;

    Slot add(Instruction instruction);

    std::vector<Instruction> instructions_;
};

/// Adds `more` to the entry for its place.
void tallyZeroDivisions(std::vector<ZeroDivisions>& tallies, const ZeroDivisions& more);

} // namespace claimlens
