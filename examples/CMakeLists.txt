add_executable(own_loop own_loop.cpp)
target_link_libraries(own_loop PRIVATE pawl::match)
pawl_compile_options(own_loop)
