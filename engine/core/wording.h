#pragma once

#include <QStringList>

namespace claimlens {

/// A study's own words: what it calls a row, its two actions and its money.
struct Wording {
    QString row = "claim";
    QString rows = "claims";
    /// What is done with a flagged row, and with any other.
    QString flag = "review";
    QString pass = "pass";
    /// A sign or a code, such as £ or CHF. May be empty.
    QString currency{};
    /// The textbook's view: every mistake counts one, there is no money, and a decision is a class's name.
    bool countsErrors = false;

    /// `pattern` with the study's words in place of {claim}, {claims}, {a claim}, {review} and {pass}, and
    /// with `values` in place of %1 to %9. {Claim} and its like give a capital. Nothing that is put in is
    /// read again, so a user's text stays text.
    ///
    /// An action of the user's own naming cannot be inflected. So {reviewing}, {reviewed}, {reviews}, {a
    /// review} and {passed} read as written under the usual names, and otherwise speak of flagging.
    /// {cost|errors} gives its first words where there is money, and its second where errors are counted.
    template <class... Texts>
    QString say(const QString& pattern, const Texts&... values) const {
        return filled(pattern, {QString(values)...});
    }

    /// "1 claim", or with a kind, "1,200 validation claims".
    QString counted(std::size_t count, const QString& kind = {}) const;
    /// "7 reviews", or under another name for the action, "7 flags".
    QString countedReviews(std::size_t count) const;
    /// A total in the study's currency: whole above 100, else to two decimals.
    QString money(double amount) const;
    QString money(double amount, int decimals) const;

    bool operator==(const Wording&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("row", self.row);
        archive("rows", self.rows);
        archive("flag", self.flag);
        archive("pass", self.pass);
        archive("currency", self.currency);
        archive("countsErrors", self.countsErrors);
    }

private:
    QString filled(QString pattern, const QStringList& values) const;
};

enum class WordingFault : std::uint8_t { Empty, TooLong, SameActions, CurrencyHasDigits };
QString inWords(WordingFault fact, const Wording& wording);

/// With its words trimmed, and a regular plural where it has none. Throws UsageError if they cannot serve.
Wording checkedWording(Wording typed);

/// The regular English plural of a noun.
QString pluralOf(const QString& noun);

} // namespace claimlens
