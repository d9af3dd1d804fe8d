#pragma once

#include <functional>
#include <string_view>

class QIODevice;

// Expat reads a sheet several times as fast as QXmlStreamReader. All text is UTF-8, and names come without
// their prefixes.

namespace claimlens::reading {

struct XmlTag {
    std::string_view name;
    /// Names and values in turn, and then null.
    const char* const* attributes = nullptr;

    /// Empty if it has no such attribute.
    std::string_view value(std::string_view attribute) const;
};

struct XmlEvents {
    std::function<void(const XmlTag&)> onStart;
    /// `text` is what has come since the latest tag, and so all of an element that has no children.
    std::function<void(std::string_view name, std::string_view text)> onEnd{};
};

/// False if it is not well-formed XML, or has a document type, whose entities could grow without limit.
/// Passes on what the events throw. `onProgress` is called after each stretch.
bool readXml(QIODevice& device, const XmlEvents& events, const std::function<void()>& onProgress);

} // namespace claimlens::reading
