#pragma once

#include <QFontMetricsF>

namespace claimlens {

/// `text` with line breaks between words, so that no line is wider than `width`. A word too long for a line
/// loses its middle.
QString wrappedText(const QString& text, const QFontMetricsF& metrics, double width);

} // namespace claimlens
