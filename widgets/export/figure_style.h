#pragma once

#include "engine/study/view_choices.h"
#include "widgets/theme/theme.h"

#include <QStringList>

#include <optional>
#include <vector>

// A figure's choices are texts under keys, the same in the editor, in a project and after --figure.

namespace claimlens {

enum class LegendPlace : std::uint8_t {
    Automatic,
    BottomRight,
    BottomLeft,
    TopRight,
    TopLeft,
    Above,
    Below,
    Right,
    None
};
/// How an axis of shares is numbered.
enum class ShareAxes : std::uint8_t { AsOnScreen, Unit, Percent };

/// One choice: what it is called, and what it may be.
struct FigureKey {
    enum class Kind : std::uint8_t { Text, Number, Switch, Word };

    QString name;
    QString label;
    Kind kind = Kind::Text;
    /// With no preset. Empty where the chart decides.
    QString usual{};
    double least = 0;
    double most = 0;
    /// A Word's values, in the order of its enum, and how the editor shows them.
    QStringList words{};
    QStringList wordLabels{};

    /// `value` as it is kept. Throws UsageError if it is none of this key's.
    QString checked(const QString& value) const;
};

/// All but name.CURVE and show.CURVE.
const std::vector<FigureKey>& figureKeys();
/// Throws UsageError, which lists them, if there is none.
const FigureKey& figureKey(const QString& name);

/// What the user chose, or else what their preset gives, or else the usual.
QString figureValue(const Choices& choices, const QString& key);
bool isFigureOn(const Choices& choices, const QString& key);
/// Also forgets whatever the user chose that presets decide.
void choosePreset(Choices& choices, const QString& preset);

/// As the height, it undoes a preset's.
inline const QString fittedHeightWord = "auto";
inline const QString curveNamePrefix = "name.";
inline const QString curveShownPrefix = "show.";
QStringList hiddenCurves(const Choices& choices);
void showCurve(Choices& choices, const QString& curve, bool isShown);

/// The choices that decide how a figure is drawn.
struct FigureStyle {
    /// The size of a theme's type that is drawn at `fontSize`.
    static constexpr double bodyPixels = 12;

    QString title;
    std::optional<QString> xLabel;
    std::optional<QString> yLabel;
    /// By the curve's key.
    Choices names;
    QStringList hidden;
    ShareAxes axes;
    QString font;
    /// Both in points.
    double fontSize;
    double lineWidth;
    LegendPlace legend;
    bool hasGrid;
    bool hasMarkers;
    bool hasRemarks;
    bool isGrey;

    explicit FigureStyle(const Choices& choices = {});

    Theme theme() const;
};

} // namespace claimlens
