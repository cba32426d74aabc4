# Checks every push on the public cases. The score is provisional.
name: Check
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "@PYTHON@"
      - name: Check solver.py
        run: python check.py --format github --also markdown="$GITHUB_STEP_SUMMARY"
