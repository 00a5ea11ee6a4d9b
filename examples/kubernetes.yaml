# Three pods behind one signed card, and what a caller needs to find them. Its code is kubernetes-caller.js.
apiVersion: v1
kind: Service
metadata: { name: desk, namespace: shop, labels: { a2a: "true" } }
spec:
  selector: { app: desk }
  ports: [{ name: a2a, port: 80, targetPort: 8080 }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: desk, namespace: shop }
spec:
  replicas: 3
  selector: { matchLabels: { app: desk } }
  template:
    metadata: { labels: { app: desk } }
    spec:
      containers:
        - name: desk
          # It serves a card that was signed in CI, whose URL is http://desk.shop.svc/a2a.
          image: registry.example.com/desk:1
          readinessProbe: { httpGet: { path: /.well-known/agent-card.json, port: 8080 } }
          # Callers hear that a pod is terminating at the same time as the pod does.
          lifecycle: { preStop: { sleep: { seconds: 5 } } }
---
# The caller's pod has `serviceAccountName: caller`.
apiVersion: v1
kind: ServiceAccount
metadata: { name: caller, namespace: shop }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: earshot, namespace: shop }
rules: [{ apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list, watch] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: earshot, namespace: shop }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: earshot }
subjects: [{ kind: ServiceAccount, name: caller, namespace: shop }]
