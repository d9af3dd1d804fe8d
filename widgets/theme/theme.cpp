#include "widgets/theme/theme.h"

#include "engine/core/own_text.h"

#include <QApplication>
#include <QPalette>
#include <QProxyStyle>
#include <QRegularExpression>

#include <array>

namespace claimlens {
namespace {

Theme& currentTheme() {
    static Theme current = Theme::light();
    return current;
}

QColor greyOf(int level) {
    return {level, level, level};
}

/// Fusion, except that a click on a slider's track goes straight there.
class JumpingSliders : public QProxyStyle {
public:
    JumpingSliders() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* more) const override {
        return hint == SH_Slider_AbsoluteSetButtons ? static_cast<int>(Qt::LeftButton)
                                                    : QProxyStyle::styleHint(hint, option, widget, more);
    }
};

QString styleSheetOf(const Theme& look) {
    const QHash<QString, QColor> colours{{"window", look.window},
                                         {"surface", look.surface},
                                         {"field", look.field},
                                         {"stripe", look.stripe},
                                         {"hover", look.hover},
                                         {"border", look.border},
                                         {"strongBorder", look.strongBorder},
                                         {"text", look.text},
                                         {"mutedText", look.mutedText},
                                         {"faintText", look.faintText},
                                         {"accent", look.accent},
                                         {"accentFill", look.accentFill},
                                         {"accentHover", look.accentHover},
                                         {"accentWash", look.accentWash},
                                         {"good", look.good},
                                         {"warning", look.warning},
                                         {"warningWash", look.warningWash},
                                         {"error", look.error},
                                         {"errorWash", look.errorWash}};
    const QString pattern = ownText(":/style.qss");
    QString sheet;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match :
         QRegularExpression(R"(@(\w+)|(\d+)sp)").globalMatch(pattern)) {
        sheet += pattern.mid(copied, match.capturedStart() - copied);
        sheet += match.hasCaptured(1) ? colours.value(match.captured(1)).name()
                                      : QString::number(look.scaled(match.captured(2).toInt())) + "px";
        copied = match.capturedEnd();
    }
    return sheet + pattern.mid(copied);
}

QPalette paletteOf(const Theme& look) {
    QPalette palette(look.text, look.surface, look.surface, look.strongBorder, look.border, look.text,
                     look.text, look.surface, look.window);
    palette.setColor(QPalette::AlternateBase, look.stripe);
    palette.setColor(QPalette::PlaceholderText, look.faintText);
    palette.setColor(QPalette::Highlight, look.accentFill);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, look.accent);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, look.faintText);
    return palette;
}

} // namespace

Theme Theme::light() {
    return {.window = 0xF2F4F8,
            .surface = 0xFFFFFF,
            .field = 0xFFFFFF,
            .stripe = 0xF8FAFC,
            .hover = 0xEEF1F6,
            .border = 0xE1E5EC,
            .strongBorder = 0xC7CEDA,
            .text = 0x1A2233,
            .mutedText = 0x586377,
            .faintText = 0x8A94A6,
            .accent = 0x1F5FD1,
            .accentFill = 0x1F5FD1,
            .accentHover = 0x184FB2,
            .accentWash = 0xE7EFFD,
            .good = 0x137A4B,
            .warning = 0x8F5A00,
            .warningWash = 0xFFF3D9,
            .error = 0xC02B2B,
            .errorWash = 0xFDE9E7};
}

Theme Theme::dark() {
    return {.isDark = true,
            .window = 0x11151C,
            .surface = 0x1A202A,
            .field = 0x141922,
            .stripe = 0x1E2530,
            .hover = 0x252D3A,
            .border = 0x2A3341,
            .strongBorder = 0x414D60,
            .text = 0xE7EBF2,
            .mutedText = 0xA0ABBD,
            .faintText = 0x737F92,
            .accent = 0x7AAAFF,
            .accentFill = 0x3572E0,
            .accentHover = 0x4A84EC,
            .accentWash = 0x21314D,
            .good = 0x56CC94,
            .warning = 0xF0BC5E,
            .warningWash = 0x3A2F17,
            .error = 0xFF8A80,
            .errorWash = 0x42211F};
}

Theme Theme::inGrey() const {
    Theme grey = *this;
    grey.isGrey = true;
    for (QColor* colour : {&grey.window, &grey.surface, &grey.field, &grey.stripe, &grey.hover, &grey.border,
                           &grey.strongBorder, &grey.text, &grey.mutedText, &grey.faintText, &grey.accent,
                           &grey.accentFill, &grey.accentHover, &grey.accentWash, &grey.good, &grey.warning,
                           &grey.warningWash, &grey.error, &grey.errorWash})
        *colour = greyOf(qGray(colour->rgb()));
    return grey;
}

