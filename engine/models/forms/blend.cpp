#include "engine/models/forms/blend.h"

#include "engine/core/archive.h"
#include "engine/models/learners.h"

namespace claimlens {

void addToBlend(Scores& blended, std::uint32_t percent, const Scores& ofMember) {
    blended.classCount = ofMember.classCount;
    blended.values.resize(ofMember.values.size());
    const double weight = static_cast<double>(percent) / wholeBlend;
    // Rounding could take a sum of certainties past 1.
    for (std::size_t place = 0; place < ofMember.values.size(); ++place)
        blended.values[place] = std::min(1.0, blended.values[place] + weight * ofMember.values[place]);
}

Scores Blend::predict(const Features& features, const JobControl& job) const {
    Scores blended;
    const auto count = static_cast<double>(members_.size());
    double done = 0;
    for (const BlendMember& member : members_) {
        addToBlend(blended, member.percent,
                   member.scorer.probabilities(features, job.part(done / count, (done + 1) / count)));
        ++done;
    }
    return blended;
}

void Blend::saveBeside(const ScorersByLearner& others, ArchiveWriter& archive) const {
    archive.records("members", members_.size(), [&](std::size_t index) {
        const BlendMember& member = members_[index];
        archive("learner", member.learner->name);
        archive("percent", member.percent);
        const auto twin = others.find(member.learner->name);
        if (twin == others.end() || twin->second.model != member.scorer.model)
            saveScorer(archive, member.scorer);
    });
}

std::shared_ptr<const Model> Blend::loadBeside(const ScorersByLearner& others, const ArchiveReader& archive,
                                               const Schema& schema, std::size_t classCount) {
    std::vector<BlendMember> members;
    std::uint64_t total = 0;
    for (const ArchiveReader& record : archive.records("members")) {
        const Learner& learner = savedLearnerNamed(record.take<QString>("learner"));
        ArchiveReader::require(!learner.blendsOthers &&
                               (record.has("model") || others.contains(learner.name)));
        members.push_back({&learner, record.take<std::uint32_t>("percent"),
                           record.has("model") ? loadScorer(record, learner.name, schema, classCount)
                                               : others.at(learner.name)});
        total += members.back().percent;
    }
    ArchiveReader::require(total == wholeBlend);
    return std::make_shared<Blend>(std::move(members));
}

} // namespace claimlens
