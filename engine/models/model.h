#pragma once

#include "engine/core/job_control.h"
#include "engine/models/attribution.h"
#include "engine/models/importance.h"
#include "engine/models/scores.h"

#include <optional>
#include <variant>

namespace claimlens {

class ArchiveWriter;
class TrainingSet;

class Blend;
class NearestRows;
struct PointsTable;
class PrunedTree;
struct SumOfTerms;
class TreeEnsemble;

/// What a model is made of, whichever learner fitted it. Each is in engine/models/forms, and lives as long as
/// its model. A model with no form is known by its predictions alone.
using FittedForm = std::variant<std::monostate, const PrunedTree*, const TreeEnsemble*, const SumOfTerms*,
                                const NearestRows*, const PointsTable*, const Blend*>;

/// A fitted model. Immutable, and safe to share between threads.
class Model {
public:
    virtual ~Model() = default;

    /// Raw scores, before prior correction and calibration. A row scores the same alone as in any batch.
    virtual Scores predict(const Features& features, const JobControl& job) const = 0;
    virtual void save(ArchiveWriter& archive) const = 0;

    virtual FittedForm form() const { return {}; }

    /// Exact, where the model's form allows. Otherwise attributionOf estimates one from predictions.
    virtual std::optional<Attribution> attribution(const Features& /*features*/, RowIndex /*row*/,
                                                   ClassIndex /*label*/) const {
        return std::nullopt;
    }

    /// For a model that can score its own training rows without having seen them. Otherwise importanceOf
    /// measures it on the validation rows.
    virtual std::optional<Importance> heldOutImportance(const TrainingSet& /*training*/,
                                                        const JobControl& /*job*/) const {
        return std::nullopt;
    }
};

/// Null if there is no model, or if it has another form.
template <class Form>
const Form* formOf(const Model* model) {
    const FittedForm form = model ? model->form() : FittedForm();
    return std::holds_alternative<const Form*>(form) ? std::get<const Form*>(form) : nullptr;
}

} // namespace claimlens
