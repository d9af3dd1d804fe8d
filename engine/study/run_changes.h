#pragma once

#include "engine/study/runs.h"

namespace claimlens {

/// How a run differs from the one before it or, if it is the first, from the defaults.
struct RunChanges {
    enum class Reading : std::uint8_t { Same, Other, SecondFileAdded, SecondFileRemoved };

    struct Setting {
        const SettingSpec* spec = nullptr;
        QString value;
        /// The title of the learner that it belongs to, if it belongs to one.
        QString learner{};
    };

    bool isFirst = false;
    Reading reading = Reading::Same;
    /// Its description, if it is another.
    QString outcome{};
    /// Columns, then learners by their titles.
    QStringList added{};
    QStringList removed{};
    std::map<QString, ColumnType> retyped{};
    std::vector<Setting> settings{};
    /// Among the steps that are on.
    Steps addedSteps{};
    Steps removedSteps{};
    bool stepsWereReordered = false;
};

/// A run's name, such as "without Sex" or "k = 100".
QString inWords(const RunChanges& changes, const Wording& wording);

/// `run` has its results. `before` may be null.
RunChanges changesOf(const Run& run, const Run* before);

} // namespace claimlens
