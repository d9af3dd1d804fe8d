#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QPen>

namespace claimlens {

/// A colour by its meaning, so that one chart can be drawn in any theme.
struct Ink {
    enum class Kind : std::uint8_t { Model, Class, Accent, Text, Muted };

    Kind kind = Kind::Accent;
    std::size_t index = 0;

    static Ink ofModel(std::size_t series) { return {Kind::Model, series}; }
    static Ink ofClass(std::size_t classIndex) { return {Kind::Class, classIndex}; }
    static Ink accent() { return {Kind::Accent}; }
    static Ink text() { return {Kind::Text}; }
    static Ink muted() { return {Kind::Muted}; }

    bool operator==(const Ink&) const = default;
};

struct Theme {
    bool isDark = false;
    /// Above 1 for a projector: type, lines and spacing all grow by it.
    double scale = 1;

    QColor window, surface, field, stripe, hover, border, strongBorder;
    QColor text, mutedText, faintText;
    QColor accent, accentFill, accentHover, accentWash;
    QColor good, warning, warningWash, error, errorWash;

    /// For print. Every ink is then a grey.
    bool isGrey = false;
    /// In place of the product's own.
    QString fontFamily{};

    /// Also the theme of every export.
    static Theme light();
    static Theme dark();
    Theme inGrey() const;

    /// From a palette that is safe for colour-blind readers.
    QColor colourOf(Ink ink) const;
    /// In the ink's colour and its own dashes, so that curves differ in greyscale too.
    QPen penOf(Ink ink, double width) const;

    int scaled(double pixels) const { return qRound(pixels * scale); }
    QFont font(double pixels = 13, QFont::Weight weight = QFont::Normal) const;

    bool operator==(const Theme&) const = default;
};

/// The window's theme. Widgets that paint themselves read it when they paint.
const Theme& theme();
void applyTheme(const Theme& chosen);

/// One of resources/icons, drawn in the current theme's colours whenever it is shown.
QIcon themedIcon(const QString& name);

/// `amount` of `over` on `base`, opaque, so that it prints the same everywhere.
QColor blended(const QColor& base, const QColor& over, double amount);

} // namespace claimlens
