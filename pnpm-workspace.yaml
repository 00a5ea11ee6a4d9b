packages:
  - packages/*
  - benchmarks
  - conformance
  - examples

allowBuilds:
  esbuild: false
