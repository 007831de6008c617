function(pawl_example name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
  pawl_compile_options(${name})
endfunction()

pawl_example(falling_ball falling_ball.cpp pawl::sim)
pawl_example(own_loop own_loop.cpp pawl::match)
# Its own CMakeLists.txt builds it against an installed Pawl.
pawl_example(sumo sumo/sumo.cpp pawl::app)
