#include "engine/present/tree_tables.h"

#include "engine/core/text.h"
#include "engine/present/tree_text.h"

namespace claimlens {

FigureTable leafFigures(const DecisionTree& tree, const Schema& schema, const QStringList& classNames,
                        const Wording& wording) {
    const bool isBinary = classNames.size() == 2;
    FigureTable figures{"Tree rules", {"Rule", "Training rows"}};
    for (const QString& name : classNames.mid(isBinary ? 1 : 0))
        figures.header << "Share that are " + quoted(name);
    const std::vector<std::uint32_t> parents = tree.parents();
    for (const RowIndex leaf : tree.leavesByRisk()) {
        QStringList conditions;
        for (const Condition& condition : pathConditions(tree, pathTo(leaf, parents), schema))
            conditions << condition.text();
        FigureRow row{{{conditions.isEmpty() ? wording.say("every {claim}") : conditions.join(" and ")},
                       {formatCount(tree.nodes[leaf].rowCount())}}};
        for (int label = isBinary ? 1 : 0; label < classNames.size(); ++label)
            row.cells.push_back({formatPercent(shareOfRows(tree.nodes[leaf], label))});
        figures.rows.push_back(std::move(row));
    }
    return figures;
}

} // namespace claimlens
