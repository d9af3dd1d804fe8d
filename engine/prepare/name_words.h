#pragma once

#include <QStringList>

namespace claimlens {

/// In small letters: "policy_no" and "PolicyNo" both give "policy" and "no".
QStringList wordsOfName(const QString& name);

} // namespace claimlens
