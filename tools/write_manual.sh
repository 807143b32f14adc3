#!/bin/sh
# write_manual.sh TEMPLATE PAGE [EMULATOR...] HALFSTEP
# Writes the man page from the command's own help, whose layout cli/help.h describes.
set -eu
template=$1
page=$2
shift 2

help_as_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' | awk '
        function text(line) { sub(/^ +/, "", line); if (line != "") print "\\&" line }
        /^Usage: / { sub(/^Usage: /, ""); print ".SS " $0; next }
        /^  \\-h,/ { next }
        /^  [^ ]/ {
            row = substr($0, 3) "  "
            gap = index(row, "  ")
            print ".TP\n\\fB" substr(row, 1, gap - 1) "\\fR"
            sub(/ +$/, "", row)
            text(substr(row, gap))
            next
        }
        { text($0) }'
}

# Each is assigned first, so that a command that fails stops the build.
version=$("$@" --version)
overview=$("$@" --help)
commands=$(printf '%s\n' "$overview" | awk '/^  [a-z]/ { print $1 }')
{
    sed -e 1d -e '/^@COMMANDS@$/,$d' -e "s/@VERSION@/$version/" "$template"
    for command in $commands; do
        help=$("$@" "$command" --help)
        printf '%s\n' "$help" | help_as_roff
    done
    sed '1,/^@COMMANDS@$/d' "$template"
} >"$page.draft"
mv "$page.draft" "$page"
