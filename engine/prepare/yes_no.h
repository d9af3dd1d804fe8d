#pragma once

#include <QStringList>

#include <optional>

namespace claimlens {

/// True for Y, Yes, 1, TRUE and their like in a few languages, false for their opposites, and otherwise
/// empty.
std::optional<bool> yesOrNo(const QString& text);
/// In lower case.
const QStringList& spellingsOf(bool answer);

} // namespace claimlens
