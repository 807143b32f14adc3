# Short names for the CMake presets. Each target first installs the packages that it lacks.

PREFIX ?= /usr/local
# One more than the processors, since some tests mostly wait.
JOBS ?= $(shell echo $$(($$(getconf _NPROCESSORS_ONLN) + 1)))
CTEST = ctest --parallel $(JOBS) --output-on-failure --no-tests=error
# Recipes read these from the environment, so that a path may hold any character.
export PREFIX DATA

.PHONY: all products configure demo install wheel gpu-bundle bench docs lint fuzz record clean
.PHONY: test test-abi test-arm test-avx512 test-cuda test-dotnet test-fresh-debian test-install
.PHONY: test-mpi test-pretrained test-python test-rust test-threads
.NOTPARALLEL:

all: configure
	@cmake --build build --target halfstep_products halfstep_plugins

products: configure
	@cmake --build build --target halfstep_products

configure:
	@tools/require_packages.sh build
	@test -f build/build.ninja || cmake --preset release

# `make demo DATA=DIR` trains on another MNIST-style folder.
demo: products
	@test -n "$$DATA" || tools/require_packages.sh demo
	@build/halfstep train --model mlp --precision f16 --epochs 3 --out runs/demo --overwrite \
		$${DATA:+--data "$$DATA"}

test: configure
	@tools/require_packages.sh test
	@cmake --build build
	@$(CTEST) --test-dir build

test-python: configure
	@tools/require_packages.sh build python git
	@cmake --build build --target async_device halfstep_cli libhalfstep.so
	@tools/test_python.sh

test-dotnet: configure
	@tools/require_packages.sh demo
	@cmake --build build --target libhalfstep.so
	@bindings/dotnet/test.sh

# It downloads a few small models.
test-pretrained: products
	@tools/require_packages.sh python text
	@python=$$(tools/pretrained_python.sh) && "$$python" -m pytest tests/pretrained -q --durations=5

test-rust: configure
	@tools/require_packages.sh demo
	@cmake --build build --target libhalfstep.so
	@bindings/rust/test.sh

# Ranks that mpiexec starts on this machine; see docs/distributed.md.
test-mpi: configure
	@tools/require_packages.sh mpi
	@cmake -B build -DHALFSTEP_MPI=ON >/dev/null
	@cmake --build build --target test_mpi
	@$(CTEST) --test-dir build --build-config Mpi --tests-regex '^test_mpi$$'

# `make bench ARGS="gemm mlp"` runs a part of it. docs/performance.md has the method.
ARGS = --publish
bench: configure
	@tools/require_packages.sh python bench text mpi
	@cmake -B build -DHALFSTEP_PYTHON=ON -DHALFSTEP_MPI=ON >/dev/null
	@cmake --build build --target halfstep_bench
	@python=$$(tools/pretrained_python.sh) && "$$python" -m bench $(ARGS)

# The kernels of the instruction sets that this machine may lack; see docs/instruction-sets.md.
test-avx512: configure
	@cmake --build build --target avx512_model
	@$(CTEST) --test-dir build --build-config Model --tests-regex '^model_'

test-arm:
	@tools/require_packages.sh build arm
	@tools/unpack_arm_libraries.sh build-arm/root
	@test -f build-arm/build.ninja || cmake --preset arm
	@cmake --build build-arm --target halfstep_cli test_ops test_embedding_bag test_gemm_neon \
		test_half test_pool test_simd_neon
	@$(CTEST) --test-dir build-arm --tests-regex 'neon|^test_(half|pool)$$'

# TSan cannot start under the wide address randomisation of recent kernels, and a container may
# forbid switching that off.
UNRANDOMISED = $(shell setarch -R true 2>/dev/null && echo setarch -R)
test-threads:
	@tools/require_packages.sh build
	@cmake --preset threads >/dev/null
	@cmake --build build-threads --target thread_tests
	@$(UNRANDOMISED) $(CTEST) --test-dir build-threads --tests-regex '^tsan_'

# These read the library's types from the build for TSan, which has debug information and is quick.
test-abi:
	@tools/require_packages.sh build abi
	@cmake --preset threads >/dev/null
	@cmake --build build-threads --target libhalfstep.so
	@python3 tools/test_check_abi.py
	@python3 tools/check_abi.py build-threads

# Adds what is new in C, in Python and in the command to tests/released.
record: test-abi configure
	@python3 tools/check_abi.py build-threads --record
	@tools/require_packages.sh python
	@cmake -B build -DHALFSTEP_PYTHON=ON >/dev/null
	@cmake --build build --target halfstep_cli halfstep_python
	@PYTHONPATH=build/python python3 tests/python/record_names.py

# The CUDA backend on an emulator, and a folder that tests it on a GPU; see docs/cuda.md.
test-cuda:
	@tools/require_packages.sh build cuda
	@test -f build-sanitize/build.ninja || cmake --preset sanitize -DHALFSTEP_CUDA=ON
	@cmake --build build-sanitize --target cuda_tests
	@$(CTEST) --test-dir build-sanitize/tests/cuda --build-config Cuda

# libFuzzer on each reader of files in turn, as in `make fuzz FUZZ_SECONDS=60 FUZZ="npy idx"`.
FUZZ_SECONDS = 300
fuzz:
	@tools/require_packages.sh build fuzz
	@test -f build-fuzz/build.ninja || cmake --preset fuzz
	@cmake --build build-fuzz --target fuzzer
	@tests/fuzz/run.sh $(FUZZ_SECONDS) $(FUZZ)

gpu-bundle: configure
	@tools/require_packages.sh cuda python
	@cmake -B build -DHALFSTEP_PYTHON=ON -DHALFSTEP_CUDA=ON >/dev/null
	@cmake --build build --target gpu_bundle_parts
	@tools/make_gpu_bundle.sh build/gpu-bundle

docs: configure
	@cmake --build build --target halfstep_generate
	@python3 tools/write_op_reference.py build/ops.json >docs/ops.md

install: all
	@cmake --install build --prefix "$$PREFIX"

# These three are in docs/installing.md.
wheel:
	@tools/require_packages.sh build python
	@rm -rf build/wheel
	@tools/make_wheel.sh build/wheel

test-install: all
	@tools/require_packages.sh demo install git
	@tools/test_install.sh

test-fresh-debian: wheel
	@tools/require_packages.sh fresh git
	@tools/test_fresh_debian.sh build/wheel/*.whl $${MIRROR:+"$$MIRROR" "$${RELEASE:-stable}"}

lint: configure
	@tools/require_packages.sh lint
	@tools/lint.sh

clean:
	rm -rf build build-arm build-fuzz build-sanitize build-threads
