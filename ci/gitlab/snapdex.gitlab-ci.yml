# Include this file from .gitlab-ci.yml, and set these variables, with the registry's credentials:
#   SNAPDEX_IMAGE             an image built from ci/Containerfile
#   SNAPDEX_REGISTRY          an s3://, gs:// or az:// URL
#   SNAPDEX_KEY_FILE          of type File, and protected: the private key
#   SNAPDEX_ALLOWED_SIGNERS   of type File: the allowed signers
# To let the snapshot say which tests run what, have a job of an earlier stage keep its coverage reports as artifacts,
# such as the .coverage of `python -m pytest --cov --cov-context=test`, and set:
#   SNAPDEX_COVERAGE          the reports, with spaces between, each as FILE or FILE=TEST
snapdex:
  image:
    name: $SNAPDEX_IMAGE
    entrypoint: [""]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  # One job at a time, so that each builds on the last.
  resource_group: snapdex
  variables:
    GIT_DEPTH: "0"
  script:
    # The image's user does not own the checkout.
    - git config --global --add safe.directory "$CI_PROJECT_DIR"
    - ': "${SNAPDEX_ALLOWED_SIGNERS:?must be set, so that only a signed snapshot is built on}"'
    - snapdex fetch --if-published || echo "The last snapshot could not be fetched, so every file is indexed."
    - read -ra reports <<< "${SNAPDEX_COVERAGE:-}"
    - snapdex index --committed "${reports[@]/#/--coverage=}"
    - snapdex sign --key "$SNAPDEX_KEY_FILE"
    - snapdex verify
    - snapdex publish
    - snapdex prune --keep 100
