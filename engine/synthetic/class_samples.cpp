#include "engine/synthetic/class_samples.h"

#include "engine/core/random.h"

#include <array>

namespace claimlens {
namespace {

struct Bell {
    double mean;
    double spread;

    double draw(Random& random) const { return mean + spread * random.normal(); }
};

double toTenths(double value) {
    return std::round(10 * value) / 10;
}

/// Counts and shares are skewed, so their bells are of logarithms.
struct EmailRecipe {
    const char* name;
    Bell logWords;
    Bell logLinks;
    Bell logCapitals;
    Bell logExclamations;
    double knownSenderShare;
};

struct FruitRecipe {
    const char* name;
    Bell width;
    Bell heightToWidth;
    Bell density;
    Bell sugar;
};

} // namespace

Table sampleEmails(std::size_t rows, std::uint64_t seed) {
    constexpr double spamShare = 0.35;
    constexpr EmailRecipe wanted{"wanted", {4.9, 0.8}, {0.3, 0.8}, {1.4, 0.5}, {-0.2, 0.8}, 0.7};
    constexpr EmailRecipe spam{"spam", {4.5, 0.7}, {1.1, 0.7}, {1.95, 0.6}, {0.5, 0.9}, 0.3};
    Random random(seed);
    std::vector<double> words;
    std::vector<double> links;
    std::vector<double> capitals;
    std::vector<double> exclamations;
    QStringList senders;
    QStringList kinds;
    for (std::size_t row = 0; row < rows; ++row) {
        const EmailRecipe& recipe = random.uniform() < spamShare ? spam : wanted;
        words.push_back(std::ceil(std::exp(recipe.logWords.draw(random))));
        links.push_back(std::floor(std::exp(recipe.logLinks.draw(random))));
        capitals.push_back(toTenths(std::min(100.0, std::exp(recipe.logCapitals.draw(random)))));
        exclamations.push_back(std::floor(std::exp(recipe.logExclamations.draw(random))));
        senders << (random.uniform() < recipe.knownSenderShare ? "known" : "stranger");
        kinds << recipe.name;
    }
    return Table({Column::ofNumbers("words", words), Column::ofNumbers("links", links),
                  Column::ofNumbers("capitals_percent", capitals),
                  Column::ofNumbers("exclamation_marks", exclamations), Column::ofTexts("sender", senders),
                  Column::ofTexts("kind", kinds)});
}

Table sampleFruit(std::size_t rows, std::uint64_t seed) {
    constexpr std::array<FruitRecipe, 3> recipes{
        {{"apple", {72, 6}, {0.92, 0.06}, {0.84, 0.05}, {12.6, 1.6}},
         {"lemon", {62, 6}, {1.16, 0.11}, {0.92, 0.05}, {8.6, 1.4}},
         {"orange", {77, 7}, {1.0, 0.06}, {0.91, 0.05}, {10.9, 1.5}}}};
    Random random(seed);
    std::vector<double> widths;
    std::vector<double> heights;
    std::vector<double> masses;
    std::vector<double> sugars;
    QStringList kinds;
    for (std::size_t row = 0; row < rows; ++row) {
        const FruitRecipe& recipe = recipes[row % recipes.size()];
        const double width = recipe.width.draw(random);
        const double height = width * recipe.heightToWidth.draw(random);
        const double cubicCentimetres = std::numbers::pi / 6 * width * width * height / 1000;
        widths.push_back(toTenths(width));
        heights.push_back(toTenths(height));
        masses.push_back(std::round(cubicCentimetres * recipe.density.draw(random)));
        sugars.push_back(toTenths(recipe.sugar.draw(random)));
        kinds << recipe.name;
    }
    return Table({Column::ofNumbers("width_mm", widths), Column::ofNumbers("height_mm", heights),
                  Column::ofNumbers("mass_g", masses), Column::ofNumbers("sugar_percent", sugars),
                  Column::ofTexts("fruit", kinds)});
}

} // namespace claimlens
