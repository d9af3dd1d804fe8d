#pragma once

#include "engine/core/job_control.h"
#include "engine/table/read/workbook/xml_reader.h"

#include <QByteArray>
#include <QStringList>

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

    void readPart(const QString& part, const JobControl& job, const XmlEvents& events) const;

private:
    QByteArray bytes_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

} // namespace claimlens::reading
