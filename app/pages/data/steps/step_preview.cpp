#include "app/pages/data/steps/step_preview.h"

#include "engine/explore/column_profile.h"
#include "engine/shape/join.h"

#include <QHash>

namespace claimlens {
namespace {

/// Builds the views of one step that worked.
class PreviewViews {
public:
    PreviewViews(const StepInput& before, const Step& step, const ShapedTable& after)
        : before_(before), step_(step), after_(after), effect_(after.shaping.effects.front()) {}

    std::vector<PreviewRows> all() const {
        std::vector<PreviewRows> views{result()};
        for (PreviewRows& view : particulars())
            if (!view.rows.empty())
                views.push_back(std::move(view));
        return views;
    }

private:
    using Kind = PreviewRows::Kind;

    bool isTestRow(RowIndex rowAfter) const {
        const RowIndex row = after_.shaping.originOf(rowAfter);
        return row < before_.sealed.rows.size() && before_.sealed.rows[row];
    }

    PreviewRows viewOf(Kind kind, const Table& table, std::vector<bool> testRows, Rows rows) const {
        // A join makes many columns, which would push its keys out of sight.
        QStringList names =
            (effect_.join ? effect_.read + effect_.made : effect_.made + effect_.read) + table.names();
        names.removeDuplicates();
        QHash<QString, std::size_t> places;
        for (std::size_t index = 0; index < table.columnCount(); ++index)
            places[table.column(index).name()] = index;
        std::vector<std::shared_ptr<const Column>> columns;
        SealedCells sealed{std::move(testRows)};
        for (const QString& name : names) {
            if (!places.contains(name))
                continue;
            // A step leaves the columns before it in their places.
            const std::size_t index = places[name];
            const bool isSealed = index < before_.sealed.columns.size() && before_.sealed.columns[index];
            columns.push_back(table.columns()[index]);
            sealed.columns.push_back(isSealed);
            sealed.wholeColumns.push_back(isSealed && before_.sealed.hidesWhole(index));
        }
        return {kind, Table(std::move(columns)), std::move(sealed), std::move(rows)};
    }

    template <class Test>
    PreviewRows afterWhere(Kind kind, Test isShown) const {
        std::vector<bool> testRows(after_.table.rowCount());
        for (RowIndex row = 0; row < testRows.size(); ++row)
            testRows[row] = isTestRow(row);
        return viewOf(kind, after_.table, std::move(testRows), rowsWhere(after_.table.rowCount(), isShown));
    }

    /// Joined columns have not been through the leak check, so any of them may hold the outcome.
    PreviewRows result() const {
        PreviewRows view =
            afterWhere(Kind::Result, [&](RowIndex row) { return !effect_.join || !isTestRow(row); });
        view.omitsTestRows = view.rows.size() < after_.table.rowCount();
        return view;
    }

    PreviewRows dropped() const {
        std::vector<bool> isKept(effect_.rowsBefore);
        for (RowIndex row = 0; row < effect_.rowsAfter; ++row)
            isKept[after_.shaping.originOf(row)] = true;
        return viewOf(Kind::Dropped, before_.table(), before_.sealed.rows,
                      rowsWhere(isKept.size(), [&](RowIndex row) { return !isKept[row]; }));
    }

    PreviewRows changed(const Column& old, const Column& made) const {
        const bool areNumbers = !old.isCategory() && !made.isCategory();
        return afterWhere(Kind::Changed, [&](RowIndex row) {
            if (old.isMissing(row) || made.isMissing(row))
                return old.isMissing(row) != made.isMissing(row);
            return areNumbers ? old.numbers()[row] != made.numbers()[row] : old.text(row) != made.text(row);
        });
    }

    /// Gaps in the joined columns would not tell, since a row that matches can have those too.
    PreviewRows unmatched() const {
        JoinStep counting = *step_.as<JoinStep>();
        counting.summary = JoinSummary::First;
        counting.columns = {JoinedColumn()};
        const Column matches = join(before_.table(), counting).columns.back();
        return viewOf(Kind::Unmatched, before_.table(), before_.sealed.rows,
                      rowsWhere(matches.size(), [&](RowIndex row) { return !(matches.numbers()[row] > 0); }));
    }

