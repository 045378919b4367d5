include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/orienteer)

install(TARGETS orienteer orienteer_engine EXPORT orienteer-targets)
install(DIRECTORY include/orienteer TYPE INCLUDE)
install(EXPORT orienteer-targets NAMESPACE orienteer:: DESTINATION ${package_dir})
if(TARGET orienteer_command)
  install(TARGETS orienteer_command)
endif()

if(TARGET orienteer_mpi)
  install(TARGETS orienteer_mpi EXPORT orienteer-mpi-targets)
  install(EXPORT orienteer-mpi-targets NAMESPACE orienteer:: DESTINATION ${package_dir})
  install(TARGETS orienteer_mpi_command)
endif()

write_basic_package_version_file(${PROJECT_BINARY_DIR}/orienteer-config-version.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/orienteer-config.cmake.in orienteer-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/orienteer-config.cmake ${PROJECT_BINARY_DIR}/orienteer-config-version.cmake
        DESTINATION ${package_dir})
