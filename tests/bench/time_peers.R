# Time rpart or ranger once on one table, and print a Timing as JSON.
#   Rscript time_peers.R PEER TREES LEAF TABLE.csv TRUTH.csv OUTCOME POSITIVE [COLUMN_LEFT_OUT...]
# TRUTH.csv may be "-". rpart's time includes its ten folds, and its tree is pruned to the least error in them.
suppressMessages({library(ranger); library(rpart); library(pROC)})
args <- commandArgs(TRUE)
peer <- args[1]
trees <- as.integer(args[2])
leaf <- as.integer(args[3])
table <- read.csv(args[4], stringsAsFactors = TRUE, check.names = FALSE, fileEncoding = "UTF-8-BOM")
outcome <- table[[args[6]]]
y <- if (startsWith(args[7], ">")) outcome > as.numeric(substring(args[7], 2)) else as.character(outcome) == args[7]
table <- table[setdiff(names(table), c(args[6], args[-(1:7)]))]
names(table) <- paste0("x", seq_along(table))
trains <- seq_along(y) %% 4 != 0
for (name in names(Filter(is.numeric, table))) {
  table[[name]][is.na(table[[name]])] <- median(table[[name]][trains], na.rm = TRUE)
}
table$outcome <- factor(y)
training <- table[trains, ]
validation <- table[!trains, ]

set.seed(1)
cores <- parallel::detectCores()
if (peer == "ranger") {
  task <- "forest"
  fit <- function() ranger(outcome ~ ., training, num.trees = trees, min.bucket = leaf, probability = TRUE,
                           respect.unordered.factors = "order", num.threads = cores, verbose = FALSE)
  score <- function(model) predict(model, validation, num.threads = cores, verbose = FALSE)$predictions[, "TRUE"]
} else {
  task <- "tree"
  fit <- function() {
    full <- rpart(outcome ~ ., training, cp = 0, minbucket = leaf, xval = 10, maxsurrogate = 0, maxcompete = 0)
    prune(full, cp = full$cptable[which.min(full$cptable[, "xerror"]), "CP"])
  }
  score <- function(model) predict(model, validation)[, "TRUE"]
}

fit_seconds <- system.time(model <- fit())[["elapsed"]]
predict_seconds <- system.time(scores <- score(model))[["elapsed"]]
error <- if (args[5] == "-") "null" else sprintf("%.6f", mean(abs(scores - read.csv(args[5])$p[!trains])))
cat(sprintf('{"task": "%s", "who": "%s", "fit": %.4f, "predict": %.4f, "auc": %.6f, "error": %s}\n', task, peer,
            fit_seconds, predict_seconds, auc(y[!trains], scores, direction = "<", quiet = TRUE), error))
