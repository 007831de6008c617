option(PAWL_FUZZ "Add pawl_fuzz, which needs Clang's libFuzzer; use the preset of that name" OFF)

# The targets reach beneath checksums and encryption, so they need the private headers of three folders.
function(pawl_link_fuzz_targets target)
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}/sim/src" "${PROJECT_SOURCE_DIR}/net/src" "${PROJECT_SOURCE_DIR}/replay/src")
  target_link_libraries(${target} PRIVATE samples pawl::scene pawl::match pawl::replay pawl_arena)
  pawl_link_modules(${target} libsodium)
  target_compile_definitions(${target} PRIVATE PAWL_ROOT="${PROJECT_SOURCE_DIR}")
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pawl_test(fuzz sim ${sources})
pawl_link_fuzz_targets(fuzz_tests)

if(PAWL_FUZZ)
  list(FILTER sources EXCLUDE REGEX "_test[.]cpp$")
  add_executable(pawl_fuzz ${sources})
  pawl_test_options(pawl_fuzz)
  pawl_link_fuzz_targets(pawl_fuzz)
  # Only the libraries' coverage is worth following.
  target_compile_options(pawl_fuzz PRIVATE -fno-sanitize=fuzzer-no-link)
  target_link_options(pawl_fuzz PRIVATE -fsanitize=fuzzer)
endif()
