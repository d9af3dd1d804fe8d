#include "widgets/tables/latex_table.h"

#include <QHash>
#include <QRegularExpression>

namespace claimlens {
namespace {

QString latexText(const QString& text) {
    static const QHash<QChar, QString> commands{
        {u'\\', R"(\textbackslash{})"},
        {u'~', R"(\textasciitilde{})"},
        {u'^', R"(\textasciicircum{})"},
        {u'<', R"(\textless{})"},
        {u'>', R"(\textgreater{})"},
        {u'|', R"(\textbar{})"},
        // After the \\ that ends a row, these would be read as its options.
        {u'[', "{[}"},
        {u'*', "{*}"},
        {u'`', R"(\textasciigrave{})"},
        {u'"', R"(\texttt{"})"},
        // LaTeX reads UTF-8, but has no meaning for these.
        {u'−', "$-$"},
        {u'≥', R"($\geq$)"},
        {u'≤', R"($\leq$)"},
        {u'≠', R"($\neq$)"},
        {u'≈', R"($\approx$)"},
        {u'√', R"($\surd$)"},
        {u'⚠', "!"},
        {u'∞', R"($\infty$)"}};
    QString escaped;
    for (const QChar letter : text.simplified()) {
        if (QStringView(u"&%$#_{}").contains(letter))
            escaped += '\\';
        // Two hyphens would become a dash.
        if (letter == '-' && escaped.endsWith('-'))
            escaped += "{}";
        if (letter.category() != QChar::Other_Control)
            escaped += commands.value(letter, letter);
    }
    return escaped;
}

/// With true minus signs and powers of ten, which a hyphen and an "e" only stand in for.
QString latexFigures(const QString& text) {
    static const QRegularExpression power(R"((?<![^\s(])(-?\d(?:\.\d+)?)e\+?(-?)0*(\d+)(?![^\s)]))");
    static const QRegularExpression minus(R"((?<![^\s(])-(?=\d))");
    return latexText(text).replace(power, R"($\1 \times 10^{\2\3}$)").replace(minus, "$-$");
}

QString latexLine(const QStringList& cells) {
    return "    " + cells.join(" & ") + " \\\\\n";
}

/// A float cannot break, so its last rows would run off the page.
bool spansPages(const TextTable& table) {
    constexpr std::size_t mostRowsOnAPage = 36;
    return table.rowCount > mostRowsOnAPage;
}

} // namespace

QString latexOpening(const TextTable& table) {
    QString columns;
    for (const bool isFigures : table.isFigures)
        columns += isFigures ? 'r' : 'l';
    QStringList names;
    for (const QString& name : table.header)
        names << latexText(name);
    const QString header = "    \\toprule\n" + latexLine(names) + "    \\midrule\n";
    const QString caption = "  \\caption{" + latexText(table.title) + '}';
    if (spansPages(table))
        return "% Needs \\usepackage{booktabs,longtable}\n\\begin{longtable}{" + columns + "}\n" + caption +
               " \\\\\n" + header + "    \\endfirsthead\n" + header + "    \\endhead\n";
    return "% Needs \\usepackage{booktabs}. With graphicx too, a wide table shrinks to fit.\n"
           "\\begin{table}\n  \\centering\n" +
           caption +
           "\n  \\smallskip\n  \\providecommand{\\resizebox}[3]{#3}\n"
           "  \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n"
           "  \\begin{tabular}{" +
           columns + "}\n" + header;
}

QString latexRow(const TextTable& table, const QStringList& cells) {
    QStringList escaped;
    for (qsizetype column = 0; column < cells.size(); ++column)
        escaped << (table.isFigures[column] ? latexFigures(cells[column]) : latexText(cells[column]));
    return latexLine(escaped);
}

QString latexClosing(const TextTable& table) {
    return spansPages(table) ? "    \\bottomrule\n\\end{longtable}\n"
                             : "    \\bottomrule\n  \\end{tabular}}\n\\end{table}\n";
}

} // namespace claimlens
