#!/bin/sh
# from-help.sh PROGRAM man|bash|zsh|fish TEMPLATE OUTPUT
# Fills a template from the program's --help texts, so that the options are described once.
set -eu
program=$1 format=$2 template=$3 output=$4

overview=$("$program" --help)
help=$overview
for command in $(printf '%s\n' "$overview" | awk '/^  [a-z]/ { print $1 }'); do
    help="$help
$("$program" "$command" --help)"
done
printf '%s\n' "$help" |
    awk -v format="$format" -v version="$("$program" --version)" \
        -f "$(dirname "$0")/from-help.awk" - "$template" >"$output.part"
mv "$output.part" "$output"
