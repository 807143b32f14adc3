# What `make install` puts under the prefix. Nothing there names the prefix, so it can be moved.

include(CMakePackageConfigHelpers)

# All that is not a test.
add_custom_target(halfstep_products)
add_dependencies(halfstep_products halfstep halfstep_static)
get_directory_property(programs BUILDSYSTEM_TARGETS)
list(FILTER programs INCLUDE REGEX "^(halfstep_cli|halfstep_manual|example_.*)$")
foreach(program ${programs})
  add_dependencies(halfstep_products ${program})
endforeach()

install(TARGETS halfstep halfstep_static EXPORT halfstep
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET halfstep_cli)
  install(TARGETS halfstep_cli)
endif()
if(TARGET halfstep_manual)
  install(FILES ${HALFSTEP_MANUAL} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(DIRECTORY include/halfstep ${PROJECT_BINARY_DIR}/include/halfstep TYPE INCLUDE)
# Bindings make their op functions from it.
install(FILES ${PROJECT_BINARY_DIR}/ops.json DESTINATION ${CMAKE_INSTALL_DATADIR}/halfstep)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/halfstep)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/halfstep)
install(EXPORT halfstep NAMESPACE halfstep:: FILE halfstep-config.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(halfstep-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/halfstep-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
file(RELATIVE_PATH prefix_to_headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH prefix_to_libraries ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH prefix_to_data ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_DATADIR})
list(JOIN HALFSTEP_LINK_FLAGS " " private_libraries)
configure_file(cmake/halfstep.pc.in halfstep.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/halfstep.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
