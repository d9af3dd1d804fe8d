#pragma once

#include <QString>

#include <stdexcept>

namespace claimlens {

/// A failure that the user can mend. The message is whole sentences that name the cause and the place.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    QString message() const { return QString::fromUtf8(what()); }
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
