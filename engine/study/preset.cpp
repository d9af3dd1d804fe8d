#include "engine/study/preset.h"

#include "engine/models/calibration/calibration.h"

namespace claimlens {

Preset presetOf(const DecisionSettings& decision) {
    return decision.wording.countsErrors ? Preset::Textbook : Preset::Costs;
}

void applyPreset(Preset preset, StudySettings& settings) {
    settings.values.set(calibrationSetting,
                        preset == Preset::Textbook ? "off" : calibrationSetting.defaultValue);
}

void applyPreset(Preset preset, DecisionSettings& decision) {
    if (preset == presetOf(decision))
        return;
    const bool isTextbook = preset == Preset::Textbook;
    const QString usualNoun = Wording().row;
    const QString plainNoun = "row";
    Wording& wording = decision.wording;
    wording.countsErrors = isTextbook;
    // A noun of the user's own stays.
    if (wording.row == (isTextbook ? usualNoun : plainNoun)) {
        wording.row = isTextbook ? plainNoun : usualNoun;
        wording.rows = pluralOf(wording.row);
    }
    decision.origin = ThresholdOrigin::Formula;
    decision.capacity.reset();
    decision.sizeColumn.clear();
}

} // namespace claimlens
