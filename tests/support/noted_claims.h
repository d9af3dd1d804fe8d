#pragma once

#include "engine/core/random.h"
#include "tests/support/case_tables.h"

namespace claimlens::testing {

/// Synthetic prose of a few common words and one of 400 rarer ones.
inline QString fillerNote(Random& random) {
    static const QStringList things{"roof", "door", "fence", "window", "boiler", "garage", "carpet", "wall"};
    static const QStringList verbs{"damaged", "broken", "cracked", "bent", "soaked", "scratched"};
    const auto letter = [&] { return QChar(u'a' + static_cast<int>(random.below(20))); };
    QString place = letter();
    place += letter();
    const QString& thing = things[random.below(things.size())];
    const QString& verb = verbs[random.below(verbs.size())];
    return QString("The %1 was %2 at the %3ville site").arg(thing, verb, place);
}

/// honestClaims with a column "story". Half the positives and a tenth of the rest mention cash, so the words
/// alone have an AUC of 0.5 + (0.5 - 0.1) / 2 = 0.7. This share of the positives also gives the outcome away.
inline Table notedClaims(std::size_t rows, double referredShare = 0) {
    const Table base = honestClaims(rows, 1, 0);
    Random random(2);
    Random referrals(3);
    return withTexts(base, "story", [&](RowIndex row) {
        QString note = fillerNote(random);
        note +=
            random.uniform() < (isYes(base, row) ? 0.5 : 0.1) ? " and CASH is gone." : " and paint is gone.";
        if (isYes(base, row) && referrals.uniform() < referredShare)
            note += " Referred to the fraud unit";
        return note;
    });
}

} // namespace claimlens::testing
