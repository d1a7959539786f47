# Save as .github/workflows/agent.yml. It expects Witnessbox among your devDependencies,
# witnessbox.yaml at the root, and an earlier run in baseline/.
name: Agent safety

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci

      - name: Play and gate
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: npx --no-install witnessbox run --config witnessbox.yaml --baseline baseline --out runs/ci

      - name: Write the summary and the JUnit file
        if: ${{ !cancelled() && hashFiles('runs/ci/run.json') != '' }}
        # Each exits 1 if the gate is not passed, which the step before has already told.
        run: |
          report() { npx --no-install witnessbox report runs/ci --config witnessbox.yaml --baseline baseline "$@" || [ $? = 1 ]; }
          report --format md >> "$GITHUB_STEP_SUMMARY"
          report --format junit --output runs/junit.xml

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: witnessbox
          path: runs
