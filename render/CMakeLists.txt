find_package(Vulkan 1.3 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)
find_program(PAWL_GLSLC glslc REQUIRED)

# Each shader becomes a list of numbers, which its pass includes.
set(compiled_shaders)
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/shaders")
file(GLOB shaders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/shaders" shaders/*.vert shaders/*.frag)
foreach(shader IN LISTS shaders)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader}")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/shaders/${shader}.inc")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${PAWL_GLSLC}" --target-env=vulkan1.3 -O -Werror -mfmt=num -MD -MF "${output}.d" -o "${output}" "${source}"
    DEPENDS "${source}"
    DEPFILE "${output}.d"
    COMMENT "Compiling shader ${shader}"
    VERBATIM)
  list(APPEND compiled_shaders "${output}")
endforeach()

# Each font becomes a string literal, which the theme includes.
find_path(PAWL_FONT_FOLDER DejaVuSans.ttf REQUIRED DOC "The folder of DejaVuSans.ttf and DejaVuSans-Bold.ttf"
  PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/dejavu share/fonts/TTF)
set(embedded_fonts)
foreach(font IN ITEMS DejaVuSans DejaVuSans-Bold)
  set(source "${PAWL_FONT_FOLDER}/${font}.ttf")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/fonts/${font}.inc")
  set(script "${PROJECT_SOURCE_DIR}/cmake/embed_file.cmake")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${source}" "-DOUTPUT=${output}" -P "${script}"
    DEPENDS "${source}" "${script}"
    COMMENT "Embedding font ${font}"
    VERBATIM)
  list(APPEND embedded_fonts "${output}")
endforeach()

# Sound needs no graphics. OpenAL is loaded at run time, so only its headers are needed here.
find_path(PAWL_OPENAL_HEADERS alext.h PATH_SUFFIXES AL)
string(COMPARE NOTEQUAL "${PAWL_OPENAL_HEADERS}" PAWL_OPENAL_HEADERS-NOTFOUND found_openal)
option(PAWL_SOUND "Play sound through OpenAL Soft" ${found_openal})
pawl_sources(sources src/sound)
if(NOT PAWL_SOUND)
  list(FILTER sources EXCLUDE REGEX "/openal/")
elseif(found_openal)
  list(REMOVE_ITEM sources src/sound/absent.cpp)
else()
  message(FATAL_ERROR "PAWL_SOUND needs OpenAL Soft's headers: install libopenal-dev, or pass -DPAWL_SOUND=OFF")
endif()
pawl_library(sound ${sources})
target_include_directories(pawl_sound SYSTEM PRIVATE "$<$<BOOL:${PAWL_SOUND}>:${PAWL_OPENAL_HEADERS}>")
target_link_libraries(pawl_sound
  PUBLIC pawl::sim
  PRIVATE $<BUILD_INTERFACE:glm::glm> Threads::Threads ${CMAKE_DL_LIBS})

pawl_sources(sources src)
list(FILTER sources EXCLUDE REGEX "^src/sound/")
pawl_library(render ${sources} ${compiled_shaders} ${embedded_fonts})
pawl_link_modules(pawl_render imgui stb)

# What the private headers need. Vulkan is loaded at run time, so that a machine without it can still start the program.
add_library(pawl_render_internals INTERFACE)
target_link_libraries(pawl_render_internals INTERFACE Vulkan::Headers glm::glm PkgConfig::pawl_imgui)
target_include_directories(pawl_render_internals INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/src>")
target_compile_definitions(pawl_render_internals INTERFACE VK_NO_PROTOTYPES)
# Vulkan's structures are meant to be left zero wherever they are not named.
target_compile_options(pawl_render_internals INTERFACE -Wno-missing-field-initializers)

target_include_directories(pawl_render PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(pawl_render
  PUBLIC pawl::sim pawl::sound
  PRIVATE $<BUILD_INTERFACE:pawl_render_internals> glfw Threads::Threads ${CMAKE_DL_LIBS})
