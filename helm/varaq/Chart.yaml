apiVersion: v2
name: varaq
description: Card games as a service, over gRPC and REST
type: application
version: 0.1.0
appVersion: "0.1.0"
kubeVersion: ">=1.27.0-0"
keywords: [cards, games, grpc]
