#include "engine/synthetic/sample_claims.h"

#include "engine/core/random.h"

#include <algorithm>

namespace claimlens {
namespace {

struct LevelRecipe {
    QString name;
    double share;
    double logOdds = 0;
};

/// Collects claims value by value. A column is made by the first value put under its name.
class ClaimWriter {
public:
    explicit ClaimWriter(std::uint64_t seed) : random(seed) {}

    void startClaim() { next_ = 0; }

    double number(const char* name, double value, double missingShare = 0,
                  ColumnType type = ColumnType::Number) {
        draft(name, type).numbers.push_back(random.uniform() < missingShare ? missingNumber : value);
        return value;
    }

    void level(const char* name, const QString& value) { draft(name, ColumnType::Category).texts << value; }

    const LevelRecipe& draw(const char* name, const std::vector<LevelRecipe>& levels,
                            double missingShare = 0) {
        double left = random.uniform();
        auto drawn = levels.begin();
        while (drawn + 1 != levels.end() && (left -= drawn->share) >= 0)
            ++drawn;
        level(name, random.uniform() < missingShare ? QString() : drawn->name);
        return *drawn;
    }

    double exponential(double mean) { return -mean * std::log(1 - random.uniform()); }

    Table finish() {
        std::vector<Column> columns;
        for (Draft& each : drafts_)
            columns.push_back(each.type == ColumnType::Category ? Column::ofTexts(each.name, each.texts)
                              : each.type == ColumnType::Date
                                  ? Column::ofDates(each.name, std::move(each.numbers))
                                  : Column::ofNumbers(each.name, std::move(each.numbers)));
        return Table(std::move(columns));
    }

    Random random;

private:
    struct Draft {
        QString name;
        ColumnType type;
        std::vector<double> numbers{};
        QStringList texts{};
    };

    Draft& draft(const char* name, ColumnType type) {
        if (next_ == drafts_.size())
            drafts_.push_back({name, type});
        return drafts_[next_++];
    }

    std::vector<Draft> drafts_;
    std::size_t next_ = 0;
};

double toPennies(double amount) {
    return std::round(amount * 100) / 100;
}

void writeClaim(ClaimWriter& claim, std::size_t index) {
    static const std::vector<LevelRecipe> regions{
        {"Metro", 0.26, 0.5}, {"North", 0.17, -0.3}, {"South", 0.16, 0.1},     {"East", 0.14, -0.1},
        {"West", 0.13, 0},    {"Coast", 0.09, 0.3},  {"Highlands", 0.05, -0.8}};
    static const std::vector<LevelRecipe> incidents{{"Collision", 0.38, 0}, {"Rear-end", 0.22, 0.5},
                                                    {"Glass", 0.14, -1.6},  {"Weather", 0.11, -0.9},
                                                    {"Theft", 0.10, 1.0},   {"Fire", 0.05, 1.3}};
    static const std::vector<LevelRecipe> bodies{
        {"Hatchback", 0.36}, {"Saloon", 0.27}, {"SUV", 0.22}, {"Van", 0.10, 0.2}, {"Sports", 0.05, 0.5}};
    static const std::vector<LevelRecipe> channels{
        {"Broker", 0.4, -0.2}, {"Online", 0.38, 0.3}, {"Phone", 0.22}};
    static const std::vector<LevelRecipe> reports{{"Yes", 0.62, -0.3}, {"No", 0.38, 0.4}};
    static const std::vector<LevelRecipe> injuries{
        {"None", 0.72}, {"Whiplash", 0.2, 0.3}, {"Serious", 0.08, -0.5}};
    static const std::vector<LevelRecipe> lawyers{{"No", 0.8}, {"Yes", 0.2}};
    constexpr double firstDay = 19'723; // 2024-01-01

    Random& random = claim.random;
    claim.startClaim();
    claim.level("claim_id", QString("CL-%1").arg(index + 1, 7, 10, QChar('0')));
    const double day = claim.number("incident_date", firstDay + random.below(730), 0, ColumnType::Date);
    const double delay = std::floor(claim.exponential(6));
    claim.number("report_date", day + delay, 0, ColumnType::Date);
    claim.number("days_to_report", delay);
    double logOdds = -5.9 + 0.4 * std::log1p(delay);
    logOdds += claim.draw("region", regions).logOdds;
    logOdds += claim.draw("incident_type", incidents).logOdds;
    const double hour = claim.number("incident_hour", random.below(24));
    const double age = claim.number("driver_age", std::round(18 + std::abs(26 + 14 * random.normal())), 0.02);
    const double months = claim.number("months_insured", std::floor(claim.exponential(48)));
    const double prior = claim.number("prior_claims", std::floor(claim.exponential(0.9)));
    const double credit = claim.number("credit_score", std::round(680 + 70 * random.normal()), 0.11);
    logOdds += claim.draw("sales_channel", channels, 0.04).logOdds;
    logOdds += claim.draw("vehicle_type", bodies).logOdds;
    const double value =
        claim.number("vehicle_value", 50 * std::round(std::exp(9.5 + 0.55 * random.normal()) / 50));
    const double share = 0.02 + 0.9 * random.uniform() * random.uniform();
    const double claimed = claim.number("claimed_amount", toPennies(value * share));
    const double witnesses = claim.number("witnesses", std::floor(claim.exponential(1.3)));
    logOdds += claim.draw("police_report", reports, 0.07).logOdds;
    const LevelRecipe& injury = claim.draw("injury", injuries);
    const bool hasLawyer = claim.draw("lawyer", lawyers).name == "Yes";

    logOdds +=
        injury.logOdds + 3 * share + 0.9 * std::exp((18 - age) / 9) + 0.4 * prior - 0.005 * (credit - 680);
    logOdds += months < 4 ? 1.7 : 0;
    logOdds += (hour < 5 || hour > 21) && witnesses == 0 ? 1.9 : 0;
    logOdds += hasLawyer && injury.name == "Whiplash" ? 2.2 : 0;
    const bool isFraud = random.uniform() < 1 / (1 + std::exp(-logOdds));

    claim.number("days_to_settle", std::round((isFraud ? 45 : 10) + claim.exponential(isFraud ? 60 : 22)));
    claim.number("amount_paid", isFraud ? 0 : toPennies(claimed * (0.7 + 0.3 * random.uniform())));
    claim.level("fraud_found", isFraud ? "Yes" : "No");
}

} // namespace

Table sampleClaims(std::size_t rows, std::uint64_t seed) {
    ClaimWriter claims(seed);
    for (std::size_t index = 0; index < rows; ++index)
        writeClaim(claims, index);
    return claims.finish();
}

} // namespace claimlens
