#!/usr/bin/env bash
# Installs build/ as a packager would, moves it, and uses it from outside the checkout. Then builds
# the library by FetchContent, with Clang and warnings as errors. `make test-install` runs this.
set -euo pipefail
cd "$(dirname "$0")/.."

most_bytes=5000000
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix="$scratch/moved prefix"

stage() {
    printf -- '-- %s\n' "$1"
}

fail() {
    echo "$1" >&2
    exit 1
}

quietly() {
    "$@" >"$scratch/log" 2>&1 || fail "$(cat "$scratch/log")"$'\n'"This failed: $*"
}

# Writes the first 1,280 (0x500) entries of one of Fashion-MNIST's files to data/.
shorten() {
    local name=$1-ubyte header_bytes=$2 entry_bytes=$3
    gzip -dc "/usr/share/datasets/fashion-mnist/$name.gz" >whole
    head -c $((header_bytes + 1280 * entry_bytes)) whole >"data/$name"
    printf '\0\0\5\0' | dd of="data/$name" bs=4 seek=1 conv=notrunc status=none
    gzip -1 "data/$name"
}

trains() {
    quietly "$1" data
    awk '/test accuracy/ { reached = $NF + 0 >= 65 } END { exit !reached }' "$scratch/log" ||
        fail "The test accuracy is below 65%: $(cat "$scratch/log")"
}

needs_shared_library() {
    objdump -p "$1" >"$scratch/headers"
    grep -q 'NEEDED *libhalfstep\.so\.0$' "$scratch/headers"
}

# Takes the folder that holds the two programs.
both_train() {
    needs_shared_library "$1/quickstart_shared" || fail "$1/quickstart_shared lacks the soname."
    ! needs_shared_library "$1/quickstart_static" || fail "$1/quickstart_static is not static."
    trains "$1/quickstart_shared"
    trains "$1/quickstart_static"
}

# Takes nm's arguments.
defines_only_public_names() {
    nm --defined-only --just-symbols "$@" >"$scratch/symbols"
    grep -qx hst_ctx_new "$scratch/symbols" || fail "nm $* lacks the public functions."
    ! grep -v '^hst_' "$scratch/symbols" || fail "nm $* shows these, which must be hidden."
}

stage "An install under DESTDIR is whole, and works when moved"
quietly make install DESTDIR="$scratch/staged" PREFIX=/opt/halfstep
mv "$scratch/staged/opt/halfstep" "$prefix"
! find "$scratch/staged" ! -type d | grep . || fail "These are outside the prefix."
! grep -rIlF -e "$checkout/" -e /opt/halfstep "$prefix" || fail "These name a folder that is gone."
libraries=$(dirname "$(find "$prefix" -name libhalfstep.so)")
export PKG_CONFIG_PATH=$libraries/pkgconfig
cmp build/ops.json "$(pkg-config --variable=op_table halfstep | xargs)"
cmp LICENSE "$prefix/share/doc/halfstep/LICENSE"
test -s "$prefix/share/man/man1/halfstep.1" || fail "The man page is missing."

url=$(tools/snapshot.sh "$scratch/halfstep.git")
cp -r .ci/consumer "$scratch"
cp examples/quickstart.c "$scratch/consumer"
cd "$scratch/consumer"
mkdir data
for part in train t10k; do
    shorten $part-images-idx3 16 784
    shorten $part-labels-idx1 8 1
done

stage "The command finds the plug-ins that were built"
"$prefix/bin/halfstep" info >info
if [[ -e $checkout/build/libhalfstep-cuda.so ]]; then
    grep -E 'cuda:0|NVIDIA driver' info || fail "The CUDA plug-in did not load: $(cat info)"
fi
if [[ -e $checkout/build/libhalfstep-mpi.so ]]; then
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 \
        quietly mpiexec -n 2 "$prefix/bin/halfstep" train --model mlp --data data --epochs 1 --out run
fi

stage "Both libraries define only hst_ symbols, and the shared one is small"
defines_only_public_names --dynamic "$libraries/libhalfstep.so"
defines_only_public_names --extern-only "$libraries/libhalfstep.a"
strip -o stripped.so "$libraries/libhalfstep.so"
bytes=$(stat --format=%s stripped.so)
echo "$bytes bytes, with $(sed -n 's/^HALFSTEP_ISAS:.*=//p' "$checkout/build/CMakeCache.txt")"
((bytes < most_bytes)) || fail "The stripped library must be under $most_bytes bytes."

stage "Each header compiles alone, as C11 and as C++"
strict=(-Wall -Wextra -Wpedantic -Werror -fsyntax-only -I"$prefix/include")
for header in "$prefix"/include/halfstep/*.h; do
    cc -std=c11 "${strict[@]}" -x c "$header"
    c++ -std=c++11 "${strict[@]}" -x c++ "$header"
done

stage "The quick start trains, built by pkg-config"
# pkg-config escapes the space in the prefix, which xargs undoes.
pkg-config --cflags --libs halfstep | xargs cc -o quickstart_shared quickstart.c
pkg-config --static --cflags --libs halfstep | sed 's/-lhalfstep /-l:libhalfstep.a /' |
    xargs cc -o quickstart_static quickstart.c
LD_LIBRARY_PATH=$libraries both_train .
unset PKG_CONFIG_PATH

stage "The quick start trains, built by find_package"
quietly cmake -B found -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build found
both_train found

stage "A build that lacks libraries names their packages"
! PKG_CONFIG_LIBDIR=$scratch cmake -S "$checkout" -B lacking -G Ninja -DHALFSTEP_TESTS=OFF \
    -DHALFSTEP_PROGRAMS=OFF >lacking.log 2>&1 || fail "It found libraries that are not there."
packages=$(sed -n 's/^ *apt-get install //p' lacking.log)
[[ $packages == *libsleef-dev*libyaml-dev* ]] || fail "$(cat lacking.log)"
for package in $packages; do
    grep -qw -e "$package" "$checkout/pyproject.toml" || fail "pyproject.toml must name $package."
done

stage "The quick start trains, built by FetchContent and Clang"
# Unoptimised, it takes half the time, and Clang's warnings are the same.
CC=clang quietly cmake -B fetched -G Ninja -DSOURCE_URL="$url" -DHALFSTEP_WERROR=ON \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG= -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
grep '"command".*quickstart' fetched/compile_commands.json >commands
! grep -E -e ' -(W|O|D|fvisibility|fno-|ffp-|std=[a-z]*11)' -e 'halfstep-src/src' commands ||
    fail "Halfstep's flags have reached the outer project."
quietly cmake --build fetched --parallel "$(nproc)"
both_train fetched
quietly cmake --install fetched --prefix unwanted
test ! -e unwanted || fail "The outer project installs Halfstep unasked."
