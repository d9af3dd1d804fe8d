#include "widgets/export/figure_style.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "engine/core/typed_number.h"
#include "widgets/charts/chart_spec.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens {
namespace {

/// By the words of the key "preset". With no height, a figure takes what it needs.
const std::map<QString, Choices> figurePresets{
    {"column", {{"width", "8.5"}, {"dpi", "600"}, {"font_size", "8"}, {"line_width", "1"}, {"grid", "off"}}},
    {"page", {{"width", "17.5"}, {"dpi", "600"}, {"font_size", "8"}, {"line_width", "1"}, {"grid", "off"}}},
    {"slide",
     {{"width", "25.4"}, {"height", "14.3"}, {"dpi", "200"}, {"font_size", "16"}, {"line_width", "2.5"}}}};

template <class Enum>
Enum figureWord(const Choices& choices, const QString& key) {
    return static_cast<Enum>(figureKey(key).words.indexOf(figureValue(choices, key)));
}

std::optional<QString> givenText(const Choices& choices, const QString& key) {
    return choices.contains(key) ? std::optional(choices.at(key)) : std::nullopt;
}

/// Empty if `value` is none of the key's.
std::optional<QString> keptValue(const FigureKey& key, const QString& value) {
    const QString word = value.trimmed().toLower();
    switch (key.kind) {
    case FigureKey::Kind::Number: {
        if (key.name == "height" && word == fittedHeightWord)
            return word;
        bool isNumber = false;
        const double number = value.toDouble(&isNumber);
        return isNumber && number >= key.least && number <= key.most ? std::optional(value) : std::nullopt;
    }
    case FigureKey::Kind::Switch:
        return word == "on" || word == "off" ? std::optional(word) : std::nullopt;
    case FigureKey::Kind::Word:
        return key.words.contains(word) ? std::optional(word) : std::nullopt;
    case FigureKey::Kind::Text:
        break;
    }
    return value;
}

} // namespace

QString FigureKey::checked(const QString& value) const {
    const auto typed = kind == Kind::Number ? parseTypedNumber(value, {least, most}) : std::nullopt;
    if (const auto kept = keptValue(*this, typed ? formatTyped(*typed) : value))
        return *kept;
    const QString wanted =
        kind == Kind::Number ? QString("a number from %1 to %2").arg(formatNumber(least), formatNumber(most))
        : kind == Kind::Switch ? "on or off"
                               : words.join(" or ");
    throw UsageError(QString("A figure's %1 must be %2, not %3.").arg(name, wanted, quoted(value)));
}

const std::vector<FigureKey>& figureKeys() {
    using Kind = FigureKey::Kind;
    static const std::vector<FigureKey> keys{
        {.name = "preset",
         .label = "Preset",
         .kind = Kind::Word,
         .usual = "none",
         .words = {"none", "column", "page", "slide"},
         .wordLabels = {"None", "One column (8.5 cm)", "Two columns (17.5 cm)", "Slide (16 : 9)"}},
        {"width", "Width", Kind::Number, {}, 5, 100},
        {"height", "Height", Kind::Number, {}, 5, 100},
        {"dpi", "Resolution", Kind::Number, "300", 50, 1200},
        {"title", "Title"},
        {"x_label", "Horizontal axis"},
        {"y_label", "Vertical axis"},
        {.name = "axes",
         .label = "Rates as",
         .kind = Kind::Word,
         .usual = "auto",
         .words = {"auto", "unit", "percent"},
         .wordLabels = {"As on screen", "0 to 1", "Per cent"}},
        {"font", "Font"},
        {"font_size", "Font size", Kind::Number, "9", 4, 48},
        {"line_width", "Line width", Kind::Number, "1.5", 0.1, 10},
        {.name = "legend",
         .label = "Legend",
         .kind = Kind::Word,
         .usual = "auto",
         .words = {"auto", "bottom_right", "bottom_left", "top_right", "top_left", "above", "below", "right",
                   "off"},
         .wordLabels = {"Where it covers nothing", "Bottom right", "Bottom left", "Top right", "Top left",
                        "Above the plot", "Below the plot", "Right of the plot", "None"}},
        {"grey", "Greyscale", Kind::Switch, "off"},
        {"grid", "Grid", Kind::Switch, "on"},
        {"markers", "Markers", Kind::Switch, "on"},
        {equalCostKey, "Line of equal cost", Kind::Switch, "on"},
        {"auc", "AUC in the legend", Kind::Switch, "on"},
        {"band", "95% confidence bands", Kind::Switch, "off"},
        {"validation", "Validation curves", Kind::Switch, "on"},
        {"training", "Training curves", Kind::Switch, "off"},
        {"test", "Test curves", Kind::Switch, "off"},
        {"folds", "Folds and their mean", Kind::Switch, "off"},
        {"panels", "Other panels"},
        {.name = "columns",
         .label = "Panels in a row",
         .kind = Kind::Word,
         .usual = "auto",
         .words = {"auto", "1", "2", "3", "4"},
         .wordLabels = {"To suit the width", "1", "2", "3", "4"}},
        {"file", "File"}};
    return keys;
}

