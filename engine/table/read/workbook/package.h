#pragma once

#include "engine/core/job_control.h"

#include <QByteArray>
#include <QXmlStreamReader>

#include <memory>

struct zip;

namespace claimlens::reading {

[[noreturn]] void refuseDamagedWorkbook(const QString& cause);

/// The zip archive of XML parts that a workbook is.
class Package {
public:
    explicit Package(QByteArray bytes);

    bool has(const QString& part) const;
    std::uint64_t unpackedSize(const QString& part) const;

    /// Calls `onElement` at each start tag that it has not itself read past.
    void readPart(const QString& part, const JobControl& job,
                  const std::function<void(QXmlStreamReader&)>& onElement) const;

private:
    QByteArray bytes_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

} // namespace claimlens::reading
