#include "app/pages/models/coefficients_view.h"

#include "engine/core/text.h"
#include "engine/present/coefficient_tables.h"
#include "widgets/models/figure_drawing.h"
#include "widgets/tables/figure_view.h"

namespace claimlens {

CoefficientsView::CoefficientsView(OpenStudy& study)
    : ModelView(study, "Coefficients"), table_(new FigureView("Coefficient table")),
      statistics_(named(makeParagraph(), "Fit statistics")),
      references_(
          listingLink("Reference levels", [this] { return coefficientsOf(*model())->referenceLevels; })) {
    statistics_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setParts(makeRow({references_}), makeColumn({{table_, 1}, statistics_}, 6));
    setFocusProxy(table_);
}

void CoefficientsView::refresh() {
    compute([fitted = model(), fittedPlan = plan()](
                const Job&) { return coefficientFigures(*coefficientsOf(*fitted), fittedPlan->outcome); },
            [this](FigureTable figures) {
                table_->showTable(std::move(figures));
                // The reference levels have their own list, and the page shows the notes.
                CoefficientTable table = *coefficientsOf(*model());
                references_->setHidden(table.referenceLevels.isEmpty());
                table.referenceLevels.clear();
                statistics_->setText(describeRegression(table, plan()->outcome));
                showBody("Each estimate is the change in log-odds for one more unit, fitted to " +
                         counted(table.rows, "training row") + ". Click a number for its formula.");
            });
}

Drawing CoefficientsView::drawing() const {
    return drawingOf(table_->table());
}

} // namespace claimlens
