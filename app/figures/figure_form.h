#pragma once

#include "widgets/export/figure.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace claimlens {

class ViewMemory;

/// The controls for a figure's choices. They read and write `memory`, and hold nothing themselves.
class FigureForm : public QWidget {
public:
    FigureForm(const Drawing& drawing, const std::vector<OtherPanel>& others, ViewMemory& memory);

    /// Shows what follows from the choices: the size, and each panel's own words.
    void showFigure(const ComposedFigure& figure, const ExportSize& size);

private:
    QWidget* makeLookTab();
    QWidget* makeWordsTab();
    QWidget* makeCurvesTab();
    QWidget* makePanelsTab(const std::vector<OtherPanel>& others);

    void addNumber(QFormLayout* form, const QString& key, const QString& unit, int decimals, double step);
    void addWord(QFormLayout* form, const QString& key);
    void addFont(QFormLayout* form);
    void addText(QFormLayout* form, const QString& key, std::function<QString(const Drawing&)> usual);
    QWidget* makeSwitch(const QString& key, const QString& whyNot = {});
    QLayout* makeCurveRow(const QString& key, const QString& name);

    Choices choices() const;
    void edit(const std::function<void(Choices&)>& change);
    /// Forgets a choice that says no more than the default.
    void choose(const QString& key, const QString& value);
    const Drawing& panelOfWords() const;
    void showChoices();

    Drawing drawing_;
    ViewMemory& memory_;
    std::vector<Drawing> panels_;
    ExportSize size_;
    QComboBox* panelOfWords_;
    /// Null unless the figure is a chart.
    QLabel* curvesNote_ = nullptr;
    /// Each brings one control up to date.
    std::vector<std::function<void()>> refreshers_;
};

} // namespace claimlens
