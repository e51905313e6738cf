# Joins the published shards into one snapshot. Apply it once snapdex-index is complete.
apiVersion: batch/v1
kind: Job
metadata:
  name: snapdex-link
spec:
  ttlSecondsAfterFinished: 600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      # A Service named snapdex would otherwise add variables that start with SNAPDEX_.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: link
          image: registry.example.com/snapdex:0.1.0
          command: [bash, -euc]
          args:
            - |
              for ((shard = 0; shard < SHARDS; shard++)); do
                snapdex fetch --tag "shard-$shard-of-$SHARDS" --out "$WORK/shards/$shard"
              done
              snapdex link "$WORK"/shards/* --out "$WORK/linked"
              snapdex sign "$WORK/linked"
              snapdex publish "$WORK/linked" --tag workspace
              snapdex prune
          envFrom:
            - configMapRef: {name: snapdex}
            - secretRef: {name: snapdex-publisher}
          resources:
            requests: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: work, mountPath: /work}
            - {name: tmp, mountPath: /tmp}
            - {name: signers, mountPath: /etc/snapdex, readOnly: true}
      volumes:
        - {name: work, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        - {name: signers, configMap: {name: snapdex-signers}}
