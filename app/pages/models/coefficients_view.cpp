#include "app/pages/models/coefficients_view.h"

#include "engine/core/text.h"
#include "engine/study/figures/coefficient_tables.h"
#include "widgets/models/figure_drawing.h"
#include "widgets/tables/figure_view.h"

namespace claimlens {

CoefficientsView::CoefficientsView(OpenStudy& study)
    : ModelView(study, "Coefficients"), table_(new FigureView("Coefficient table")),
      statistics_(named(makeParagraph(), "Fit statistics")) {
    statistics_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    statistics_->setAlignment(Qt::AlignTop);
    setParts(makeRow({}), makeRow({{table_, 3}, {scrolling(statistics_), 1}}, 14));
}

void CoefficientsView::refresh() {
    compute([fitted = model(), fittedPlan = plan()](
                const Job&) { return coefficientFigures(*coefficientsOf(*fitted), fittedPlan->outcome); },
            [this](FigureTable figures) {
                const CoefficientTable& table = *coefficientsOf(*model());
                table_->showTable(std::move(figures));
                statistics_->setText(
                    (QStringList{describeRegression(table, plan()->outcome)} + table.notes).join("\n\n"));
                showBody("Fitted to " + counted(table.rows, "training row") +
                         ", in log-odds for one of each number's own units. Click a figure for its working.");
            });
}

Drawing CoefficientsView::drawing() const {
    return drawingOf(table_->table());
}

} // namespace claimlens