QColor Theme::colourOf(Ink ink) const {
    // The colours are about equally dark, so they would all print as one grey. Models are lines, which must
    // stay dark; classes are also areas, which must lie far apart.
    static constexpr std::array modelGreys{0x66, 0x00, 0x22, 0x55, 0x11, 0x77, 0x33};
    static constexpr std::array classGreys{0xA8, 0x18, 0x68, 0xC8, 0x40, 0x88};
    if (isGrey && ink.kind == Ink::Kind::Model)
        return greyOf(modelGreys[ink.index % modelGreys.size()]);
    if (isGrey && ink.kind == Ink::Kind::Class)
        return greyOf(classGreys[ink.index % classGreys.size()]);
    // After Okabe and Ito, darkened for white and lightened for dark backgrounds.
    static constexpr std::array<QRgb, 8> onLight{0xD98C00, 0x00916A, 0x0072B2, 0xC0569A,
                                                 0xD55E00, 0x3FA3DC, 0x7A6A00, 0x4A4A4A};
    static constexpr std::array<QRgb, 8> onDark{0xF0B030, 0x2CC49A, 0x56B4E9, 0xE08FC0,
                                                0xF5803C, 0xA9DBF7, 0xF0E442, 0xCCCCCC};
    // Enough for 32 classes. Each is the middle tone that lies furthest in CIELAB from all before it.
    static constexpr std::array<QRgb, 24> further{0xCC1144, 0x6655CC, 0x338800, 0xAA6655, 0xAACC77, 0xEE88FF,
                                                  0xDDBB88, 0xBBAAFF, 0x778866, 0x775588, 0x66BBBB, 0x44CC66,
                                                  0x0088FF, 0xFF7788, 0x995511, 0xEEAAAA, 0x99AA11, 0x007788,
                                                  0xBB0066, 0x447733, 0xCC5544, 0x9944AA, 0x998888, 0xFF55AA};
    static constexpr std::array<std::size_t, 7> laterClasses{4, 1, 3, 0, 2, 6, 7};
    const auto& series = isDark ? onDark : onLight;
    if (ink.index >= series.size())
        return further[(ink.index - series.size()) % further.size()];
    switch (ink.kind) {
    case Ink::Kind::Model:
        return series[ink.index];
    case Ink::Kind::Class:
        return ink.index == 0 ? QColor(isDark ? 0x6C8DB8 : 0x7C9CC4)
                              : QColor(series[laterClasses[ink.index - 1]]);
    case Ink::Kind::Accent:
        return accent;
    case Ink::Kind::Text:
        return text;
    case Ink::Kind::Muted:
        break;
    }
    return faintText;
}

QPen Theme::penOf(Ink ink, double width) const {
    // Dashes and gaps in turn, in line widths. An empty pattern is a solid line.
    static const std::array<QList<qreal>, 11> patterns{{{4, 2},
                                                        {},
                                                        {1, 2},
                                                        {4, 2, 1, 2},
                                                        {4, 2, 1, 2, 1, 2},
                                                        {10, 2},
                                                        {2, 1},
                                                        {10, 2, 2, 2},
                                                        {1, 1, 1, 5},
                                                        {4, 1, 4, 5},
                                                        {10, 1, 1, 1, 1, 1}}};
    QPen pen(colourOf(ink), width, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin);
    if (ink.kind == Ink::Kind::Model || ink.kind == Ink::Kind::Class)
        pen.setDashPattern(patterns[ink.index % patterns.size()]);
    return pen;
}

QFont Theme::font(double pixels, QFont::Weight weight) const {
    QFont face;
    face.setFamilies({"Inter", "Segoe UI", "Helvetica Neue", "sans-serif"});
    if (!fontFamily.isEmpty())
        face.setFamilies({fontFamily});
    face.setPixelSize(scaled(pixels));
    face.setWeight(weight);
    // Shaping Latin text took half of each slider frame, and would turn a user's -> into an arrow.
    face.setStyleStrategy(QFont::PreferNoShaping);
    return face;
}

const Theme& theme() {
    return currentTheme();
}

void applyTheme(const Theme& chosen) {
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle(new JumpingSliders);
    else if (chosen == theme())
        return;
    currentTheme() = chosen;
    // Replacing a sheet directly restyles each widget once for each of its ancestors.
    qApp->setStyleSheet({});
    QApplication::setPalette(paletteOf(chosen));
    QApplication::setFont(chosen.font());
    qApp->setStyleSheet(QString("QWidget { font-size: %1px; }\n").arg(chosen.scaled(13)) +
                        styleSheetOf(chosen));
}

QColor blended(const QColor& base, const QColor& over, double amount) {
    const auto mix = [&](int from, int to) { return qRound(from + (to - from) * amount); };
    return {mix(base.red(), over.red()), mix(base.green(), over.green()), mix(base.blue(), over.blue())};
}

} // namespace claimlens
