#include "engine/prepare/yes_no.h"

#include "engine/core/text.h"

namespace claimlens {

const QStringList& spellingsOf(bool answer) {
    static const QStringList yes{"1",   "1.0",  "yes", "y",  "true", "t",   "ja",        "j",    "wahr",
                                 "oui", "vrai", "si",  "sí", "sì",   "sim", "verdadero", "vero", "waar"};
    static const QStringList no{"0",   "0.0",  "no",  "n",     "false", "f",   "nein",  "falsch",
                                "non", "faux", "não", "falso", "nee",   "nej", "onwaar"};
    return answer ? yes : no;
}

std::optional<bool> yesOrNo(const QString& text) {
    QString key = levelKey(text);
    if (key.endsWith('.'))
        key.chop(1);
    if (spellingsOf(true).contains(key))
        return true;
    return spellingsOf(false).contains(key) ? std::optional(false) : std::nullopt;
}

} // namespace claimlens