const FigureKey& figureKey(const QString& name) {
    const auto found = std::ranges::find(figureKeys(), name, &FigureKey::name);
    if (found != figureKeys().end())
        return *found;
    QStringList names{"models", curveNamePrefix + "MODEL", curveShownPrefix + "CURVE"};
    for (const FigureKey& key : figureKeys())
        names << key.name;
    throw UsageError(
        QString("A figure has no key %1. It has %2.").arg(quoted(name), listed(names, names.size())));
}

QString figureValue(const Choices& choices, const QString& key) {
    const FigureKey& known = figureKey(key);
    // A project from a later version may hold a value that this one lacks.
    if (const auto kept = choices.contains(key) ? keptValue(known, choices.at(key)) : std::nullopt)
        return *kept;
    return choiceOf(choicesOf(figurePresets, choiceOf(choices, "preset")), key, known.usual);
}

bool isFigureOn(const Choices& choices, const QString& key) {
    return figureValue(choices, key) == "on";
}

void choosePreset(Choices& choices, const QString& preset) {
    for (const auto& [name, values] : figurePresets)
        for (const auto& [key, value] : values)
            choices.erase(key);
    choices["preset"] = preset;
    if (!figurePresets.contains(preset))
        choices.erase("preset");
}

QStringList hiddenCurves(const Choices& choices) {
    QStringList hidden;
    for (const auto& [key, value] : choices)
        if (value == "off" && (key == equalCostKey || key.startsWith(curveShownPrefix)))
            hidden << (key == equalCostKey ? key : key.mid(curveShownPrefix.size()));
    return hidden;
}

void showCurve(Choices& choices, const QString& curve, bool isShown) {
    const QString key = curve == equalCostKey ? curve : curveShownPrefix + curve;
    if (isShown)
        choices.erase(key);
    else
        choices[key] = "off";
}

FigureStyle::FigureStyle(const Choices& choices)
    : title(figureValue(choices, "title")), xLabel(givenText(choices, "x_label")),
      yLabel(givenText(choices, "y_label")), hidden(hiddenCurves(choices)),
      axes(figureWord<ShareAxes>(choices, "axes")), font(figureValue(choices, "font")),
      fontSize(figureValue(choices, "font_size").toDouble()),
      lineWidth(figureValue(choices, "line_width").toDouble()),
      legend(figureWord<LegendPlace>(choices, "legend")), hasGrid(isFigureOn(choices, "grid")),
      hasMarkers(isFigureOn(choices, "markers")), hasRemarks(isFigureOn(choices, "auc")),
      isGrey(isFigureOn(choices, "grey")) {
    for (const auto& [key, value] : choices)
        if (key.startsWith(curveNamePrefix) && key != curveNamePrefix)
            names[key.mid(curveNamePrefix.size())] = value;
}

Theme FigureStyle::theme() const {
    // Qt 6.4 writes a font's name into SVG as it is given.
    static const QRegularExpression markup("[<>&\"]");
    Theme colours = Theme::light();
    colours.text = Qt::black;
    colours.fontFamily = QString(font).remove(markup);
    return isGrey ? colours.inGrey() : colours;
}

} // namespace claimlens
