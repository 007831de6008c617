add_library(docs_snippets OBJECT snippets.cpp)
target_link_libraries(docs_snippets PRIVATE pawl::match pawl::replay)
# The viewer's public headers need no graphics library, so a server build reads them too.
target_include_directories(docs_snippets PRIVATE "${PROJECT_SOURCE_DIR}/render/include")
pawl_compile_options(docs_snippets)
target_compile_options(docs_snippets PRIVATE -O0)
