# Replicas that each fetch the linked snapshot as they start. Restart them to move to a newer one.
# They speak plain HTTP, so reach them through an Ingress or a service mesh that encrypts. With neither, mount a
# certificate, give --tls-cert and --tls-key in the place of --plain-http, and set `scheme: HTTPS` on the probes.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: snapdex
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: snapdex}
  template:
    metadata:
      labels: {app.kubernetes.io/name: snapdex}
    spec:
      automountServiceAccountToken: false
      # A Service named snapdex would otherwise add variables that start with SNAPDEX_.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: fetch
          image: registry.example.com/snapdex:0.1.0
          command: [bash, -euc]
          args:
            - |
              snapdex fetch --tag workspace --out "$WORK/snapshot"
          envFrom:
            - configMapRef: {name: snapdex}
            - secretRef: {name: snapdex-reader}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: work, mountPath: /work}
            - {name: tmp, mountPath: /tmp}
            - {name: signers, mountPath: /etc/snapdex, readOnly: true}
      containers:
        - name: serve
          image: registry.example.com/snapdex:0.1.0
          command: [bash, -euc]
          args:
            - |
              exec snapdex serve --snapshot "$WORK/snapshot" --http "$LISTEN" --plain-http
          envFrom:
            - configMapRef: {name: snapdex}
            - secretRef: {name: snapdex-http}
          ports:
            - {name: http, containerPort: 8080}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: work, mountPath: /work, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            - {name: signers, mountPath: /etc/snapdex, readOnly: true}
      volumes:
        - {name: work, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        - {name: signers, configMap: {name: snapdex-signers}}
---
apiVersion: v1
kind: Service
metadata:
  name: snapdex
spec:
  selector: {app.kubernetes.io/name: snapdex}
  ports:
    - {name: http, port: 80, targetPort: http}
