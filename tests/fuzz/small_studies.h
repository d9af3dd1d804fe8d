#pragma once

#include "tests/support/trained_studies.h"

// What the fuzzers of saved files start from, and how an input alters it.

namespace claimlens::testing {

inline Study smallStudy(const std::function<void(Study&)>& edit) {
    const auto shrink = [&](Study& study) {
        std::vector<std::shared_ptr<const Column>> columns;
        for (const char* name :
             {"incident_date", "injury", "credit_score", "claimed_amount", "witnesses", "fraud_found"})
            columns.push_back(study.data.table.columns()[study.data.table.indexOf(name)]);
        study.data.table = Table(std::move(columns));
        study.settings.roles.clear();
        study.settings.outcome = {"claimed_amount", OutcomeDefinition::Kind::Above, {}, 3000};
        edit(study);
    };
    return trainedStudy(shrink, 60);
}

inline void useRarerChoices(Study& study) {
    study.settings.types["credit_score"] = ColumnType::Category;
    study.settings.roles["witnesses"] = Role::Score;
    study.settings.values.set(splitMethodSetting, "time")
        .set(splitColumnSetting, "incident_date")
        .set(resamplingSetting, "weight")
        .set(calibrationSetting, "isotonic");
    study.decision.origin = ThresholdOrigin::TrainingMinimum;
    study.decision.losses.missedClaim() = {50, 0.4, "claimed_amount"};
    study.decision.capacity = Capacity{25, true};
}

/// An edit is two bytes of place, a byte of kind and length, and up to eight bytes to write or insert there.
inline QByteArray edited(QByteArray contents, std::span<const std::uint8_t> edits) {
    while (edits.size() > 3 && !contents.isEmpty()) {
        const qsizetype place = (edits[0] + 256 * edits[1]) % contents.size();
        const std::size_t length = std::min<std::size_t>(1 + edits[2] % 8, edits.size() - 3);
        const auto size = static_cast<qsizetype>(length);
        const int kind = edits[2] / 16;
        contents.replace(place, kind == 15 ? 0 : size, reinterpret_cast<const char*>(&edits[3]),
                         kind == 14 ? 0 : size);
        edits = edits.subspan(3 + length);
    }
    return contents;
}

} // namespace claimlens::testing
