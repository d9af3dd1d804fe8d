#include "app/report/report_file.h"

#include "engine/core/own_text.h"

namespace claimlens::report {
namespace {

QString element(const QString& tag, const QString& html, const QString& cssClass = {}) {
    return '<' + tag + (cssClass.isEmpty() ? "" : " class=\"" + cssClass + '"') + '>' + html + "</" + tag +
           '>';
}

QString textElement(const QString& tag, const QString& text, const QString& cssClass = {}) {
    return element(tag, text.toHtmlEscaped(), cssClass);
}

QString styleSheet() {
    const Theme look = Theme::light();
    QString css = ownText(":/report/report.css").section('\n', 1);
    const std::map<QString, QColor> colours{{"@window", look.window},   {"@text", look.text},
                                            {"@muted", look.mutedText}, {"@border", look.border},
                                            {"@accent", look.accent},   {"@wash", look.accentWash}};
    for (const auto& [name, colour] : colours)
        css.replace(name, colour.name());
    return css;
}

QString htmlOf(const PageBreak& pageBreak) {
    return element("div", pageBreak.title.isEmpty() ? QString() : textElement("h1", pageBreak.title), "part");
}

QString htmlOf(const Heading& heading) {
    return textElement("h2", heading.text);
}

QString htmlOf(const Paragraph& paragraph) {
    static const QStringList classes{"", "verdict", "note"};
    return textElement("p", paragraph.text, classes[static_cast<int>(paragraph.style)]);
}

QString htmlOf(const Facts& list) {
    QString html;
    for (const Fact& fact : list.facts)
        html += textElement("dt", fact.label) + textElement("dd", fact.value);
    return element("dl", html);
}

QString htmlOf(const Highlights& highlights) {
    QString html;
    for (const Fact& fact : highlights.facts)
        html += element("div", textElement("b", fact.value) + textElement("span", fact.label));
    return element("div", html, "highlights");
}

QString htmlOf(const FigureTable& table) {
    QStringList classes;
    QString head;
    for (const QString& name : table.header) {
        classes << (holdsWords(table, classes.size()) ? "words" : "");
        head += textElement("th", name, classes.back());
    }
    QString body;
    for (const FigureRow& row : table.rows) {
        QString swatch;
        if (row.series)
            swatch = QString(R"(<span class="swatch" style="background:%1"></span>)")
                         .arg(Theme::light().colourOf(Ink::ofModel(*row.series)).name());
        QString cells;
        for (qsizetype column = 0; column < classes.size(); ++column)
            cells += element("td", std::exchange(swatch, {}) + row.cells[column].text.toHtmlEscaped(),
                             classes[column]);
        body += element("tr", cells, row.isBest ? "best" : "") + '\n';
    }
    return textElement("h3", table.title) +
           element("div", element("table", element("thead", element("tr", head)) + element("tbody", body)),
                   "table");
}

QString htmlOf(const Charts& row) {
    QString html;
    for (const Chart& chart : row.charts)
        html += element("figure", textElement("h3", chart.drawing.title) +
                                      QString::fromUtf8(chart.svg.sliced(chart.svg.indexOf("<svg"))) +
                                      textElement("figcaption", chart.caption));
    return element("div", html, "charts");
}

} // namespace

QByteArray asHtml(const Report& report) {
    QString body = element("header", textElement("h1", report.title) + textElement("p", report.subtitle));
    for (const Block& block : report.blocks)
        body += '\n' + std::visit([](const auto& each) { return htmlOf(each); }, block);
    const QString head =
        R"(<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">)"
        R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">)" +
        textElement("title", report.title) + element("style", styleSheet());
    const QString page = "<!DOCTYPE html>\n<html lang=\"en-GB\">" + element("head", head) +
                         element("body", element("main", body + textElement("footer", report.footer))) +
                         "</html>\n";
    return page.toUtf8();
}

} // namespace claimlens::report
