#pragma once

#include <QWidget>

namespace claimlens {

class OpenStudy;

/// The choice of preset, and the way to the study's own words.
QWidget* makeWordsBar(OpenStudy& study);

} // namespace claimlens
