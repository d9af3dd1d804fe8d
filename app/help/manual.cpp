#include "app/help/manual.h"

#include "engine/core/own_text.h"

#include <QDirIterator>
#include <QRegularExpression>

#include <algorithm>

namespace claimlens {
namespace {

const QString manualFolder = ":/docs/";

QStringList manualPages() {
    const QStringList order{"guide",   "explore",   "steps",        "explanations", "runs",     "figures",
                            "scoring", "warehouse", "checking",     "teaching",     "glossary", "keys",
                            "method",  "files",     "project-file", "command-line"};
    const auto placeOf = [&](const QString& page) {
        return std::ranges::find_if(order, [&](const QString& start) { return page.startsWith(start); }) -
               order.begin();
    };
    QStringList pages;
    for (QDirIterator files(manualFolder, {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();)
        pages << QDir(manualFolder).relativeFilePath(files.next());
    std::ranges::sort(pages, {}, [&](const QString& page) { return std::pair(placeOf(page), page); });
    return pages;
}

void addSections(const QString& page, std::vector<ManualSection>& sections) {
    static const QRegularExpression heading("^#+ (.+)");
    QString title;
    bool isInCode = false;
    for (const QString& line : manualPageText(page).split('\n')) {
        isInCode = isInCode != line.startsWith("```");
        if (const QRegularExpressionMatch match = heading.match(line); match.hasMatch() && !isInCode) {
            const QString words = match.captured(1).remove('`');
            title = title.isEmpty() ? words : title;
            sections.push_back({page, title, words});
        } else if (!title.isEmpty()) {
            sections.back().text += line + ' ';
        }
    }
}

} // namespace

QString ManualSection::address() const {
    return page + '#' + anchorOf(heading);
}

const std::vector<ManualSection>& manualSections() {
    static const std::vector<ManualSection> all = [] {
        std::vector<ManualSection> sections;
        for (const QString& page : manualPages())
            addSections(page, sections);
        return sections;
    }();
    return all;
}

QString manualPageText(const QString& page) {
    return ownText(manualFolder + page);
}

std::vector<ManualSection> searchManual(const QString& words) {
    const QStringList wanted = words.split(' ', Qt::SkipEmptyParts);
    const auto countIn = [&](const QString& text) {
        return std::ranges::count_if(
            wanted, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    std::vector<ManualSection> found;
    for (const ManualSection& section : manualSections())
        if (countIn(section.heading + ' ' + section.text) == wanted.size())
            found.push_back(section);
    std::ranges::stable_sort(found, std::greater(),
                             [&](const ManualSection& section) { return countIn(section.heading); });
    return found;
}

QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

} // namespace claimlens
