packages:
  - packages/*
  - packages/*/test
  - benchmarks
  - conformance
  - examples

# A test runs it on the drop-in, moved by this line alone.
overrides:
  webpack-dev-server>bonjour-service: link:packages/bonjour-service

allowBuilds:
  esbuild: false
  protobufjs: false
