#pragma once

#include <QTabWidget>

namespace claimlens {

class OpenStudy;
class SavingsWatch;

/// The tables under the matrices. Only the one on screen is kept up to date.
QTabWidget* makeFigureTabs(OpenStudy& study, const SavingsWatch& savings);

} // namespace claimlens
