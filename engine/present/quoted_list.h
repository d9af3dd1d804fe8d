#pragma once

#include "engine/core/text.h"

namespace claimlens {

inline QString quotedList(QStringList names) {
    for (QString& name : names)
        name = quoted(name);
    return listed(names);
}

} // namespace claimlens
