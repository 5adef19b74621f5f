# Shows unbounded recursion in a merge request's code quality report, and fails on it.
# Set UNRECURSE_REPOSITORY to the address that you clone unrecurse from.
unrecurse:
  image: debian:12
  before_script:
    - apt-get update -qq && apt-get install -y -qq git ca-certificates
    - git clone --depth 1 "$UNRECURSE_REPOSITORY" /tmp/unrecurse
    - /tmp/unrecurse/scripts/install-dependencies
    - cmake -S /tmp/unrecurse -B /tmp/unrecurse/build -DBUILD_TESTING=OFF
    - cmake --build /tmp/unrecurse/build --parallel "$(nproc)"
    - cmake --install /tmp/unrecurse/build
  script:
    - unrecurse check . --format gitlab > gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
