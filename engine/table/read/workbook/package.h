#pragma once

#include "engine/core/job_control.h"

#include <QByteArray>
#include <QXmlStreamReader>

#include <memory>
#include <optional>

struct zip;

namespace claimlens::reading {

/// A zip archive, such as the one of XML parts that a workbook is.
class Package {
public:
    /// `name` is the file's, for errors.
    Package(QByteArray bytes, const QString& name);

    QStringList parts() const;
    bool has(const QString& part) const;
    std::uint64_t unpackedSize(const QString& part) const;

    /// Empty if it is damaged or has a password.
    std::optional<QByteArray> unpack(const QString& part, const JobControl& job) const;

    /// Calls `onElement` at each start tag that it has not itself read past.
    void readPart(const QString& part, const JobControl& job,
                  const std::function<void(QXmlStreamReader&)>& onElement) const;

private:
    QByteArray bytes_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

} // namespace claimlens::reading
