#!/bin/sh
# test_manual.sh PAGE HALFSTEP
# The man page renders with no warning, and says all that the help of each command does.
set -eu
page=$1
halfstep=$2
command -v man >/dev/null && command -v groff >/dev/null || exit 77

fail() {
    echo "$1" >&2
    exit 1
}
one_line() { tr -s ' \n' ' '; }
render() { LC_ALL=C MANWIDTH=80 man --warnings=w --local-file "$page"; }

warnings=$(render 2>&1 >/dev/null)
test -z "$warnings" || fail "$warnings"

shown=$(render | one_line)
for command in train finetune eval generate tokenize bench info ops; do
    help=$("$halfstep" "$command" --help)
    wanted=$(printf '%s\n' "$help" | sed -e 's/^Usage: //' -e '/^  -h, --help/d' | one_line)
    case $shown in
    *"$wanted"*) ;;
    *) fail "the page differs from 'halfstep $command --help'" ;;
    esac
done
case $shown in
*"$("$halfstep" --version)"*) ;;
*) fail "the page has another version" ;;
esac
