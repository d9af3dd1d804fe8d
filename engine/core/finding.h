#pragma once

#include "engine/core/wording.h"

#include <any>
#include <concepts>
#include <vector>

// The engine states facts, and engine/present words them. A fact is a plain struct or enum, declared where it
// is found, with one declaration beside it that engine/present defines:
//
//     struct NoSuchColumn { QString name; QStringList columns; };
//     QString inWords(const NoSuchColumn& fact, const Wording& wording);

namespace claimlens {

template <class Value>
concept Fact = requires(const Value& value, const Wording& wording) {
    { inWords(value, wording) } -> std::same_as<QString>;
};

/// A fact of any type. Facts that are saved need a closed list of types, so they use a variant instead.
class Finding {
public:
    template <Fact Value>
    Finding(Value fact)
        : fact_(std::move(fact)), words_([](const std::any& held, const Wording& wording) {
              return inWords(std::any_cast<const Value&>(held), wording);
          }) {}

    /// Null if it is a fact of another type.
    template <Fact Value>
    const Value* as() const {
        return std::any_cast<Value>(&fact_);
    }

    QString text(const Wording& wording) const { return words_(fact_, wording); }

private:
    std::any fact_;
    QString (*words_)(const std::any&, const Wording&);
};

using Findings = std::vector<Finding>;

QStringList textsOf(const Findings& findings, const Wording& wording);

/// Words that come ready, from the application, the system or an old project.
struct ReadyText {
    QString text;

    bool operator==(const ReadyText&) const = default;
    static constexpr auto savedName = "readyText";
    static void fields(auto& self, auto& archive) { archive("text", self.text); }
};

inline QString inWords(const ReadyText& fact, const Wording& /*wording*/) {
    return fact.text;
}

} // namespace claimlens
