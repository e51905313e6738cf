# Each pod indexes one shard of the workspace, from that shard's last snapshot, and publishes it.
apiVersion: batch/v1
kind: Job
metadata:
  name: snapdex-index
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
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
        - name: index
          image: registry.example.com/snapdex:0.1.0
          command: [bash, -euc]
          args:
            - |
              # The image's user does not own the checkouts.
              export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.directory GIT_CONFIG_VALUE_0='*'
              tag="shard-$JOB_COMPLETION_INDEX-of-$SHARDS"
              snapdex fetch --tag "$tag" --if-published --out "$WORK/last" ||
                echo "The last snapshot could not be fetched, so every file is indexed."
              if [[ -d $WORK/last ]]; then base=(--base "$WORK/last"); else base=(--full); fi
              snapdex index --committed --workspace "$WORKSPACE" --shard "$JOB_COMPLETION_INDEX/$SHARDS" "${base[@]}" --out "$WORK/shard"
              snapdex sign "$WORK/shard"
              snapdex publish "$WORK/shard" --tag "$tag"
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
            - {name: sources, mountPath: /sources, readOnly: true}
      volumes:
        - {name: work, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        - {name: signers, configMap: {name: snapdex-signers}}
        - {name: sources, persistentVolumeClaim: {claimName: snapdex-sources, readOnly: true}}
