#include "engine/models/forest/bag.h"

#include <QtEndian>

#include <algorithm>
#include <array>

namespace claimlens {
namespace {

using Flags = std::array<std::uint8_t, OutOfBag::rowsPerWord>;

std::uint64_t asBits(const Flags& flags) {
    // The product has the lowest bit of each of eight bytes in its highest byte.
    constexpr std::uint64_t gatherer = 0x0102'0408'1020'4080U;
    constexpr unsigned highestByte = 56;
    std::uint64_t bits = 0;
    for (std::size_t first = 0; first < flags.size(); first += sizeof(gatherer))
        bits |= qFromLittleEndian<quint64>(&flags[first]) * gatherer >> highestByte << first;
    return bits;
}

} // namespace

void drawBag(std::span<std::uint8_t> draws, Random& random) {
    std::ranges::fill(draws, 0);
    Random stream(random.next());
    for (std::size_t draw = 0; draw < draws.size(); ++draw)
        ++draws[stream.below(draws.size())];
}

std::vector<std::uint64_t> undrawnBits(std::span<const std::uint8_t> draws, const OutOfBag& asked) {
    const bool asksForAll = asked.rows.size() == draws.size();
    std::vector<std::uint64_t> words(asked.wordsPerTree());
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::size_t first = index * OutOfBag::rowsPerWord;
        const std::size_t size = std::min(asked.rows.size() - first, OutOfBag::rowsPerWord);
        Flags isUndrawn{};
        for (std::size_t place = 0; place < size; ++place)
            isUndrawn[place] = draws[asksForAll ? first + place : asked.rows[first + place]] == 0 ? 1 : 0;
        words[index] = asBits(isUndrawn);
    }
    return words;
}

} // namespace claimlens
