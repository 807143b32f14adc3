#!/usr/bin/env bash
# Checks, builds and tests the C# binding, and runs its example. `make test-dotnet` runs this.
# Arguments pick the tests whose names hold one of them.
set -euo pipefail
cd "$(dirname "$0")/../.."

out=$PWD/build/dotnet
sdk_version=10

# The SDK calls no server, and writes only under build/.
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true
export DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=true DOTNET_GENERATE_ASPNET_CERTIFICATE=false
export DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false DOTNET_NOLOGO=1 DOTNET_EnableDiagnostics=0
export DOTNET_CLI_HOME=$out/home XDG_DATA_HOME=$out/home TMPDIR=$out/tmp
export NUGET_PACKAGES=$out/packages NUGET_CERT_REVOCATION_MODE=offline
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
# Each tool ends within seconds, too soon to gain from compiling its hot code again.
quickly=(env DOTNET_TC_CallCounting=0 DOTNET_gcServer=0 DOTNET_gcConcurrent=0)
mkdir -p "$DOTNET_CLI_HOME" "$TMPDIR"

if ! dotnet --list-sdks 2>/dev/null | grep "^$sdk_version\." >/dev/null; then
    export DOTNET_ROOT=$out/sdk/lib/dotnet
    if [ ! -x "$DOTNET_ROOT/dotnet" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "This needs the .NET $sdk_version SDK: put its dotnet on the PATH, or install" \
                "micromamba, which then gets it from conda-forge." >&2
            exit 1
        fi
        micromamba create --yes --quiet --prefix "$out/sdk" --channel conda-forge \
            "dotnet-sdk=$sdk_version.0"
    fi
    PATH=$DOTNET_ROOT:$PATH
fi

"${quickly[@]}" dotnet format whitespace bindings/dotnet --folder --verify-no-changes
if grep --recursive --line-number --include='*.cs' '.\{101\}' bindings/dotnet; then
    echo "These lines are longer than 100 columns." >&2
    exit 1
fi
"${quickly[@]}" dotnet build bindings/dotnet --configuration Release --disable-build-servers \
    --verbosity quiet -maxCpuCount:1 -warnAsError -property:HalfstepDir=build
dotnet "$out/bin/Tests/release/Halfstep.Tests.dll" "$@"
dotnet "$out/bin/FashionMnist/release/FashionMnist.dll" 200
