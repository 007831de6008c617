pawl_sources(sources src/scene)
pawl_library(scene ${sources})
target_link_libraries(pawl_scene PUBLIC pawl::sim)

if(PAWL_LIBRARY_HEADERS)
  target_include_directories(pawl_scene SYSTEM PRIVATE "${PAWL_LIBRARY_HEADERS}")
  target_compile_definitions(pawl_scene PRIVATE TOML_ENABLE_FORMATTERS=0 TINYOBJLOADER_IMPLEMENTATION)
else()
  pawl_link_modules(pawl_scene tomlplusplus tinyobjloader)
  find_path(PAWL_STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)
  find_path(PAWL_FAST_FLOAT_INCLUDE fast_float/fast_float.h REQUIRED)
  target_include_directories(pawl_scene SYSTEM PRIVATE ${PAWL_STB_INCLUDE} ${PAWL_FAST_FLOAT_INCLUDE})
endif()

if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|x86)" AND NOT EMSCRIPTEN)
  # The x87 unit keeps more bits than a double has, so a scaled mesh would round differently.
  target_compile_options(pawl_scene PRIVATE -msse2 -mfpmath=sse)
endif()
