# What CPack makes: a tarball of everything, and a .deb for each component. `./dev package` runs it.
set(name pawl)
set(other_name pawl-server)
if(NOT PAWL_VIEWER)
  set(name pawl-server)
  set(other_name pawl)
endif()

set(CPACK_GENERATOR TGZ)
find_program(PAWL_SHLIBDEPS dpkg-shlibdeps NO_CACHE)
if(PAWL_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME ${name})
set(CPACK_PACKAGE_FILE_NAME "${name}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_VENDOR "The Pawl authors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The maintainer of the .deb packages")
set(CPACK_STRIP_FILES ON)
# CPack's own would pack the build folders too.
set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "/[.]cache/" "^${PROJECT_SOURCE_DIR}/build(-[^/]*)?/")

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME ${name})
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The program pawl plays, hosts, records and verifies matches.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_CONFLICTS ${other_name})

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME lib${name}-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "Static libraries, headers and a CMake package, for making games with Pawl.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_CONFLICTS lib${other_name}-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_RECOMMENDS "${name} (= ${PROJECT_VERSION}), cmake, g++")
# What pawl-config.cmake looks for.
set(needed pkgconf libenet-dev libfmt-dev libhwy-dev libsodium-dev libtinyobjloader-dev libtomlplusplus-dev
  libxxhash-dev libzstd-dev)

if(PAWL_VIEWER)
  list(APPEND needed libglfw3-dev libimgui-dev libstb-dev)
  # These are loaded only when asked for, so dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS libvulkan1)
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd, libopenal1")
  set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS ffmpeg)
endif()
list(JOIN needed ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS)

include(CPack)
