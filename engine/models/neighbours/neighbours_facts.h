#pragma once

#include "engine/models/note_of.h"

namespace claimlens {

struct NeighboursSummary {
    static constexpr auto savedName = "knn.summary";
    std::size_t k = 1;
    std::size_t rows = 0;
    bool isWeighted = false;

    static void fields(auto& self, auto& archive) {
        archive("k", self.k);
        archive("rows", self.rows);
        archive("isWeighted", self.isWeighted);
    }
};
QString inWords(const NeighboursSummary& fact, const Wording& wording);

struct TunedNeighbourCount {
    static constexpr auto savedName = "knn.tunedK";
};
QString inWords(const TunedNeighbourCount& fact, const Wording& wording);

struct NeighboursSampled {
    static constexpr auto savedName = "knn.sampled";
    std::size_t searched = 0;
    std::size_t rows = 0;

    static void fields(auto& self, auto& archive) {
        archive("searched", self.searched);
        archive("rows", self.rows);
    }
};
QString inWords(const NeighboursSampled& fact, const Wording& wording);

struct NeighbourCountUntuned {
    static constexpr auto savedName = "knn.kUntuned";
};
QString inWords(const NeighbourCountUntuned& fact, const Wording& wording);

struct NeighbourCountTunedOnSample {
    static constexpr auto savedName = "knn.kTunedOnSample";
    std::size_t scored = 0;
    std::size_t rows = 0;

    static void fields(auto& self, auto& archive) {
        archive("scored", self.scored);
        archive("rows", self.rows);
    }
};
QString inWords(const NeighbourCountTunedOnSample& fact, const Wording& wording);

struct TooManyNeighbours {
    enum class Limit : std::uint8_t { TrainingRows, UndersampledRows, SearchedRows };

    std::size_t k;
    std::size_t rows;
    Limit limit;
};
QString inWords(const TooManyNeighbours& fact, const Wording& wording);

struct SlowNeighbourSearch {
    double seconds;
};
QString inWords(const SlowNeighbourSearch& fact, const Wording& wording);

} // namespace claimlens
