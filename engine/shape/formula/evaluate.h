#pragma once

#include "engine/core/job_control.h"
#include "engine/shape/formula/number_program.h"
#include "engine/table/row_mask.h"

namespace claimlens {

/// Given a call such as EARLIER_COUNT as written, and its keys, time and amount in the table's rows, gives
/// the same for rows from elsewhere that count too. They may be none.
using OtherEvents = std::function<Table(const QString& call, const Table& events)>;

/// Works out formulas over one table, and keeps count of what they could not.
class FormulaEvaluation {
public:
    /// The expressions are typedFormula of `formula` and `table`.
    FormulaEvaluation(QString formula, Table table, JobControl job = {}, OtherEvents otherEvents = {});

    /// A truth is the number 1 or 0, and text is a category.
    Column column(const Expression& expression, const QString& name);
    RowMask rowsWhereTrue(const Expression& condition);

    /// In the last result.
    std::size_t gaps() const { return gaps_; }
    const std::vector<ZeroDivisions>& zeroDivisions() const { return zeroDivisions_; }

private:
    struct ResultsByCode;

    QString textAt(FormulaPlace place) const { return formula_.mid(place.start, place.length); }
    std::shared_ptr<const Column> columnOf(const Expression& expression);
    Column compute(const Expression& expression, const QString& name);
    void runNumbers(const Expression& expression, const NumberProgram::Taker& take);
    NumberProgram::Slot compile(const Expression& expression, NumberProgram& program);
    ResultsByCode resultsByCode(const Expression& expression);
    Column categoryOf(const Expression& expression, const QString& name);
    Column bandsNamed(const QString& name, const Expression& call);
    std::vector<double> historyOf(const Expression& call);

    QString formula_;
    Table table_;
    JobControl job_;
    OtherEvents otherEvents_;
    std::size_t gaps_ = 0;
    std::vector<ZeroDivisions> zeroDivisions_;
};

/// A band of numbers, which includes its lower end. An end that is open is NaN.
struct BandName {
    double from = missingNumber;
    double below = missingNumber;
};
QString inWords(const BandName& fact, const Wording& wording);

} // namespace claimlens