    std::vector<PreviewRows> particulars() const {
        if (effect_.rowsAfter < effect_.rowsBefore)
            return {dropped()};
        if (effect_.rowsAfter > effect_.rowsBefore)
            return {afterWhere(Kind::Added, [&](RowIndex row) { return row >= effect_.rowsBefore; })};
        if (effect_.join)
            return effect_.join->unmatched == 0 ? std::vector<PreviewRows>() : std::vector{unmatched()};
        if (effect_.made.isEmpty())
            return {};
        const Column& made = after_.table.column(effect_.made.front());
        if (before_.table().names().contains(made.name()))
            return {changed(before_.table().column(made.name()), made)};
        return {afterWhere(Kind::Gaps, [&](RowIndex row) { return made.isMissing(row); })};
    }

    const StepInput& before_;
    const Step& step_;
    const ShapedTable& after_;
    const StepEffect& effect_;
};

} // namespace

bool StepInput::isSealed(const QString& column) const {
    const std::optional<std::size_t> index = sealed.rows.empty() ? std::nullopt : table().find(column);
    return index && sealed.columns[*index];
}

bool StepInput::isWhollySealed(const QString& column) const {
    return isSealed(column) && sealed.hidesWhole(table().indexOf(column));
}

std::shared_ptr<const Column> StepInput::visiblePart(const QString& column) const {
    const auto& whole = table().columns()[table().indexOf(column)];
    return isSealed(column)
               ? std::make_shared<const Column>(whole->select(isWhollySealed(column) ? Rows() : openRows))
               : whole;
}

StepInput stepInputOf(const Table& read, const Steps& earlier, const ChosenTypes& types,
                      const std::vector<StudyPlanPointer>& sealedPlans, const JobControl& job) {
    StepInput input{draftSteps(read, earlier, types, job), {}, {}};
    input.sealed = sealedCellsOf(sealedPlans, input.table(), input.shaped.shaping);
    input.openRows = rowsWhere(input.table().rowCount(), [&](RowIndex row) {
        return input.sealed.rows.empty() || !input.sealed.rows[row];
    });
    return input;
}

bool countsSealedCells(const StepEffect& effect, const Table& table, const SealedCells& sealed) {
    const auto isSealed = [&](const QString& name) { return sealed.columns[table.indexOf(name)]; };
    return !sealed.rows.empty() && !effect.join && !effect.made.isEmpty() &&
           std::ranges::any_of(effect.read, isSealed);
}

StepPreview previewOf(const StepInput& input) {
    return {.views = {
                {PreviewRows::Kind::Before, input.table(), input.sealed, allRows(input.table().rowCount())}}};
}

StepPreview previewOf(const StepInput& input, const Step& step, const ChosenTypes& types,
                      const JobControl& job) {
    ChosenTypes typesToCome = types;
    std::erase_if(typesToCome,
                  [&](const auto& entry) { return input.table().find(entry.first).has_value(); });
    const ShapedTable after = draftSteps(input.table(), {{step.action}}, typesToCome, job);
    const StepEffect& effect = after.shaping.effects.front();
    QStringList read = effect.read;
    // A join that fails has no effect, but its message may quote a key.
    for (const JoinKey& key : step.as<JoinStep>() ? step.as<JoinStep>()->keys : std::vector<JoinKey>())
        read << key.here;
    const auto isSealed = [&](const QString& column) { return input.isSealed(column); };
    if (std::ranges::any_of(read, [&](const QString& column) { return input.isWhollySealed(column); }))
        return {.problem = after.shaping.problem,
                .scope = StepPreview::Scope::NoRows,
                .views = previewOf(input).views};
    if (input.openRows.size() == input.table().rowCount() || std::ranges::none_of(read, isSealed))
        return {.problem = after.shaping.problem,
                .effect = effect,
                .views =
                    after.shaping.problem ? previewOf(input).views : PreviewViews(input, step, after).all()};

    // Even a count would tell what a test row holds, given a condition that picks that row out.
    const SealedCells stillSealed{std::vector<bool>(input.openRows.size()), input.sealed.columns,
                                  input.sealed.wholeColumns};
    const StepInput open{{input.table().select(input.openRows)}, stillSealed, allRows(input.openRows.size())};
    StepPreview blind = previewOf(open, step, types, job);
    blind.scope = StepPreview::Scope::OutsideTestSet;
    for (PreviewRows& view : blind.views)
        view.omitsTestRows = true;
    return blind;
}

} // namespace claimlens
