#include "engine/prepare/name_words.h"

#include <QRegularExpression>

namespace claimlens {

QStringList wordsOfName(const QString& name) {
    static const QRegularExpression betweenWords(R"([^\p{L}]+|(?<=\p{Ll})(?=\p{Lu}))");
    QStringList words = name.split(betweenWords, Qt::SkipEmptyParts);
    for (QString& word : words)
        word = word.toLower();
    return words;
}

} // namespace claimlens
