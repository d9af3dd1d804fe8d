#pragma once

#include "engine/core/finding.h"

#include <stdexcept>

namespace claimlens {

/// A failure that the user can mend. Its words are whole sentences that name the cause and the place.
class Error : public std::runtime_error {
public:
    explicit Error(Finding cause)
        : std::runtime_error(cause.text({}).toStdString()), cause_(std::move(cause)) {}
    explicit Error(const QString& message) : Error(ReadyText{message}) {}

    const Finding& cause() const { return cause_; }
    QString message(const Wording& wording = {}) const { return cause_.text(wording); }

private:
    Finding cause_;
};

/// A file, or what is in it, does not allow the request.
class DataError : public Error {
public:
    using Error::Error;
};

/// The request is wrong whatever the data.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Unwinds a job that was asked to stop. It is not a failure.
struct Cancelled : std::exception {};

} // namespace claimlens
