pawl_sources(sources .)
pawl_test(arena tools ${sources})
target_link_libraries(arena_tests PRIVATE pawl::scene pawl_arena)
target_compile_definitions(arena_tests PRIVATE PAWL_SCENES="${PROJECT_SOURCE_DIR}/scenes")
