#pragma once

#include "app/jobs/job_slot.h"
#include "engine/explain/telling_words.h"
#include "engine/present/explanation_words.h"
#include "widgets/export/drawing.h"
#include "widgets/kit/controls.h"

namespace claimlens {

class ChartView;
class ExportButton;
class FigureView;
class MarkedTextView;
class ValueEditor;

/// One claim: its values, why a model scores it so, and what each action is expected to cost. Edits stay
/// here, and last until another claim is shown.
class ClaimPanel : public QWidget {
public:
    ClaimPanel();

    /// What claims are explained by, or null. The claim that is shown stays if the plan is the same.
    void setComparison(ComparisonPointer comparison, DecimalHabits habits);

    /// A place among the assessed claims. With none, the panel hides.
    void showClaim(std::optional<RowIndex> claim);
    /// Takes effect with the next showClaim.
    void chooseModel(std::size_t model);
    std::optional<RowIndex> shownClaim() const { return claim_; }
    /// The claim that is shown, if it has edits.
    std::optional<RowIndex> editedClaim() const { return edits_.empty() ? std::nullopt : claim_; }

private:
    struct Explained {
        ClaimExplanation why;
        ExplanationText text;
        std::vector<MarkedText> markedTexts;
    };

    void explain(const ClaimEdits& edits);
    void edit(const QString& column, const QString& text);
    void showExplanation(Explained explanation);
    void showReasons();
    Drawing drawing() const;

    /// Held here, since a move of the focus can commit an edit when the study has already moved on.
    ComparisonPointer comparison_;
    std::size_t model_ = 0;
    std::optional<RowIndex> claim_;
    ClaimEdits edits_;
    DecimalHabits habits_;
    Explained shown_;

    QLabel* title_;
    QPushButton* undoEdits_;
    ValueEditor* values_;
    QLabel* valueNote_;
    QLabel* whyTitle_;
    ExportButton* export_;
    ChartView* contributions_;
    FigureView* evidence_;
    MarkedTextView* ownWords_;
    QLabel* reason_;
    QLabel* decision_;
    QLabel* score_;
    QLabel* grounds_;
    FigureView* actions_;
    JobSlot explaining_;
};

} // namespace claimlens
