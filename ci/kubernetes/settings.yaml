# What the jobs and the server share. They also need these, which hold your own data:
#   PersistentVolumeClaim snapdex-sources   the checkouts, and the workspace file that lists them
#   Secret snapdex-publisher                SNAPDEX_SIGNING_KEY, and credentials that write to the registry
#   Secret snapdex-reader                   credentials that read the registry
#   Secret snapdex-http                     SNAPDEX_HTTP_TOKEN, the bearer token that clients send
apiVersion: v1
kind: ConfigMap
metadata:
  name: snapdex
data:
  SNAPDEX_REGISTRY: s3://example-bucket/snapdex
  SNAPDEX_ALLOWED_SIGNERS: /etc/snapdex/signers
  SNAPDEX_HOME: /work/store
  WORK: /work
  WORKSPACE: /sources/snapdex.toml
  # The same as `completions` in index.yaml.
  SHARDS: "4"
  LISTEN: 0.0.0.0:8080
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: snapdex-signers
data:
  signers: |
    # A line for each key: ci@example.com ssh-ed25519 AAAA...
