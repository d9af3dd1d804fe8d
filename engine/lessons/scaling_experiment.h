#pragma once

#include "engine/lessons/findings.h"
#include "engine/lessons/lesson_model.h"
#include "engine/lessons/question.h"
#include "engine/models/forms/nearest_rows.h"

namespace claimlens {

/// One claim's neighbours among synthetic claims, where age decides the outcome and the amount does not.
class ScalingExperiment {
public:
    static constexpr double youngest = 18;
    static constexpr double oldest = 80;
    static constexpr double largestAmount = 20'000;
    static constexpr std::size_t mostTyped = 500;

    struct Claim {
        double age = 0;
        double amount = 0;
    };
    struct Search {
        std::vector<Neighbour> neighbours;
        double score = 0;
        /// Age, then amount, with the centre and spread that distances use.
        Schema schema;

        Claim scaled(const Claim& claim) const;
    };

    /// A user's own claims, one a line. A line with no yes or no is the claim to be scored.
    struct Typed {
        LessonClaims claims{};
        std::optional<Claim> asked{};

        /// Throws an Error that names the line.
        static Typed parse(const QString& text);
    };

    ScalingExperiment(const Claim& claim, std::size_t k);
    ScalingExperiment(const Claim& claim, std::size_t k, LessonClaims claims);

    const Claim& asked() const { return claim_; }
    const Labels& labels() const { return claims_.labels; }
    Claim claimAt(std::size_t row) const;
    const Search& raw() const { return raw_; }
    const Search& standardised() const { return standardised_; }
    LessonFindings findings() const;

    /// A distance between two claims once they are standardised.
    static Answer answer();

private:
    FigureRow rowOf(const QString& name, const Search& search) const;

    Claim claim_;
    LessonClaims claims_;
    Search raw_;
    Search standardised_;
};

struct UnusablePoints {
    /// 0 where no one line is at fault.
    std::size_t line = 0;
};
QString inWords(const UnusablePoints& fact, const Wording& wording);

} // namespace claimlens
