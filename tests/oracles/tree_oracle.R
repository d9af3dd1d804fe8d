# Writes a synthetic table and what rpart makes of it, for the tests of the tree.
#   Rscript tests/oracles/tree_oracle.R
# A regression tree on a 0/1 outcome makes Gini's splits and prunes on Brier score.
library(rpart)
# Two splits of equal gain can be settled either way, so the seed is one whose trees meet no such tie.
set.seed(8)
rows <- 400
claims <- data.frame(
  amount = round(rlnorm(rows, 7, 1), 2),
  age = sample(18:80, rows, TRUE),
  region = factor(sample(letters[1:7], rows, TRUE))
)
risk <- log(claims$amount / 1000) - (claims$age - 45) / 20 + 1.5 * claims$region %in% c("b", "e", "f")
claims$flag <- as.integer(risk + rlogis(rows) > 1)
claims$grade <- findInterval(risk + rlogis(rows), c(0, 1.5))
control <- rpart.control(cp = 0, minbucket = 12, minsplit = 24, xval = 0, maxsurrogate = 0, maxcompete = 0)

brier <- rpart(flag ~ amount + age + region, claims, method = "anova", control = control)
error <- rpart(factor(grade) ~ amount + age + region, claims, method = "class", control = control)
claims$flag_score <- predict(brier)
claims$grade_score <- predict(error)[, 3]

sequence_of <- function(fit, loss) {
  root <- fit$frame$dev[1] / rows
  table <- fit$cptable
  data.frame(loss, leaves = table[, "nsplit"] + 1, penalty = table[, "CP"] * root,
             training_loss = table[, "rel error"] * root)
}
save_as <- function(frame, name) write.csv(frame, file.path("tests/oracles", name), row.names = FALSE, quote = FALSE)
save_as(claims, "tree_claims.csv")
save_as(rbind(sequence_of(brier, "brier"), sequence_of(error, "error")), "tree_pruning.csv")
