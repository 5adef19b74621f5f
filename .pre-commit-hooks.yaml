# Cycles span files, so the hook checks the whole tree whenever a C file or the config changes.
- id: unrecurse
  name: unrecurse check
  description: Fails on recursion whose depth nothing bounds.
  entry: unrecurse check .
  language: system
  files: '\.[ch]$|(^|/)\.?unrecurse\.ini$'
  pass_filenames: false
  require_serial: true
