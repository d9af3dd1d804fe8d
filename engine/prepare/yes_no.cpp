#include "engine/prepare/yes_no.h"

#include "engine/core/text.h"

#include <QSet>

namespace claimlens {

std::optional<bool> yesOrNo(const QString& text) {
    static const QSet<QString> yes{"1",   "1.0",  "yes", "y",  "true", "t",   "ja",        "j",    "wahr",
                                   "oui", "vrai", "si",  "sí", "sì",   "sim", "verdadero", "vero", "waar"};
    static const QSet<QString> no{"0",   "0.0",  "no",  "n",     "false", "f",   "nein",  "falsch",
                                  "non", "faux", "não", "falso", "nee",   "nej", "onwaar"};
    QString key = levelKey(text);
    if (key.endsWith('.'))
        key.chop(1);
    if (yes.contains(key))
        return true;
    return no.contains(key) ? std::optional(false) : std::nullopt;
}

} // namespace claimlens
