version: v2
modules:
  - path: proto
    lint:
      use: [STANDARD, COMMENTS]
    breaking:
      use: [FILE]
  # `make generate` copies these from googleapis-common-protos, so that buf works offline.
  - path: build/googleapis
    lint:
      ignore: [build/googleapis]
    breaking:
      ignore: [build/googleapis]
