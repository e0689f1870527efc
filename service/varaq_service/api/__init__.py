"""The gRPC and REST adapters. Both are derived from the protos and call the same use cases."""
