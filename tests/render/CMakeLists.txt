find_package(X11 REQUIRED)

pawl_test(render render
  diagram_test.cpp picture_test.cpp shapes_test.cpp view_test.cpp virtual_display.cpp window_test.cpp world_test.cpp)
target_link_libraries(render_tests PRIVATE pawl::render pawl_render_internals PkgConfig::stb X11::X11)
