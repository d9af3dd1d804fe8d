#pragma once

#include "app/jobs/job_slot.h"
#include "widgets/charts/chart_menu_button.h"
#include "widgets/decision/decision_charts.h"
#include "widgets/export/figure.h"

namespace claimlens {

/// Put one beside anything that can be drawn. The File menu's export and copy act on the one nearest to the
/// keyboard's focus.
class ExportButton : public ChartMenuButton {
    Q_OBJECT

public:
    /// `focus` says which class and model the figure's other panels show.
    ExportButton(const QString& name, std::function<Drawing()> source,
                 std::function<ChartFocus()> focus = {});

    void edit() override;
    void copy() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    std::vector<OtherPanel> otherPanels() const;
    /// With the choices that were made in the editor.
    void compose(const std::function<void(const ComposedFigure&)>& use);
    void copyTable();
    /// Through the page that it is on.
    void note(const QString& message);

    std::function<Drawing()> source_;
    std::function<ChartFocus()> focus_;
    JobSlot copying_;
};

} // namespace claimlens
