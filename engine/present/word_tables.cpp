#include "engine/present/word_tables.h"

#include "engine/core/text.h"
#include "engine/core/wording.h"
#include "engine/explain/telling_words.h"
#include "engine/prepare/words/corpus.h"

namespace claimlens {
namespace {

std::vector<Figure> cellsOfWord(const TellingWord& word, bool namesColumn) {
    return {{namesColumn ? QString("%1 (%2)").arg(word.words, word.column) : word.words},
            {formatCount(word.rowCount)},
            {formatFixed(word.weight, 1)}};
}

} // namespace

FigureTable wordsTable(const StudyPlan& plan, std::size_t mostEach) {
    const QStringList columns = plan.columnsWith(Role::Text);
    const bool namesColumn = columns.size() > 1;
    const QStringList& classes = plan.outcome.classNames;
    const std::vector<TellingWord> words = tellingWords(plan, mostEach);
    FigureTable table{"Words that matter in " + listed(columns), {}};
    if (!plan.outcome.isBinary()) {
        table.header = {"Words", "Rows", "Weight", "Point to"};
        for (const TellingWord& word : words) {
            table.rows.push_back({cellsOfWord(word, namesColumn)});
            table.rows.back().cells.push_back({classes[word.label]});
        }
        return table;
    }
    table.header = {"For " + plan.outcome.description, "Rows", "Weight", "Against", "Rows", "Weight"};
    std::array<std::size_t, 2> filled{};
    for (const TellingWord& word : words) {
        const std::size_t row = filled[word.label]++;
        if (row == table.rows.size())
            table.rows.push_back({std::vector<Figure>(table.header.size())});
        const std::vector<Figure> cells = cellsOfWord(word, namesColumn);
        std::ranges::copy(cells, table.rows[row].cells.begin() + (word.label == 1 ? 0 : std::ssize(cells)));
    }
    return table;
}

QString describeWordsTable(const Wording& wording) {
    return wording.say(
        "Strong and common words come first. Their weights are learned from training rows, and add up to a "
        "score that every model uses as a predictor. Words in fewer than %1 {claims} are left out.",
        formatCount(fewestClaimsForTerm));
}

} // namespace claimlens
