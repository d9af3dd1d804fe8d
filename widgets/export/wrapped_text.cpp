#include "widgets/export/wrapped_text.h"

#include <QStringList>

namespace claimlens {

QString wrappedText(const QString& text, const QFontMetricsF& metrics, double width) {
    if (metrics.horizontalAdvance(text) <= width)
        return text;
    QStringList lines;
    for (const QString& word : text.split(' ')) {
        if (!lines.isEmpty() && metrics.horizontalAdvance(lines.back() + ' ' + word) <= width)
            lines.back() += ' ' + word;
        else
            lines << metrics.elidedText(word, Qt::ElideMiddle, width);
    }
    return lines.join('\n');
}

} // namespace claimlens
