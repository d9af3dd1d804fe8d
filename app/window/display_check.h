#pragma once

namespace claimlens {

/// While this lives, Qt's failure to find a display ends the program with a plain message and status 1. Qt
/// alone would abort, and advise reinstalling.
class DisplayCheck {
public:
    DisplayCheck();
    ~DisplayCheck();
    DisplayCheck(const DisplayCheck&) = delete;
    DisplayCheck& operator=(const DisplayCheck&) = delete;
};

} // namespace claimlens
