#pragma once

#include "app/jobs/job_slot.h"
#include "engine/present/explore_words.h"
#include "widgets/charts/chart_view.h"
#include "widgets/kit/panels.h"

class QStackedLayout;

namespace claimlens {

class WhenVisible;

/// Some rows to list, and how to find them off the window's thread.
struct RowChoice {
    /// What they have in common.
    QString what;
    std::function<Rows()> find;
    /// The column to bring into sight.
    QString column{};
    /// Whether they are drawn from the whole table, and not just the explored rows.
    bool isOfAllRows = false;
};

/// One of Explore's views. It works nothing out until it is on screen.
class ExploreView : public QWidget {
    Q_OBJECT

public:
    /// Without an exploration, it drops what it has.
    void explore(const ExploreVoice& voice);

Q_SIGNALS:
    void rowsChosen(const claimlens::RowChoice& choice);
    /// The chart that they were chosen in has gone.
    void rowsDropped();
    void failed(const QString& message);

protected:
    explicit ExploreView(const QString& name);

    /// Only with an exploration.
    virtual void refresh() = 0;

    const ExploreVoice& voice() const { return voice_; }
    void setContent(QLayout* layout);
    void showNothing(const QString& title, const QString& text);
    /// The names of these columns.
    QStringList namesOf(const std::vector<std::size_t>& columns) const;

    /// `work(exploration, job)` runs on a worker, and takes the place of any that is running.
    template <class Work, class Done>
    void workOut(Work work, Done done) {
        working_.start(
            {}, [work, exploration = voice_.exploration](const Job& job) { return work(*exploration, job); },
            [this, done](auto result) {
                showContent();
                done(std::move(result));
            });
    }

private:
    void showContent();

    ExploreVoice voice_;
    QStackedLayout* stack_;
    EmptyState* nothing_;
    WhenVisible* whenVisible_;
    JobSlot working_;
};

/// A chart with its title, a sentence and its export button, in which the user may choose rows.
class ExploreChart : public Card {
public:
    using Choose = std::function<void(const ChartArea&)>;

    /// `controls` stand before the export button.
    explicit ExploreChart(const QString& name, QLayout* controls = nullptr);

    void showChart(ChartSpec spec, const QString& caption, Choose choose);

private:
    QLabel* title_;
    QLabel* caption_;
    ChartView* chart_;
    Choose choose_;
};

/// "a to c", or "a" for a single band.
QString describeSpan(const std::vector<Band>& bands, BandSpan span);

} // namespace claimlens
