apiVersion: v2
name: moorline
description: One controller that keeps AWS equal to what the cluster declares
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
