#include "app/pages/learn/frame/typed_rates.h"

#include "engine/core/errors.h"
#include "engine/decide/decision_settings.h"
#include "widgets/kit/controls.h"

#include <algorithm>

namespace claimlens {

std::optional<double> typedShare(QLineEdit* field) {
    try {
        const double share = RateTarget::parseRate(field->text());
        markInvalid(field, false);
        return share;
    } catch (const UsageError&) {
        markInvalid(field, !field->text().trimmed().isEmpty());
        return std::nullopt;
    }
}

TypedRates::TypedRates() {
    QBoxLayout* row = makeRow({}, 6);
    for (const char* name : {"Sensitivity", "Specificity", "Prevalence"}) {
        QLineEdit* field = fields_.emplace_back(makeField(name, 58));
        field->setPlaceholderText("%");
        row->addWidget(makeLabel(name));
        row->addWidget(field);
        connect(field, &QLineEdit::textChanged, this, &TypedRates::changed);
    }
    setLayout(row);
}

std::optional<StatedRates> TypedRates::rates() {
    const auto sensitivity = typedShare(fields_[0]);
    const auto specificity = typedShare(fields_[1]);
    const auto prevalence = typedShare(fields_[2]);
    if (!sensitivity || !specificity || !prevalence)
        return std::nullopt;
    return StatedRates{*sensitivity, *specificity, *prevalence};
}

bool TypedRates::hasMistake() const {
    return std::ranges::any_of(fields_, isInvalid);
}

void TypedRates::clear() {
    for (QLineEdit* field : fields_)
        field->clear();
}

} // namespace claimlens
