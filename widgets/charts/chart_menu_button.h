#pragma once

#include <QToolButton>

namespace claimlens {

/// A button beside a chart, whose menu is also the chart's own.
class ChartMenuButton : public QToolButton {
    Q_OBJECT

public:
    /// The one that can be pressed and is nearest to `widget` in the layout. Null if there is none.
    static ChartMenuButton* nearest(const QWidget* widget);

    /// Opens the figure editor.
    virtual void edit() = 0;
    /// As a picture.
    virtual void copy() = 0;
};

} // namespace claimlens
