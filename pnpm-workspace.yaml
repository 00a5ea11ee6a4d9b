packages:
  - packages/*
  - packages/*/test
  - benchmarks
  - conformance
  - examples

# Tests run these on the drop-in, each moved by its line alone.
overrides:
  webpack-dev-server>bonjour-service: link:packages/bonjour-service
  webpack-dev-server>bonjour: link:packages/bonjour-service
  hap-nodejs>bonjour-hap: link:packages/bonjour-service

allowBuilds:
  esbuild: false
  protobufjs: false
