#pragma once

#include "engine/models/note_of.h"

namespace claimlens {

struct BlendSummary {
    static constexpr auto savedName = "blend.summary";
    /// By the members' titles, the heaviest first.
    QStringList members{};
    std::vector<std::uint32_t> percents{};
    /// How many models it could have drawn on.
    std::size_t candidates = 0;

    static void fields(auto& self, auto& archive) {
        archive("members", self.members);
        archive("percents", self.percents);
        archive("candidates", self.candidates);
    }
};
QString inWords(const BlendSummary& fact, const Wording& wording);

struct BlendTrainedItsOwn {
    static constexpr auto savedName = "blend.trainedItsOwn";
    QStringList titles{};

    static void fields(auto& self, auto& archive) { archive("titles", self.titles); }
};
QString inWords(const BlendTrainedItsOwn& fact, const Wording& wording);

} // namespace claimlens
