#pragma once

namespace claimlens {

/// The chance that a chi-square variable is at least `statistic`. Below about 1e-308 it is 0.
double chiSquareTail(double statistic, double degreesOfFreedom);

/// Its logarithm to base 10, which stays exact however small the chance is.
double log10ChiSquareTail(double statistic, double degreesOfFreedom);

} // namespace claimlens
