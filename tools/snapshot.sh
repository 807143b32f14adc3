#!/bin/sh
# Usage: tools/snapshot.sh FOLDER
# Makes FOLDER a git repository of the working tree, uncommitted changes and all, and prints its
# URL. The branch is main. The checkout's own repository is left alone.
set -eu

GIT_DIR=$(realpath -m "$1")
cd "$(dirname "$0")/.."
# The user's hooks, signing and index are for their own commits.
unset GIT_INDEX_FILE
export GIT_DIR GIT_WORK_TREE="$PWD" GIT_CONFIG_GLOBAL=/dev/null

git init --quiet --initial-branch=main
git add --all
git -c user.name=snapshot -c user.email= commit --quiet --message "The working tree"
echo "file://$GIT_DIR"
