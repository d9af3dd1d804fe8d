#include "engine/pipeline/review_queue.h"

#include "engine/core/value_ranks.h"
#include "engine/evaluate/ranking.h"

#include <algorithm>

namespace claimlens {
namespace {

constexpr std::size_t worthDigits = 4;
constexpr std::size_t digitValues = std::size_t{std::numeric_limits<std::uint16_t>::max()} + 1;

} // namespace

ReviewQueue::Place ReviewQueue::placeOf(double worth, RowIndex claim) {
    const std::uint64_t descending = ~sortKey(worth);
    const std::uint32_t tie = tieBreak(claim);
    const auto digit = [](std::uint64_t value, unsigned shift) {
        return static_cast<std::uint16_t>(value >> shift);
    };
    return {digit(descending, 48), digit(descending, 32), digit(descending, 16),
            digit(descending, 0),  digit(tie, 16),        digit(tie, 0)};
}

bool ReviewQueue::areTied(const Place& first, const Place& second) {
    return std::equal(first.begin(), first.begin() + worthDigits, second.begin());
}

ReviewQueue::ReviewQueue() {
    require(file_.open());
}

void ReviewQueue::require(bool succeeded) const {
    if (!succeeded)
        throw DataError(QueueFileFailed{file_.errorString()});
}

void ReviewQueue::add(std::span<const Place> places) {
    if (places.empty())
        return;
    const auto bytes = static_cast<qint64>(places.size_bytes());
    const qint64 written = file_.write(reinterpret_cast<const char*>(places.data()), bytes);
    require(written == bytes);
    size_ += places.size();
}

std::optional<ReviewQueue::Place> ReviewQueue::firstLeftOut(std::size_t capacity, const JobControl& job) {
    constexpr std::size_t placesAtOnce = 65'536;
    if (size_ <= capacity)
        return std::nullopt;
    Place found{};
    std::size_t ahead = capacity;
    std::vector<Place> places;
    for (std::size_t digit = 0; digit < found.size(); ++digit) {
        std::vector<std::size_t> counts(digitValues);
        require(file_.seek(0));
        for (std::size_t left = size_; left > 0; left -= places.size()) {
            job.throwIfCancelled();
            places.resize(std::min(left, placesAtOnce));
            const auto bytes = static_cast<qint64>(std::span(places).size_bytes());
            const qint64 read = file_.read(reinterpret_cast<char*>(places.data()), bytes);
            require(read == bytes);
            for (const Place& place : places)
                if (std::equal(found.begin(), found.begin() + digit, place.begin()))
                    ++counts[place[digit]];
        }
        for (; counts[found[digit]] <= ahead; ++found[digit])
            ahead -= counts[found[digit]];
    }
    return found;
}

} // namespace claimlens
