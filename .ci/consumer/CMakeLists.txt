# A user's project, which tools/test_install.sh copies out of the checkout with the quick start.
# It fetches Halfstep from SOURCE_URL if that is set, and otherwise finds the installed package.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)
enable_testing()

if(SOURCE_URL)
  include(fetch.cmake)
else()
  find_package(halfstep 0.1 REQUIRED)
endif()

add_executable(quickstart_shared quickstart.c)
target_link_libraries(quickstart_shared PRIVATE halfstep::halfstep)
add_executable(quickstart_static quickstart.c)
target_link_libraries(quickstart_static PRIVATE halfstep::static)
