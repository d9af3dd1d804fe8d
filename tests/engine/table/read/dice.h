#pragma once

#include <random>
#include <string>
#include <string_view>

namespace claimlens::testing {

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int below(int bound) { return static_cast<int>(engine_() % static_cast<unsigned>(bound)); }
    template <class Value>
    Value among(std::initializer_list<Value> values) {
        return values.begin()[below(static_cast<int>(values.size()))];
    }
    std::string text(std::string_view alphabet, int longest) {
        std::string drawn(below(longest + 1), ' ');
        for (char& byte : drawn)
            byte = alphabet[below(static_cast<int>(alphabet.size()))];
        return drawn;
    }

private:
    std::mt19937 engine_;
};

} // namespace claimlens::testing
