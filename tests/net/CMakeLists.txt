# The files here make net_tests, and those in a subfolder NAME make net_NAME_tests.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pawl_test(net net ${sources})
target_link_libraries(net_tests PRIVATE pawl::match pawl::replay)

file(GLOB folders RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */*.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  pawl_test(net_${folder} net ${sources})
  target_link_libraries(net_${folder}_tests PRIVATE pawl::match pawl::replay)
endforeach()
