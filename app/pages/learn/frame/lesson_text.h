#pragma once

#include <QString>

namespace claimlens {

/// The words of one lesson. Its file in resources/lessons has each part under a line such as [title].
struct LessonText {
    QString tab;
    QString title;
    QString text;
    /// Where the idea turns up in a real study.
    QString practice;
    QString question;
    /// The replies to a right answer, to the commonest mistake, and to any other.
    QString right;
    QString slip;
    QString hint;

    static LessonText load(const QString& key);
};

} // namespace claimlens
