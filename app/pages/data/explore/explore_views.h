#pragma once

#include "app/pages/data/explore/explore_view.h"

// The views that nothing but the tab needs to know.

namespace claimlens {

class OpenStudy;

/// The columns ranked, and the chosen one's rate by band.
ExploreView* makeDriversView();
/// Each number's mean, deviation and quartiles, and the chosen one's box plots by class.
ExploreView* makeNumbersView();
ExploreView* makeCorrelationsView(std::function<void(std::size_t across, std::size_t down)> showPair);
ExploreView* makeTimeView();
ExploreView* makeOdditiesView(OpenStudy& study);

/// The rows of the boxes that `area` touches, as far up and down as it reaches.
std::optional<RowChoice> choiceAmongBoxes(const ExploreVoice& voice, const BoxPlots& plots,
                                          const ChartArea& area);
inline const QString boxPlotCaption = "A box holds the middle half, and its line is the median. Whiskers "
                                      "reach up to one and a half boxes further.";

} // namespace claimlens
