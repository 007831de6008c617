pawl_sources(sources src)
pawl_library(replay ${sources})
target_link_libraries(pawl_replay PUBLIC pawl::sim)
pawl_link_modules(pawl_replay libzstd libxxhash)
# Recordings may pass 2 GiB on 32-bit systems too.
target_compile_definitions(pawl_replay PRIVATE _FILE_OFFSET_BITS=64)
