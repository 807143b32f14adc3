# Fetches Halfstep into a project whose settings would break it, and fails if it leaves anything
# behind that does not bear its name.

include(FetchContent)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_compile_options(-ffast-math)
set(CMAKE_C_STANDARD 99)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
file(WRITE ${PROJECT_BINARY_DIR}/own/core/context.h "#error This header is the outer project's.\n")
include_directories(${PROJECT_BINARY_DIR}/own)

FetchContent_Declare(halfstep GIT_REPOSITORY ${SOURCE_URL} GIT_TAG main)
get_cmake_property(cached_before CACHE_VARIABLES)
FetchContent_MakeAvailable(halfstep)
get_cmake_property(cached CACHE_VARIABLES)

get_directory_property(targets DIRECTORY ${halfstep_SOURCE_DIR} BUILDSYSTEM_TARGETS)
get_directory_property(folders DIRECTORY ${halfstep_SOURCE_DIR} SUBDIRECTORIES)
list(REMOVE_ITEM cached ${cached_before})
set(leaks ${cached} ${targets})
# The scratch entries of CMake's own modules aside.
list(FILTER leaks EXCLUDE REGEX "halfstep|HALFSTEP|^(FETCHCONTENT_|GIT_EXECUTABLE$|prefix_result$)")
if(leaks OR folders)
  message(FATAL_ERROR "Halfstep has added these to the outer project: ${leaks} ${folders}")
endif()
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
