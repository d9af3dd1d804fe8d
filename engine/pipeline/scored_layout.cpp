#include "engine/pipeline/scored_layout.h"

#include "engine/table/unused_name.h"

namespace claimlens {

ScoredLayout ScoredLayout::of(const QStringList& own, const FittedPipeline& pipeline,
                              ScoredContents contents) {
    using Kind = ScoredColumn::Kind;
    ScoredLayout layout{contents, LeadingColumns::of(own, pipeline)};
    const LeadingColumns& leading = layout.leading;
    QStringList taken = own;
    const auto add = [&](Kind kind, const QString& name, std::size_t index = 0) {
        taken << unusedName(name, taken);
        layout.columns.push_back({kind, taken.last(), index});
    };
    const auto addOwn = [&](std::size_t index) {
        layout.columns.push_back({Kind::Own, own[static_cast<qsizetype>(index)], index});
    };
    const auto ownCount = static_cast<std::size_t>(own.size());

    if (!contents.isRanked) {
        for (std::size_t index = 0; index < ownCount; ++index)
            addOwn(index);
    } else {
        if (leading.identifier)
            addOwn(*leading.identifier);
        else
            add(Kind::Line, "line");
        if (leading.amount)
            addOwn(*leading.amount);
    }
    add(Kind::Score, contents.holdsProbabilities ? "probability" : "score");
    if (contents.isRanked && contents.holdsProbabilities)
        add(Kind::Saving, pipeline.wording().say("{expected_saving|margin}"));
    add(Kind::Decision, "decision");
    if (!pipeline.isBinary())
        for (qsizetype label = 0; label < pipeline.decisionNames.size(); ++label)
            add(Kind::ClassScore, "probability_" + pipeline.decisionNames[label], label);
    for (std::size_t reason = 0; reason < contents.reasonCount; ++reason)
        add(Kind::NthReason, "reason_" + QString::number(reason + 1), reason);
    if (contents.marksUnseen)
        add(Kind::Unseen, "unseen_levels");
    if (contents.isRanked)
        for (std::size_t index = 0; index < ownCount; ++index)
            if (index != leading.identifier && index != leading.amount)
                addOwn(index);
    return layout;
}

QStringList ScoredLayout::names() const {
    QStringList header;
    for (const ScoredColumn& column : columns)
        header << column.name;
    return header;
}

std::optional<int> ScoredLayout::decimalsOf(const ScoredColumn& column) const {
    using Kind = ScoredColumn::Kind;
    constexpr int ofProbability = 3;
    constexpr int ofMoney = 2;
    if (!contents.isRanked || !contents.holdsProbabilities)
        return std::nullopt;
    if (column.kind == Kind::Score || column.kind == Kind::ClassScore)
        return ofProbability;
    return column.kind == Kind::Saving ? std::optional(ofMoney) : std::nullopt;
}

SheetLooks ScoredLayout::looks() const {
    SheetLooks sheet{.name = "Ranked list", .frozenColumns = 1};
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (const std::optional<int> decimals = decimalsOf(columns[index]))
            sheet.decimals[index] = *decimals;
        if (columns[index].kind == ScoredColumn::Kind::NthReason)
            sheet.wrapped.insert(index);
        if (columns[index].kind != ScoredColumn::Kind::Own &&
            columns[index].kind != ScoredColumn::Kind::Unseen)
            sheet.printedColumns = index + 1;
    }
    return sheet;
}

} // namespace claimlens
