#pragma once

#include "engine/pipeline/receipt.h"

#include <QWidget>

namespace claimlens {

/// What was done to a scored file, how far it is like the training rows, and how it was read.
QWidget* makeReceiptView(const ScoringReceipt& receipt, const QString& output);

} // namespace claimlens
