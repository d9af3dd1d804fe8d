#include "app/pages/models/coefficients_view.h"

#include "engine/core/text.h"
#include "engine/present/coefficient_tables.h"
#include "widgets/models/figure_drawing.h"
#include "widgets/tables/figure_view.h"

namespace claimlens {

CoefficientsView::CoefficientsView(OpenStudy& study)
    : ModelView(study, "Coefficients"), table_(new FigureView("Coefficient table")),
      statistics_(named(makeParagraph(), "Fit statistics")) {
    statistics_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* references =
        listingLink("Reference levels", [this] { return coefficientsOf(*model())->referenceLevels; });
    setParts(makeRow({references}), makeColumn({{table_, 1}, statistics_}, 6));
    setFocusProxy(table_);
}

void CoefficientsView::refresh() {
    compute([fitted = model(), fittedPlan = plan()](
                const Job&) { return coefficientFigures(*coefficientsOf(*fitted), fittedPlan->outcome); },
            [this](FigureTable figures) {
                table_->showTable(std::move(figures));
                // The reference levels have their own list, and the page shows the notes.
                CoefficientTable table = *coefficientsOf(*model());
                table.referenceLevels.clear();
                statistics_->setText(describeRegression(table, plan()->outcome));
                showBody("Log-odds for one unit of each number, from " + counted(table.rows, "training row") +
                         ". Click a figure for its working.");
            });
}

Drawing CoefficientsView::drawing() const {
    return drawingOf(table_->table());
}

} // namespace claimlens
