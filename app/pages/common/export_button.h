#pragma once

#include "widgets/export/drawing.h"

#include <QToolButton>

namespace claimlens {

/// Put one beside anything that can be drawn. The File menu's export and copy act on the one nearest to the
/// keyboard's focus.
class ExportButton : public QToolButton {
    Q_OBJECT

public:
    ExportButton(const QString& name, std::function<Drawing()> source);

    void exportToFile();
    void copy();

private:
    /// Through the page that it is on.
    void note(const QString& message);

    std::function<Drawing()> source_;
};

} // namespace claimlens
