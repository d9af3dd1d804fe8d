#pragma once

#include <QStringList>

#include <vector>

namespace claimlens {

/// A heading of the manual, with the text under it.
struct ManualSection {
    /// Such as "method/trees.md".
    QString page;
    QString pageTitle;
    QString heading;
    QString text{};

    /// Such as "method/trees.md#pruning".
    QString address() const;
};

/// The pages of docs/, which are built into the program, in reading order.
const std::vector<ManualSection>& manualSections();
QString manualPageText(const QString& page);
/// The sections that hold every word, those with more of them in the heading first.
std::vector<ManualSection> searchManual(const QString& words);
/// What follows # in a link to this heading.
QString anchorOf(const QString& heading);

} // namespace claimlens
