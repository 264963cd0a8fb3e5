# An app as a VPC Lattice service. These are the manifests of the AWS Gateway
# API controller, unchanged.
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: amazon-vpc-lattice
spec:
  controllerName: application-networking.k8s.aws/gateway-api-controller
---
apiVersion: application-networking.k8s.aws/v1alpha1
kind: ServiceNetwork
metadata:
  name: hotel
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: hotel # the service network's name
spec:
  gatewayClassName: amazon-vpc-lattice
  listeners:
  - {name: http, protocol: HTTP, port: 80}
---
# Lets clients in the cluster's VPC into the network.
apiVersion: application-networking.k8s.aws/v1alpha1
kind: VpcAssociationPolicy
metadata:
  name: hotel
spec:
  targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: hotel}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rooms
spec:
  replicas: 2
  selector:
    matchLabels: {app: rooms}
  template:
    metadata:
      labels: {app: rooms}
    spec:
      containers:
      - name: app
        image: echo # in the sandbox, every pod is an echo server
        ports:
        - {name: http, containerPort: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: rooms
spec:
  selector: {app: rooms}
  ports:
  - {name: http, port: 80, targetPort: 8080}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: rooms
spec:
  parentRefs:
  - name: hotel
  rules:
  - backendRefs:
    - {name: rooms, port: 80}
