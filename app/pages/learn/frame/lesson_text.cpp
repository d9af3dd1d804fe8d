#include "app/pages/learn/frame/lesson_text.h"

#include "engine/core/own_text.h"

#include <QRegularExpression>

namespace claimlens {

LessonText LessonText::load(const QString& key) {
    const QString whole = '\n' + ownText(":/lessons/" + key + ".txt");
    const auto part = [&](const QString& name) {
        static const QRegularExpression wrap(R"((?<!\n)\n(?!\n))");
        return whole.section("\n[" + name + "]\n", 1).section("\n[", 0, 0).trimmed().replace(wrap, " ");
    };
    return {part("tab"),      part("title"), part("text"), part("practice"),
            part("question"), part("right"), part("slip"), part("hint")};
}

} // namespace claimlens
