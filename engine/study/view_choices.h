#pragma once

#include <QString>

#include <map>

namespace claimlens {

/// What the user chose in one view or figure, by key. Whatever is absent has its default.
using Choices = std::map<QString, QString>;

/// By the name of the view. They change no result, and only the views know what they mean.
using ViewChoices = std::map<QString, Choices>;

inline QString choiceOf(const Choices& choices, const QString& key, const QString& otherwise = {}) {
    const auto found = choices.find(key);
    return found == choices.end() ? otherwise : found->second;
}

inline Choices choicesOf(const ViewChoices& views, const QString& view) {
    const auto found = views.find(view);
    return found == views.end() ? Choices() : found->second;
}

} // namespace claimlens
