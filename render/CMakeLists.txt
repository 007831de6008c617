find_package(Vulkan 1.3 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
find_program(PAWL_GLSLC glslc REQUIRED)

# Each shader becomes a list of numbers, which its pass includes.
set(compiled_shaders)
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/shaders")
foreach(shader diagram.frag glass.frag picture.vert picture.frag picture_shadow.vert picture_shadow.frag shadow.vert
    shape.vert shape.frag sky.vert sky.frag sprite.vert sprite.frag text.vert text.frag water.vert water.frag)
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

pawl_library(render
  src/draw/batches.cpp
  src/draw/cascades.cpp
  src/draw/draw_list.cpp
  src/draw/lettering.cpp
  src/draw/meshes.cpp
  src/draw/palette.cpp
  src/draw/placing.cpp
  src/draw/shading.cpp
  src/draw/sprites.cpp
  src/draw/surroundings.cpp
  src/draw/water_tiles.cpp
  src/gpu/device.cpp
  src/gpu/inputs.cpp
  src/gpu/instance.cpp
  src/gpu/pipeline.cpp
  src/gpu/resources.cpp
  src/offscreen/offscreen.cpp
  src/passes/glass_pass.cpp
  src/passes/picture_pass.cpp
  src/passes/picture_store.cpp
  src/passes/renderer.cpp
  src/passes/shadow_pass.cpp
  src/passes/shape_buffers.cpp
  src/passes/shape_pass.cpp
  src/passes/sky_pass.cpp
  src/passes/sprite_pass.cpp
  src/passes/stretch_pass.cpp
  src/passes/text_pass.cpp
  src/passes/water_pass.cpp
  src/view/camera_rig.cpp
  src/view/effect_log.cpp
  src/view/figures.cpp
  src/view/interpolate.cpp
  src/view/overview.cpp
  src/view/subjects.cpp
  src/view/surface.cpp
  src/view/viewpoint.cpp
  src/window/input.cpp
  src/window/presenter.cpp
  src/window/window.cpp
  ${compiled_shaders})

# What the private headers need. Vulkan is loaded at run time, so that a machine without it can still start the program.
add_library(pawl_render_internals INTERFACE)
target_link_libraries(pawl_render_internals INTERFACE Vulkan::Headers glm::glm)
target_compile_definitions(pawl_render_internals INTERFACE VK_NO_PROTOTYPES)
# Vulkan's structures are meant to be left zero wherever they are not named.
target_compile_options(pawl_render_internals INTERFACE -Wno-missing-field-initializers)

target_include_directories(pawl_render PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(pawl_render
  PUBLIC pawl::sim
  PRIVATE pawl_render_internals glfw PkgConfig::stb Threads::Threads ${CMAKE_DL_LIBS})
