#include "app/pages/models/words_view.h"

#include "engine/present/word_tables.h"
#include "widgets/models/figure_drawing.h"
#include "widgets/tables/figure_view.h"

namespace claimlens {

WordsView::WordsView(OpenStudy& study)
    : ModelView(study, "Words"), table_(new FigureView("Words that matter")) {
    setParts(makeRow({}), makeColumn({{table_, 1}}));
    setFocusProxy(table_);
}

void WordsView::refresh() {
    const std::size_t mostEach = plan()->outcome.isBinary() ? 40 : 12;
    compute([fitted = plan(), mostEach](const Job&) { return wordsTable(*fitted, mostEach); },
            [this](FigureTable figures) {
                const QString caption = figures.title + ". " + describeWordsTable(wording());
                table_->showTable(std::move(figures));
                showBody(caption);
            });
}

Drawing WordsView::drawing() const {
    return drawingOf(table_->table());
}

} // namespace claimlens
