# Writes synthetic scores, and pROC's DeLong intervals and paired test of them.
#   Rscript tests/oracles/delong_oracle.R
suppressMessages(library(pROC))
set.seed(3)
y <- rbinom(300, 1, 0.25)
shared <- rnorm(300)
# Rounding makes ties, within and between the classes.
claims <- data.frame(y, fine = round(y + shared + rnorm(300), 2), coarse = round(0.6 * y + shared))
write.csv(claims, "tests/oracles/delong_scores.csv", row.names = FALSE, quote = FALSE)

curves <- lapply(claims[-1], function(score) roc(y, score, levels = 0:1, direction = "<"))
fine <- ci.auc(curves$fine, method = "delong")
coarse <- ci.auc(curves$coarse, method = "delong")
test <- roc.test(curves$fine, curves$coarse, method = "delong", paired = TRUE)
expected <- data.frame(
  fine_low = fine[1], fine_auc = fine[2], fine_high = fine[3],
  coarse_low = coarse[1], coarse_auc = coarse[2], coarse_high = coarse[3],
  z = test$statistic, p = test$p.value,
  difference_low = test$conf.int[1], difference_high = test$conf.int[2]
)
write.csv(expected, "tests/oracles/delong_expected.csv", row.names = FALSE, quote = FALSE)
