#pragma once

#include "engine/core/wording.h"

#include <array>

namespace claimlens {

/// The little that differs between the engines. Every other part of a query is written once, for all of them.
class SqlDialect {
public:
    enum class Engine : std::uint8_t { Sqlite, Postgres, DuckDb, Spark };
    enum class DatePart : std::uint8_t { Year, Month, Day };

    /// In the order of Engine.
    static inline const QStringList names{"sqlite", "postgres", "duckdb", "spark"};

    explicit SqlDialect(Engine engine) : engine_(engine) {}
    Engine engine() const { return engine_; }

    /// Quoted, so that whatever a user's name or level holds stays text.
    QString name(const QString& name) const;
    QString text(const QString& text) const;
    QString texts(const QStringList& texts) const;
    /// Exactly this double.
    QString number(double value) const;

    /// A cell of any type, as a double or NULL.
    QString cellAsNumber(const QString& cell) const;
    QString cellAsText(const QString& cell) const;
    /// As days since 1970-01-01.
    QString cellAsDays(const QString& cell) const;
    QString asDouble(const QString& value) const;
    QString asInteger(const QString& value) const;
    QString noText() const;
    /// One value from which every column of the table called t can be had again.
    QString wholeRowOfT() const;

    QString least(const QStringList& values) const;
    QString greatest(const QStringList& values) const;
    QString floor(const QString& value) const;
    QString partOfDays(DatePart part, const QString& days) const;
    /// From 0 to 6.
    QString daysSince(Qt::DayOfWeek weekday, const QString& days) const;
    /// From 1, or 0 where it is not there.
    QString position(const QString& text, const QString& sought) const;

private:
    QString pick(const std::array<const char*, 4>& byEngine) const;

    Engine engine_;
};

/// Why a pipeline cannot be exported as it was asked for.
struct NotExportable {
    enum class Kind : std::uint8_t {
        KeepsRows,
        UnknownForm,
        TooManyLeaves,
        TooManyPredictors,
        FreeText,
        History,
        SummarisedJoin,
        ChangedType,
        Function,
        NumberAsText,
        Name,
        HoldsRows,
        HoldsHistory
    };
    Kind kind = Kind::UnknownForm;
    /// The model, column, function or file at fault.
    QString subject{};
    std::size_t size = 0;
    std::size_t limit = 0;
};
QString inWords(const NotExportable& fact, const Wording& wording);

} // namespace claimlens
