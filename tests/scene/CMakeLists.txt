pawl_test(scene sim mistakes_test.cpp scene_test.cpp shapes_test.cpp spelling_test.cpp)
target_link_libraries(scene_tests PRIVATE pawl::scene)
