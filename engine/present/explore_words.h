#pragma once

#include "engine/explore/correlations.h"
#include "engine/explore/drivers.h"
#include "engine/explore/spread.h"
#include "engine/explore/timeline.h"
#include "engine/present/figure_table.h"

namespace claimlens {

/// An exploration as its reader sees it: in the study's words, and by the rate of one class.
struct ExploreVoice {
    ExplorationPointer exploration{};
    Wording wording{};
    std::size_t label = 0;

    bool hasRates() const { return exploration->hasOutcome(); }
    const QString& nameOf(std::size_t column) const { return exploration->table().column(column).name(); }
    double overallRate() const { return exploration->overall.rateOf(label); }

    /// Such as "fraud: Yes".
    QString className(std::size_t ofClass) const;
    /// Such as "Rate of fraud = Yes".
    QString rateName() const;
    /// Such as "600 training claims".
    QString counted(std::size_t count) const;
    /// Such as "Training claims", for an axis.
    QString rowsName() const;
    /// Which rows the charts are of, and why.
    QString scope() const;
    /// A line each for the count, the rate and its interval.
    QString describe(const ClassTally& tally) const;
    /// A sentence on the bands that stand out.
    QString describe(const Driver& driver) const;
};

/// "day", "week" and so on, in the order of CalendarUnit.
const QStringList& calendarUnitNames();
/// To as many decimals as a rate of this size needs.
QString formatShare(double rate);
/// A line for each of its figures.
QString describeSpread(const Spread& spread);

FigureTable driversTable(const ExploreVoice& voice, const std::vector<Driver>& drivers);
FigureTable bandRatesTable(const ExploreVoice& voice, const Driver& driver);
FigureTable spreadsTable(const ExploreVoice& voice, const std::vector<ColumnSpread>& spreads);
/// The pairs that go most closely together.
FigureTable correlationsTable(const ExploreVoice& voice, const Correlations& correlations);
FigureTable timelineTable(const ExploreVoice& voice, const Timeline& timeline);

} // namespace claimlens
