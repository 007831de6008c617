pawl_test(net net cluster.cpp match_test.cpp protocol_test.cpp transport_test.cpp wire_test.cpp)
target_link_libraries(net_tests PRIVATE pawl::match pawl::replay)
