pawl_test(prediction net effects_test.cpp prediction_test.cpp)
target_link_libraries(prediction_tests PRIVATE pawl::match)
