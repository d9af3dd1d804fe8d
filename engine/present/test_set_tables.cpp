#include "engine/present/test_set_tables.h"

#include "engine/core/text.h"
#include "engine/present/decision_words.h"
#include "engine/present/metric_words.h"
#include "engine/present/test_set_words.h"
#include "engine/present/verdict.h"
#include "engine/present/worked_figures.h"

namespace claimlens {

FigureTable ratesTable(const TestLook& look, const Wording& wording) {
    const bool binary = look.confusion.classCount() == 2;
    FigureTable table{"Rates on " + wording.counted(look.confusion.total(), "test"),
                      QStringList(binary ? "Model" : "Class against the rest") + countAndRateHeadings()};
    for (std::size_t positive = binary ? 1 : 0; positive < look.confusion.classCount(); ++positive) {
        FigureRow row{{{binary ? look.modelTitle : classNamesOf(look)[static_cast<qsizetype>(positive)]}}};
        const bool hasOwnEffects = !binary && positive < look.classes.size();
        addCountsAndRates(row.cells, look.confusion.counts(positive), wording,
                          hasOwnEffects ? look.classes[positive].effects : look.effects);
        table.rows.push_back(std::move(row));
    }
    return table;
}

FigureTable looksTable(const TestLedger& ledger, const Wording& wording) {
    FigureTable table{"Looks at the test set", QStringList("Look") + costHeadings(wording) +
                                                   QStringList{"AUC", "Sensitivity", "Precision"}};
    for (const TestLook& asTaken : ledger.looks()) {
        const TestLook look = inTermsOf(asTaken, wording);
        Figures cells{{formatCount(table.rows.size() + 1) + ". " + look.modelTitle, look.rule},
                      {wording.money(look.cost)},
                      perClaimFigure({look.confusion, look.cost}, wording),
                      savingFigure(look.reference, look.cost + look.saving, look.cost, wording),
                      {formatAuc(look.auc, look.aucInterval)}};
        if (look.countedErrors != wording.countsErrors)
            std::fill_n(cells.begin() + 1, costHeadings(wording).size(),
                        Figure{"–", "This look counted errors, not money."});
        if (look.confusion.classCount() == 2)
            addRates(cells, std::array{Metric::Sensitivity, Metric::Precision}, look.confusion.counts(),
                     wording, look.effects);
        cells.resize(table.header.size(), {"–"});
        table.rows.push_back({std::move(cells)});
    }
    return table;
}

} // namespace claimlens
