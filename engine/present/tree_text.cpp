#include "engine/present/tree_text.h"

#include "engine/core/text.h"

#include <algorithm>
#include <iterator>

namespace claimlens {
namespace {

/// The values of one feature that pass a series of branches.
class Passage {
public:
    explicit Passage(std::uint32_t feature) : feature_(feature) {}

    std::uint32_t feature() const { return feature_; }

    void narrow(const TreeNode& split, bool isLeft) {
        if (split.leftLevels.empty()) {
            std::optional<double>& bound = isLeft ? atMost_ : above_;
            bound = split.threshold;
            return;
        }
        const std::vector<Level>& side = split.leftLevels;
        std::vector<Level> next;
        const auto out = std::back_inserter(next);
        if (listsPassingLevels_ && isLeft)
            std::ranges::set_intersection(levels_, side, out);
        else if (listsPassingLevels_)
            std::ranges::set_difference(levels_, side, out);
        else if (isLeft)
            std::ranges::set_difference(side, levels_, out);
        else
            std::ranges::set_union(levels_, side, out);
        levels_ = std::move(next);
        listsPassingLevels_ |= isLeft;
    }

    Condition condition(const Schema& schema, qsizetype levelLimit) const {
        const Feature& feature = schema[feature_];
        return {feature.name, feature.isCategory() ? levelTest(feature.levels, levelLimit) : numberTest()};
    }

private:
    QString numberTest() const {
        // Enough digits to tell the sides apart, but not the rounding error of a midpoint.
        constexpr int digits = 14;
        QStringList bounds;
        if (above_)
            bounds << "> " + formatSignificant(*above_, digits);
        if (atMost_)
            bounds << "≤ " + formatSignificant(*atMost_, digits);
        return bounds.join(" and ");
    }

    /// Names the levels that pass or those that do not, whichever are fewer.
    QString levelTest(const QStringList& names, qsizetype limit) const {
        const qsizetype others = names.size() - std::ssize(levels_);
        const bool namesOthers =
            others < std::ssize(levels_) || (others == std::ssize(levels_) && !listsPassingLevels_);
        QStringList named;
        if (namesOthers) {
            for (qsizetype level = 0; level < names.size(); ++level)
                if (!std::ranges::binary_search(levels_, level))
                    named << names[level];
        } else {
            for (const Level level : levels_)
                named << names[level];
        }
        if (named.size() > limit)
            named = named.first(limit) << counted(named.size() - limit, "other");
        const QString last = named.isEmpty() ? QString() : named.takeLast();
        return (namesOthers == listsPassingLevels_ ? "is not " : "is ") +
               (named.isEmpty() ? last : named.join(", ") + " or " + last);
    }

    std::uint32_t feature_;
    std::optional<double> above_;
    std::optional<double> atMost_;
    std::vector<Level> levels_;
    bool listsPassingLevels_ = false;
};

QString leafOutcome(const TreeNode& leaf, const QStringList& classNames) {
    QStringList parts;
    for (std::size_t label = leaf.counts.size() == 2 ? 1 : 0; label < leaf.counts.size(); ++label) {
        const std::uint32_t count = leaf.counts[label];
        if (count > 0 || leaf.counts.size() == 2)
            parts << QString("%1 (%2) %3 %4")
                         .arg(formatCount(count), formatPercent(count / std::max<double>(1, leaf.rowCount())),
                              count == 1 ? "is" : "are",
                              quoted(classNames.value(static_cast<qsizetype>(label))));
    }
    return QString("of %1, %2").arg(counted(leaf.rowCount(), "training row"), parts.join(", "));
}

} // namespace

Condition branchCondition(const TreeNode& split, bool isLeft, const Schema& schema, qsizetype levelLimit) {
    Passage passage(split.feature);
    passage.narrow(split, isLeft);
    return passage.condition(schema, levelLimit);
}

std::vector<Condition> pathConditions(const DecisionTree& tree, std::span<const std::uint32_t> path,
                                      const Schema& schema, qsizetype levelLimit) {
    std::vector<Passage> passages;
    for (std::size_t depth = 0; depth + 1 < path.size(); ++depth) {
        const TreeNode& split = tree.nodes[path[depth]];
        const auto known = std::ranges::find(passages, split.feature, &Passage::feature);
        Passage& passage = known == passages.end() ? passages.emplace_back(split.feature) : *known;
        passage.narrow(split, path[depth + 1] == split.left);
    }
    std::vector<Condition> conditions;
    conditions.reserve(passages.size());
    for (const Passage& passage : passages)
        conditions.push_back(passage.condition(schema, levelLimit));
    return conditions;
}

QString treeRules(const DecisionTree& tree, const Schema& schema, const QStringList& classNames,
                  const Wording& wording, const JobControl& job) {
    const std::vector<std::uint32_t> parents = tree.parents();
    QStringList rules;
    for (const RowIndex leaf : tree.leavesByRisk()) {
        job.throwIfCancelled();
        QStringList conditions;
        for (const Condition& condition : pathConditions(tree, pathTo(leaf, parents), schema))
            conditions << condition.text();
        rules << QString("Rule %1\n  %2\n  then, %3\n")
                     .arg(formatCount(rules.size() + 1),
                          conditions.isEmpty() ? wording.say("for every {claim}")
                                               : "if " + conditions.join("\n  and "),
                          leafOutcome(tree.nodes[leaf], classNames));
    }
    return rules.join('\n');
}

} // namespace claimlens
