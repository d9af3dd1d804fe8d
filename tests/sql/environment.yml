# The engines, for scripts/test-warehouses only.
channels: [conda-forge]
dependencies:
  - python=3.11
  - openjdk=17
  - postgresql
  - psycopg2
  - pyspark
  - python-duckdb
