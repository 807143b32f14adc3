cmake_minimum_required(VERSION 3.22)
project(halfstep VERSION 0.1.0 LANGUAGES C)

option(HALFSTEP_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HALFSTEP_PROGRAMS "Build the command and the examples" ${PROJECT_IS_TOP_LEVEL})
option(HALFSTEP_PYTHON "Build the Python package" OFF)
option(HALFSTEP_WERROR "Treat warnings as errors" OFF)
set(HALFSTEP_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/flags.cmake)
include(cmake/opgen.cmake)
include(cmake/library.cmake)

if(HALFSTEP_PROGRAMS)
  include(cmake/programs.cmake)
endif()
if(HALFSTEP_PYTHON)
  include(cmake/python.cmake)
endif()
include(cmake/install.cmake)

if(HALFSTEP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
