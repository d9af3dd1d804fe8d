#pragma once

#include "app/pages/data/explore/explore_view.h"
#include "engine/explore/two_columns.h"

namespace claimlens {

/// Two columns at once: a map of rates or counts, a scatter, or box plots.
class PairView : public ExploreView {
public:
    PairView();

    /// Takes effect when it is next refreshed.
    void askForScatter(std::size_t across, std::size_t down);

private:
    void refresh() override;
    void showMap(const CrossTab& tab, bool ofRates);
    void showScatter(const Scatter& scatter);
    void chooseCells(const CrossTab& tab, const ChartArea& area);
    void choosePoints(std::size_t across, std::size_t down, const ChartArea& area);

    QComboBox* across_;
    QComboBox* down_;
    QComboBox* kind_;
    ExploreChart* chart_;
    std::optional<std::pair<QString, QString>> askedFor_;
};

} // namespace claimlens
