find_package(X11 REQUIRED)

pawl_sources(sources .)
pawl_test(render render ${sources})
target_link_libraries(render_tests PRIVATE pawl::render pawl_render_internals PkgConfig::pawl_stb X11::X11)
