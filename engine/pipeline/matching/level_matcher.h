#pragma once

#include "engine/table/read/import_options.h"

#include <QHash>

#include <array>

namespace claimlens {

/// Finds which of a study's levels a text in another file means. It may differ in case or spacing, say yes or
/// no in other words, or write the same number or date in another way. A text that could mean two levels
/// means neither, and no answer depends on the rest of the file's rows.
class LevelMatcher {
public:
    /// `conventions` are those under which the other file's texts are read.
    LevelMatcher(const QStringList& levels, const ColumnConventions& conventions);

    /// An index into the levels.
    std::optional<LevelCode> find(const QString& text) const;

private:
    void learnAnswers(const QStringList& levels);
    void learnValues(const QStringList& levels);
    QString keyOf(const QString& text) const;

    ColumnConventions conventions_;
    QHash<QString, LevelCode> byKey_;
    /// No, then yes. Both or neither are set.
    std::array<std::optional<LevelCode>, 2> byAnswer_{};
    /// Empty where two levels have the value.
    QHash<QString, std::optional<LevelCode>> byValue_;
};

} // namespace claimlens
