#pragma once

#include "app/pages/common/page.h"

namespace claimlens {

class StartPage : public Page {
    Q_OBJECT

public:
    StartPage();

Q_SIGNALS:
    void openRequested();
    void sampleRequested();
};

} // namespace claimlens
