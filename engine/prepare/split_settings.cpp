#include "engine/prepare/split.h"

namespace claimlens {

const SettingSpec splitMethodSetting{.key = "split.method",
                                     .label = "Split",
                                     .help = "How rows are divided between training, validation and test.",
                                     .kind = SettingSpec::Kind::Choice,
                                     .defaultValue = "auto",
                                     .choices = {{"auto", "At random"},
                                                 {"stratified", "At random, row by row"},
                                                 {"group", "By group"},
                                                 {"time", "By time"},
                                                 {"order", "By file order"},
                                                 {"cycle", "Every fourth row validates"},
                                                 {"column", "As a column says"},
                                                 {"none", "None: fit on all rows"},
                                                 {"cv", "Cross-validation alone"}}};
const SettingSpec splitColumnSetting{
    "split.column", "Column",
    "The group, the time, or the words train, validation and test. Cross-validation takes a group, or none.",
    SettingSpec::Kind::Column};
const SettingSpec validationShareSetting{"split.validation",
                                         "Validation %",
                                         "The share on which models are compared.",
                                         SettingSpec::Kind::Integer,
                                         "20",
                                         1,
                                         90};
const SettingSpec testShareSetting{"split.test",
                                   "Test %",
                                   "The share that stays sealed until a model is chosen.",
                                   SettingSpec::Kind::Integer,
                                   "20",
                                   0,
                                   90};
const SettingSpec trainingRowsSetting{"split.train_rows",
                                      "First rows that train",
                                      "The rest are divided between validation and test by their shares.",
                                      SettingSpec::Kind::AutoInteger,
                                      "auto",
                                      1,
                                      1e9};
const SettingSpec foldsSetting{"split.folds",
                               "Folds",
                               "Cross-validation folds within the training rows.",
                               SettingSpec::Kind::Integer,
                               "10",
                               2,
                               50};
const SettingSpec seedSetting{"seed",
                              "Seed",
                              "The same data, settings and seed give the same results.",
                              SettingSpec::Kind::Integer,
                              "1",
                              0,
                              2'147'483'647};

bool setsNoRowsAside(const Settings& settings) {
    const auto method = settings.choice<SplitMethod>(splitMethodSetting);
    return method == SplitMethod::None || method == SplitMethod::CrossValidation;
}

bool groupsByColumn(const Settings& settings) {
    const auto method = settings.choice<SplitMethod>(splitMethodSetting);
    return method == SplitMethod::Group ||
           (method == SplitMethod::CrossValidation && !settings.text(splitColumnSetting).isEmpty());
}

SettingSpecs splitSpecs() {
    return {&splitMethodSetting, &splitColumnSetting, &trainingRowsSetting, &validationShareSetting,
            &testShareSetting,   &foldsSetting,       &seedSetting};
}

SettingSpecs splitSpecs(SplitMethod method) {
    using enum SplitMethod;
    SettingSpecs specs = splitSpecs();
    if (method != Group && method != Time && method != Column && method != CrossValidation)
        std::erase(specs, &splitColumnSetting);
    if (method != Order)
        std::erase(specs, &trainingRowsSetting);
    if (method == Cycle || method == Column || method == None || method == CrossValidation) {
        std::erase(specs, &validationShareSetting);
        std::erase(specs, &testShareSetting);
    }
    return specs;
}

} // namespace claimlens
