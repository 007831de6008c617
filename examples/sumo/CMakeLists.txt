cmake_minimum_required(VERSION 3.25)
project(sumo LANGUAGES CXX)

find_package(pawl 0.1 REQUIRED)

add_executable(sumo sumo.cpp)
target_link_libraries(sumo PRIVATE pawl::app)
