# Writes roc_band_scores.csv (synthetic) and pROC's answers for it, roc_band_expected.csv.
# Run from this folder: Rscript roc_band.R. The values kept here are from pROC 1.18.0.
library(pROC)
set.seed(1)
y <- rep(c(1, 0), c(90, 313))
smooth <- round(rnorm(length(y), mean = 1.2 * y), 4)
scores <- data.frame(y, smooth, tied = round(smooth))
write.csv(scores, "roc_band_scores.csv", row.names = FALSE, quote = FALSE)

rates <- c(0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
answers <- lapply(c("smooth", "tied"), function(score) {
  curve <- roc(y, scores[[score]], levels = c(0, 1), direction = "<")
  band <- ci.se(curve, specificities = 1 - rates, boot.n = 10000, progress = "none")
  height <- coords(curve, 1 - rates, input = "specificity", ret = "sensitivity")$sensitivity
  data.frame(score, rate = rates, height = round(height, 8), low = round(band[, 1], 4), high = round(band[, 3], 4))
})
write.csv(do.call(rbind, answers), "roc_band_expected.csv", row.names = FALSE, quote = FALSE)
