# The peers, for scripts/bench only.
channels: [conda-forge]
dependencies:
  - python=3.11
  - scikit-learn=1.7  # scikit-learn-intelex 2025.11 fails on 1.9
  - scikit-learn-intelex=2025.11
  - catboost
  - interpret-core
  - lightgbm
  - py-xgboost-cpu
  - pandas
  - polars
  - pyarrow
  - statsmodels
  - r-base=4.4
  - r-nnet
  - r-proc
  - r-ranger
  - r-rpart
