#include "engine/table/read/workbook/xml_reader.h"

#include <QIODevice>

#include <expat.h>

#include <exception>
#include <memory>
#include <string>

namespace claimlens::reading {
namespace {

std::string_view withoutPrefix(const char* name) {
    const char* end = name;
    for (; *end != '\0'; ++end)
        name = *end == ':' ? end + 1 : name;
    return {name, end};
}

class XmlParsing {
public:
    explicit XmlParsing(const XmlEvents& events) : events_(events) {
        if (!parser_)
            throw std::bad_alloc();
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(parser_.get(), start, end);
        XML_SetCharacterDataHandler(parser_.get(), addText);
        XML_SetStartDoctypeDeclHandler(parser_.get(), refuseDocumentType);
    }

    /// No bytes stand for the end.
    bool read(const QByteArray& bytes) {
        const XML_Status status =
            XML_Parse(parser_.get(), bytes.constData(), static_cast<int>(bytes.size()), bytes.isEmpty());
        if (error_)
            std::rethrow_exception(error_);
        return status == XML_STATUS_OK;
    }

private:
    /// An exception must not pass through Expat, which is C.
    static void guarded(void* data, const auto& handle) {
        auto& self = *static_cast<XmlParsing*>(data);
        try {
            if (!self.error_)
                handle(self);
        } catch (...) {
            self.error_ = std::current_exception();
            XML_StopParser(self.parser_.get(), XML_FALSE);
        }
    }

    static void start(void* data, const char* name, const char** attributes) {
        guarded(data, [&](XmlParsing& self) {
            self.events_.onStart({withoutPrefix(name), attributes});
            self.text_.clear();
        });
    }

    static void end(void* data, const char* name) {
        guarded(data, [&](XmlParsing& self) {
            if (self.events_.onEnd)
                self.events_.onEnd(withoutPrefix(name), self.text_);
            self.text_.clear();
        });
    }

    static void addText(void* data, const char* text, int size) {
        guarded(data, [&](XmlParsing& self) { self.text_.append(text, static_cast<std::size_t>(size)); });
    }

    static void refuseDocumentType(void* data, const char* /*name*/, const char* /*system*/,
                                   const char* /*publicId*/, int /*hasSubset*/) {
        XML_StopParser(static_cast<XmlParsing*>(data)->parser_.get(), XML_FALSE);
    }

    const XmlEvents& events_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                    XML_ParserFree};
    std::string text_;
    std::exception_ptr error_;
};

} // namespace

std::string_view XmlTag::value(std::string_view attribute) const {
    for (const char* const* each = attributes; *each != nullptr; each += 2)
        if (withoutPrefix(*each) == attribute)
            return each[1];
    return {};
}

bool readXml(QIODevice& device, const XmlEvents& events, const std::function<void()>& onProgress) {
    constexpr qint64 stretchBytes = 256 << 10;
    XmlParsing parsing(events);
    QByteArray bytes;
    do {
        bytes = device.read(stretchBytes);
        if (!parsing.read(bytes))
            return false;
        onProgress();
    } while (!bytes.isEmpty());
    return true;
}

} // namespace claimlens::reading
