#include "engine/table/read/text/byte_scan.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/table/read/text/byte_scan_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::reading::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::CappedTag<std::uint8_t, 64>;

HWY_INLINE auto loadBytes(std::string_view text, std::size_t at) {
    return hn::LoadU(ByteTag(), reinterpret_cast<const std::uint8_t*>(text.data()) + at);
}

HWY_INLINE auto bytesEqual(hn::Vec<ByteTag> bytes, char wanted) {
    return hn::Eq(bytes, hn::Set(ByteTag(), static_cast<std::uint8_t>(wanted)));
}

void markSyntax(std::string_view text, char separator, std::uint64_t* words) {
    const std::size_t lanes = hn::Lanes(ByteTag());
    std::size_t at = 0;
    for (; at + lanes <= text.size(); at += lanes) {
        const auto bytes = loadBytes(text, at);
        const auto found = hn::Or(hn::Or(bytesEqual(bytes, separator), bytesEqual(bytes, '"')),
                                  hn::Or(bytesEqual(bytes, '\n'), bytesEqual(bytes, '\r')));
        std::uint64_t bits = 0;
        hn::StoreMaskBits(ByteTag(), found, reinterpret_cast<std::uint8_t*>(&bits));
        words[at / 64] |= bits << (at % 64);
    }
    for (; at <= text.size(); ++at)
        if (at == text.size() || text[at] == separator || text[at] == '"' || text[at] == '\n' ||
            text[at] == '\r')
            words[at / 64] |= std::uint64_t{1} << (at % 64);
}

std::size_t countEnds(std::string_view text) {
    const std::size_t lanes = hn::Lanes(ByteTag());
    std::size_t count = 0;
    std::size_t at = 0;
    for (; at + lanes < text.size(); at += lanes) {
        const auto bytes = loadBytes(text, at);
        const auto loneReturn =
            hn::AndNot(bytesEqual(loadBytes(text, at + 1), '\n'), bytesEqual(bytes, '\r'));
        count += hn::CountTrue(ByteTag(), hn::Or(bytesEqual(bytes, '\n'), loneReturn));
    }
    for (; at < text.size(); ++at)
        count += text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n");
    return count;
}

std::size_t skipAscii(std::string_view text) {
    const std::size_t lanes = hn::Lanes(ByteTag());
    const auto highBit = hn::Set(ByteTag(), 0x80);
    std::size_t at = 0;
    while (at + lanes <= text.size() && hn::AllFalse(ByteTag(), hn::TestBit(loadBytes(text, at), highBit)))
        at += lanes;
    while (at < text.size() && static_cast<std::uint8_t>(text[at]) < 0x80)
        ++at;
    return at;
}

} // namespace claimlens::reading::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens::reading {

HWY_EXPORT(markSyntax);
HWY_EXPORT(countEnds);
HWY_EXPORT(skipAscii);

std::vector<std::uint64_t> findSyntaxBytes(std::string_view text, char separator) {
    std::vector<std::uint64_t> words(text.size() / 64 + 1);
    HWY_DYNAMIC_DISPATCH(markSyntax)(text, separator, words.data());
    return words;
}

std::size_t countLineEnds(std::string_view text) {
    return HWY_DYNAMIC_DISPATCH(countEnds)(text);
}

std::size_t firstNonAscii(std::string_view text) {
    return HWY_DYNAMIC_DISPATCH(skipAscii)(text);
}

} // namespace claimlens::reading
#endif
