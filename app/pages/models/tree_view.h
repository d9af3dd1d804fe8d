#pragma once

#include "app/pages/models/model_view.h"
#include "engine/present/figure_table.h"

class QPlainTextEdit;
class QSlider;

namespace claimlens {

class ChartView;
class TreeDiagram;
class PrunedTree;

/// The tree as a diagram or as rules, at any size of its pruning sequence.
class TreeView : public ModelView {
public:
    explicit TreeView(OpenStudy& study);

    void showAsRules(bool asRules);

private:
    void refresh() override;
    Drawing drawing() const override;
    const PrunedTree& fitted() const;
    void showStep();
    void writeRules();
    void showSetting();
    void setLeaves(const QString& leaves);

    bool asRules_ = false;
    TreeDiagram* diagram_;
    QWidget* zoomButtons_;
    QPlainTextEdit* rules_;
    ChartView* curve_;
    QSlider* size_;
    QLabel* sizeText_;
    QPushButton* adopt_;
    QPushButton* release_;
    /// Empty until the rules have been written.
    std::optional<FigureTable> leaves_;
    JobSlot writing_;
};

} // namespace claimlens
