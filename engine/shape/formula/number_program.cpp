#include "engine/shape/formula/number_program.h"

#include "engine/core/parallel.h"
#include "engine/shape/formula/calendar.h"
#include "engine/shape/formula/number_operations.h"
#include "engine/table/block_simd.h"

#include <algorithm>

namespace claimlens {
namespace {

constexpr std::size_t rowsPerFormulaBlock = 512;
constexpr std::size_t rowsPerFormulaTask = 64 * rowsPerFormulaBlock;

} // namespace

/// One thread's working space.
class NumberProgram::Runner {
public:
    Runner(const std::vector<Instruction>& instructions, std::size_t blockSize)
        : instructions_(instructions), blockSize_(blockSize), space_(instructions.size() * blockSize),
          values_(instructions.size()) {}

    void run(std::size_t begin, std::size_t count, const Taker& take, Tally& tally) {
        for (Slot slot = 0; slot < instructions_.size(); ++slot)
            values_[slot] = valuesOf(instructions_[slot], begin, {&space_[slot * blockSize_], count});
        const std::span results(values_.back(), count);
        take(begin, results);
        const std::size_t gaps = block_simd::countGaps(results);
        tally.gaps += gaps;
        if (gaps == 0)
            return;
        for (const Instruction& instruction : instructions_)
            if (const Expression* expression = instruction.expression;
                expression &&
                (expression->operation == Operation::Divide || expression->operation == Operation::Mod))
                findZeroDivisions(instruction, begin, results, tally.zeroDivisions);
    }

private:
    const double* valuesOf(const Instruction& instruction, std::size_t begin, std::span<double> room) {
        if (instruction.expression) {
            arguments_.clear();
            for (const Slot slot : instruction.arguments)
                arguments_.push_back(values_[slot]);
            applyToNumbers(instruction.expression->operation, arguments_, room);
            if (instruction.expression->type == ValueType::Date)
                std::ranges::transform(room, room.begin(), withinCalendar);
            return room.data();
        }
        if (!instruction.column)
            return instruction.values.data();
        if (!instruction.column->isCategory())
            return &instruction.column->numbers()[begin];
        block_simd::lookUp(&instruction.column->codes()[begin], instruction.values, room);
        return room.data();
    }

    void findZeroDivisions(const Instruction& division, std::size_t begin, std::span<const double> results,
                           std::vector<ZeroDivisions>& tallies) const {
        const double* dividends = values_[division.arguments[0]];
        const double* divisors = values_[division.arguments[1]];
        ZeroDivisions found{division.expression->arguments[1].place};
        for (std::size_t row = 0; row < results.size(); ++row)
            if (divisors[row] == 0 && std::isnan(results[row]) && !std::isnan(dividends[row]) &&
                found.rowCount++ == 0)
                found.firstRow = static_cast<RowIndex>(begin + row);
        if (found.rowCount > 0)
            tallyZeroDivisions(tallies, found);
    }

    const std::vector<Instruction>& instructions_;
    std::size_t blockSize_;
    std::vector<double> space_;
    std::vector<const double*> values_;
    std::vector<const double*> arguments_;
};

NumberProgram::Slot NumberProgram::add(Instruction instruction) {
    instructions_.push_back(std::move(instruction));
    return instructions_.size() - 1;
}

NumberProgram::Slot NumberProgram::addConstant(double value) {
    return add({.values = std::vector(rowsPerFormulaBlock, value)});
}

NumberProgram::Slot NumberProgram::addColumn(std::shared_ptr<const Column> numbers) {
    return add({.column = std::move(numbers)});
}

NumberProgram::Slot NumberProgram::addLookup(std::shared_ptr<const Column> category,
                                             std::vector<double> values) {
    return add({.column = std::move(category), .values = std::move(values)});
}

NumberProgram::Slot NumberProgram::addOperation(const Expression& expression, std::vector<Slot> arguments) {
    return add({&expression, std::move(arguments)});
}

NumberProgram::Tally NumberProgram::run(std::size_t rowCount, const Taker& take,
                                        const JobControl& job) const {
    std::vector<Tally> byTask(rowCount / rowsPerFormulaTask + 1);
    parallelBlocks(rowCount, rowsPerFormulaTask, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        Runner runner(instructions_, std::min(rowsPerFormulaBlock, end - begin));
        for (std::size_t start = begin; start < end; start += rowsPerFormulaBlock)
            runner.run(start, std::min(rowsPerFormulaBlock, end - start), take,
                       byTask[begin / rowsPerFormulaTask]);
    });
    Tally whole;
    for (const Tally& tally : byTask) {
        whole.gaps += tally.gaps;
        for (const ZeroDivisions& each : tally.zeroDivisions)
            tallyZeroDivisions(whole.zeroDivisions, each);
    }
    return whole;
}

void tallyZeroDivisions(std::vector<ZeroDivisions>& tallies, const ZeroDivisions& more) {
    if (const auto found = std::ranges::find(tallies, more.place, &ZeroDivisions::place);
        found != tallies.end())
        found->rowCount += more.rowCount;
    else
        tallies.push_back(more);
}

} // namespace claimlens
