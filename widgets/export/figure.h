#pragma once

#include "widgets/export/drawing.h"

namespace claimlens {

/// A drawing that can join another as a panel.
struct OtherPanel {
    QString id;
    QString name;
    /// On any thread.
    std::function<Drawing()> make;
};

/// What is exported: one drawing or several lettered ones, with the user's choices.
struct ComposedFigure {
    /// It paints in the chosen styles, whichever it is given.
    Drawing drawing;
    Choices choices;
    /// The drawings in it, with what the choices added.
    std::vector<Drawing> panels;

    /// As chosen, or else to suit the drawing. Only on the window's thread.
    ExportSize size() const;
    /// Throws UsageError if the type is too large for a picture of this size.
    void requireRoom(const ExportSize& page) const;
};

/// As for its drawing, once a picture is known to have room for its type.
std::function<void()> prepareExport(const ComposedFigure& figure, const QString& path,
                                    const ExportSize& size);

/// The ids of the panels that follow the first.
QStringList otherPanelsOf(const Choices& choices);

/// Slow where the choices ask for bands or more curves. On any thread. Panels that are not among `others` are
/// left out.
ComposedFigure composeFigure(const Drawing& first, const std::vector<OtherPanel>& others,
                             const ViewChoices& views, const JobControl& job = {});

} // namespace claimlens
