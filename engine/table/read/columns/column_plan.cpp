#include "engine/table/read/columns/column_plan.h"

#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/source/row_block.h"

#include <algorithm>

namespace claimlens::reading {

ColumnPlan ColumnPlan::from(const ColumnOptions& options) {
    ColumnPlan plan;
    plan.type = options.type.value_or(ColumnType::Number);
    plan.isTypeChosen = options.type.has_value();
    plan.earlier = options.conventions;
    if (options.missingMarkers) {
        plan.chosenMarkers.emplace();
        for (const QString& marker : *options.missingMarkers)
            plan.chosenMarkers->push_back(marker.trimmed().toStdString());
    }
    return plan;
}

bool ColumnPlan::isMissing(std::string_view trimmed) const {
    trimmed = withoutTag(trimmed);
    const auto isAmong = [&](const std::vector<std::string>& texts) {
        return std::ranges::find(texts, trimmed) != texts.end();
    };
    return trimmed.empty() ||
           (chosenMarkers ? isAmong(*chosenMarkers) : isUsualMarker(trimmed) && !isAmong(keptMarkers));
}

CellReading ColumnPlan::read(std::string_view trimmed) const {
    CellReading reading = readCell(trimmed);
    if (reading.isValue() || trimmed.empty())
        return reading;
    if (std::optional<CellReading> month = readMonth(trimmed))
        return std::move(*month);
    if (isTypeChosen && type == ColumnType::Number)
        if (std::optional<CellReading> duration = readDuration(trimmed))
            return std::move(*duration);
    if (std::optional<CellReading> bound = readBound(trimmed))
        return std::move(*bound);
    return reading;
}

double ColumnPlan::valueOf(const CellReading& reading) const {
    if (reading.kind == CellReading::Kind::Date)
        return type == ColumnType::Date ? reading.values[static_cast<int>(order)] : missingNumber;
    const double number = reading.values[static_cast<int>(mark)];
    // Among percentages, a bare 12 could be 12% or 1200%.
    const bool hasRightUnit = reading.unit == unit || (reading.unit.empty() && (unit != "%" || number == 0));
    if (!hasRightUnit)
        return missingNumber;
    return type == ColumnType::Number ? number : isTypeChosen ? dateFromNumber(number) : missingNumber;
}

} // namespace claimlens::reading
