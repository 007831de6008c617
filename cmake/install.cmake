# What `cmake --install` puts where. The component "program" is for players, and "development" for making games.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS pawl COMPONENT program)
# The program holds its scenes, shaders and fonts. These copies are to read and to start from.
install(DIRECTORY scenes DESTINATION "${CMAKE_INSTALL_DATADIR}/pawl" COMPONENT program)
install(FILES README.md LICENSE TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
install(DIRECTORY examples TYPE DOC COMPONENT development REGEX "/examples/CMakeLists[.]txt$" EXCLUDE)

# The notices of what is compiled into the program, where the system keeps them as Debian does.
set(embedded libcereal-dev libcli11-dev libfast-float-dev libfmt-dev libhwy-dev libstb-dev libtinyobjloader-dev
  libtomlplusplus-dev libxxhash-dev)
if(PAWL_VIEWER)
  list(APPEND embedded fonts-dejavu-core libglm-dev libimgui-dev)
endif()
foreach(package IN LISTS embedded)
  install(FILES "/usr/share/doc/${package}/copyright" DESTINATION "${CMAKE_INSTALL_DOCDIR}/notices"
    RENAME ${package}.txt COMPONENT program OPTIONAL)
endforeach()

set(libraries sim scene replay net match app)
set(header_folders sim replay net tools)
if(PAWL_VIEWER)
  list(APPEND libraries sound render)
  list(APPEND header_folders render)
endif()

list(TRANSFORM header_folders APPEND /include/pawl)
install(DIRECTORY ${header_folders} TYPE INCLUDE COMPONENT development)

foreach(library IN LISTS libraries)
  set_target_properties(pawl_${library} PROPERTIES EXPORT_NAME ${library})
endforeach()
# It has no public header, but pawl::app links it.
set_target_properties(pawl_bench PROPERTIES EXPORT_NAME detail_bench)
list(TRANSFORM libraries PREPEND pawl_ OUTPUT_VARIABLE targets)
install(TARGETS ${targets} pawl_bench EXPORT pawl-targets COMPONENT development
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/pawl")
set(generated "${PROJECT_BINARY_DIR}/to_install")
install(EXPORT pawl-targets NAMESPACE pawl:: DESTINATION "${package_folder}" COMPONENT development)
configure_file(cmake/pawl-config.cmake.in "${generated}/pawl-config.cmake" @ONLY)
write_basic_package_version_file("${generated}/pawl-config-version.cmake" COMPATIBILITY SameMajorVersion)
install(FILES "${generated}/pawl-config.cmake" "${generated}/pawl-config-version.cmake"
  DESTINATION "${package_folder}" COMPONENT development)
