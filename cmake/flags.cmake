# The language, the warnings, the floating-point rules and the instruction sets.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_FLAGS_RELEASE "-O2")

add_compile_definitions(_GNU_SOURCE)
function(halfstep_c_options)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:${ARGN}>")
endfunction()
# Flags from outside come first, and two of them must be undone. Fast maths deletes the checks for
# overflow, and the static library's symbols can be hidden only in machine code.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
if(CMAKE_C_FLAGS OR NOT PROJECT_IS_TOP_LEVEL)
  # Clang warns unless contraction is switched off first.
  halfstep_c_options("SHELL:-ffp-contract=off -fno-fast-math" -fno-lto)
  add_link_options(-fno-fast-math)
endif()
halfstep_c_options(
  -pipe -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes -Wmissing-prototypes
  # A fused multiply-add happens only where the source names it, so every build rounds alike.
  -ffp-contract=off -fno-math-errno)
if(HALFSTEP_WERROR)
  halfstep_c_options(-Werror)
endif()
if(HALFSTEP_SANITIZE)
  add_compile_options(-fsanitize=${HALFSTEP_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${HALFSTEP_SANITIZE})
endif()

set(all_isas portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND all_isas avx2 avx512)
  # GCC clears and copies a small struct with `rep`, which takes dozens of cycles to start.
  set(short_loops vector_loop:512:noalign,libcall:-1:noalign)
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    halfstep_c_options(-mmemset-strategy=${short_loops} -mmemcpy-strategy=${short_loops})
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64")
  list(APPEND all_isas neon)
endif()
set(HALFSTEP_ISAS "${all_isas}" CACHE STRING "The instruction sets to compile kernels for")
set(HALFSTEP_FLAGS_portable "")
set(HALFSTEP_FLAGS_avx2 -mavx2 -mfma -mf16c)
set(HALFSTEP_FLAGS_avx512 ${HALFSTEP_FLAGS_avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
# GCC's early scheduling hoists a register tile's loads until its sums spill.
set(HALFSTEP_FLAGS_neon $<$<C_COMPILER_ID:GNU>:-fno-schedule-insns>)
# What the one GEMM method on a set's bf16 dot product needs besides.
set(HALFSTEP_BF16_FLAGS_avx512 -mavx512bf16)
set(HALFSTEP_BF16_FLAGS_neon -march=armv8.2-a+bf16)

# Compiles the sources of `target` for one instruction set.
function(halfstep_target_isa target isa)
  string(TOUPPER ${isa} upper)
  target_compile_definitions(${target} PRIVATE ISA_IS_${upper})
  target_compile_options(${target} PRIVATE ${HALFSTEP_FLAGS_${isa}})
endfunction()
