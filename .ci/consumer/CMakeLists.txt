# A user's project, which finds the installed package.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)

find_package(halfstep 0.1 REQUIRED)
add_executable(quickstart ../../examples/quickstart.c)
target_link_libraries(quickstart PRIVATE halfstep::halfstep)
