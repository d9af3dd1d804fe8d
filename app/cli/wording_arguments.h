#pragma once

#include "engine/study/preset.h"

#include <QCommandLineParser>

namespace claimlens {

/// The preset, the noun, the actions and the currency.
void addWordingOptions(QCommandLineParser& parser);

/// Both throw UsageError for a value that an option does not take.
Preset presetFrom(const QCommandLineParser& parser);
Wording wordingFrom(const QCommandLineParser& parser);

/// The arguments, not yet quoted for a shell, that `wordingFrom` reads back as `wording`.
QStringList wordingArguments(const Wording& wording);

/// Runs `work`, so that any Error of its is told in these words.
void failingInWords(const Wording& wording, const std::function<void()>& work);

} // namespace claimlens
