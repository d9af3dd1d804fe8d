#pragma once

#include "engine/core/rows.h"

#include <QStringList>

namespace claimlens {

/// The places of levels that have an order of their own, in that order: months, weekdays, grades such as low
/// and high, and ranges such as "2 to 4". A few that do not fit come last. Empty if there is no such order.
Rows naturalOrder(const QStringList& levels);

/// Whether they are the names of months or of weekdays.
bool areCalendarNames(const QStringList& levels);

} // namespace claimlens
