name: unrecurse
description: Finds unbounded recursion in C, and uploads the findings to code scanning.
inputs:
  paths:
    description: The files and folders to check, separated by spaces or, if it has several lines, one a line.
    default: .
  options:
    description: More words for `unrecurse check`, such as `-p build` or `-- -Iinclude`, split in the same way.
    default: ''
  upload:
    description: "Whether to upload the report, which needs the permission `security-events: write`."
    default: 'true'
  fail-on-findings:
    description: Whether findings fail the job. Errors always do.
    default: 'true'
outputs:
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.check.outputs.sarif }}
runs:
  using: composite
  steps:
    - name: Build unrecurse, unless it is installed
      shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/github/install"'
    - name: Check for unbounded recursion
      id: check
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        OPTIONS: ${{ inputs.options }}
      run: '"$GITHUB_ACTION_PATH/integrations/github/check"'
    - name: Upload the report
      if: inputs.upload == 'true'
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif }}
        category: unrecurse
    - name: Fail on findings
      if: inputs.fail-on-findings == 'true' && steps.check.outputs.status == '1'
      shell: bash
      run: |
        echo "::error::unrecurse found unbounded recursion"
        exit 1
