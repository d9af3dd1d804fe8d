#pragma once

#include "engine/models/scorer.h"

namespace claimlens {

inline constexpr std::uint32_t wholeBlend = 100;

struct BlendMember {
    const Learner* learner = nullptr;
    /// Its weight. Those of a blend add up to wholeBlend.
    std::uint32_t percent = 0;
    Scorer scorer{};

    double weight() const { return static_cast<double>(percent) / wholeBlend; }
};

/// What a member is called in a sentence about its blend. Both are titles.
struct MemberOfBlend {
    QString member;
    QString blend;
};
QString inWords(const MemberOfBlend& fact, const Wording& wording);

/// Adds one member's part to the blend's scores of the same rows, which start empty.
void addToBlend(Scores& blended, std::uint32_t percent, const Scores& ofMember);

/// A weighted mean of other models' final probabilities. It needs no correction or calibration of its own.
class Blend final : public Model {
public:
    explicit Blend(std::vector<BlendMember> members) : members_(std::move(members)) {}

    /// The heaviest first.
    const std::vector<BlendMember>& members() const { return members_; }

    Scores predict(const Features& features, const JobControl& job) const override;
    FittedForm form() const override { return this; }

    void save(ArchiveWriter& archive) const override { saveBeside({}, archive); }
    /// A member that is among `others` is saved by its name alone, and needs them again to load.
    void saveBeside(const ScorersByLearner& others, ArchiveWriter& archive) const;
    static std::shared_ptr<const Model> loadBeside(const ScorersByLearner& others,
                                                   const ArchiveReader& archive, const Schema& schema,
                                                   std::size_t classCount);

private:
    std::vector<BlendMember> members_;
};

} // namespace claimlens
